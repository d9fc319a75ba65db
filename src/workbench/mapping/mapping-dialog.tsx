import { type ReactNode, useMemo, useState } from 'react';
import { UNMAPPED } from '../../suites/export/calls.ts';
import { TextField } from '../shell/fields.tsx';
import { Modal } from '../shell/modal.tsx';
import { shortened, useExportedFiles } from '../shell/use-exported-files.ts';
import { useDocument } from '../store/document.ts';
import { type Generated, useIsStale, useResults } from '../store/results.ts';
import { type MappingRow, mappingRows, setMapping, suggestionFor } from './mappings.ts';
import './mapping.css';

const VERBS = { call: 'Call', set: 'Set', read: 'Read' };
const MOST_ROWS = 500;

/** The entry of the inspector that opens the mapping editor. */
export function MappingEntry(): ReactNode {
  const shown = useDocument((state) => state.shown);
  const rows = useMemo(() => (shown.model ? mappingRows(shown, shown.model) : []), [shown]);
  const unmapped = rows.filter(({ mapping }) => !mapping).length;
  const status = unmapped === 0 ? 'all mapped' : `${unmapped} of ${rows.length} unmapped`;
  const badge = (
    <span className={unmapped > 0 ? 'badge warning' : 'badge'} role="status">
      {status}
    </span>
  );
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className="entry"
        aria-haspopup="dialog"
        disabled={rows.length === 0}
        onClick={() => setOpen(true)}
      >
        <span>Mapping</span>
        <small>{rows.length === 0 ? 'real calls' : status}</small>
      </button>
      {isOpen && (
        <Modal title="Map signals to calls" className="mapping" badge={badge} close={() => setOpen(false)}>
          <div className="split fill">
            <div className="scroll rows">
              {rows.slice(0, MOST_ROWS).map((row) => (
                <Row key={row.method.title} row={row} />
              ))}
              {rows.length > MOST_ROWS && <small>The others can be mapped in the text.</small>}
            </div>
            <Preview />
          </div>
          <footer>
            <p>
              Exported tests make these calls. <code>value</code> is what an input is set to. Whatever stays
              unmapped is a method of the adapter, for you to write.
            </p>
          </footer>
        </Modal>
      )}
    </>
  );
}

function Row({ row }: { row: MappingRow }): ReactNode {
  const { method, mapping, call } = row;
  const title = `${VERBS[method.kind]} ${method.subject}`;
  return (
    <div className={mapping ? 'mapping-row' : 'mapping-row unmapped'}>
      <span>
        <small>{VERBS[method.kind]}</small> {method.subject}
      </span>
      <TextField
        className="code"
        label={title}
        value={call}
        placeholder={`unmapped, such as ${suggestionFor(method)}`}
        commit={(text) => setMapping(row, text)}
      />
    </div>
  );
}

function Preview(): ReactNode {
  const generated = useResults((state) => state.generated);
  const isStale = useIsStale();
  if (!generated?.suite.tests.length) {
    return <p className="empty">The script shows here once there is a test.</p>;
  }
  return (
    <div
      className={isStale ? 'listing scroll stale' : 'listing scroll'}
      role="region"
      aria-label="Script"
      tabIndex={0}
    >
      <Script generated={generated} />
    </div>
  );
}

function Script({ generated }: { generated: Generated }): ReactNode {
  const [file] = useExportedFiles('calls', generated) ?? [];
  const parts = shortened(file?.text ?? '')
    .replace(/^.*\n+/, '')
    .split(UNMAPPED);
  return (
    <pre>{parts.flatMap((part, i) => (i === 0 ? [part] : [<mark key={i}>{UNMAPPED}</mark>, part]))}</pre>
  );
}
