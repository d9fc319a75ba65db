import { strToU8, zipSync } from 'fflate';
import { Download } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { countOf } from '../../model/wording.ts';
import { type FormatName, FORMATS } from '../../suites/export/formats.ts';
import { showDialog, useDialog } from '../store/dialog.ts';
import { useDocument } from '../store/document.ts';
import { useFaults } from '../store/faults.ts';
import { meaningOf } from '../store/meaning.ts';
import { usePlayback } from '../store/playback.ts';
import { useIsOutdated } from '../store/rerun.ts';
import { type Generated, useResults } from '../store/results.ts';
import { Toggles } from './controls.tsx';
import { download } from './download.ts';
import type { Option } from './fields.tsx';
import { Modal } from './modal.tsx';
import { shortened, useExportedFiles } from './use-exported-files.ts';
import './export-dialog.css';

const FORMAT_OPTIONS = Object.entries(FORMATS).map(
  ([name, { label }]) => [name, label] as Option<FormatName>,
);

function hasTests(generated?: Generated): generated is Generated {
  return generated !== undefined && generated.suite.tests.length > 0;
}

/** Whether the tests in view, for goals or for faults, are there and are those of the present text. */
export function canExport(): boolean {
  const isForFaults = usePlayback.getState().source?.kind === 'fault';
  const generated = isForFaults ? useFaults.getState().distinguished : useResults.getState().generated;
  return hasTests(generated) && generated.meaning === meaningOf(useDocument.getState().analysis);
}

export function ExportDialog(): ReactNode {
  const isForFaults = usePlayback(({ source }) => source?.kind === 'fault');
  const forGoals = useResults((state) => state.generated);
  const forFaults = useFaults((state) => state.distinguished);
  const generated = isForFaults ? forFaults : forGoals;
  const isReady = !useIsOutdated(generated) && hasTests(generated);
  const isOpen = useDialog(({ open }) => open === 'export');
  const [format, setFormat] = useState<FormatName>('vitest');
  return (
    <>
      <button
        className="primary"
        aria-haspopup="dialog"
        disabled={!isReady}
        title={isReady ? undefined : 'There are no tests for this text yet'}
        onClick={() => showDialog('export')}
      >
        <Download size={15} aria-hidden />
        Export
      </button>
      {isOpen && (
        <Modal
          title={isForFaults ? 'Export tests for faults' : 'Export tests'}
          className="export"
          close={() => showDialog(undefined)}
        >
          <div className="formats">
            <Toggles label="Format" value={format} options={FORMAT_OPTIONS} choose={setFormat} />
          </div>
          {generated && <Files key={format} format={format} generated={generated} />}
        </Modal>
      )}
    </>
  );
}

/** The skeleton is a download of its own, so that unpacking new tests never replaces a finished adapter. */
function Files({ format, generated: result }: { format: FormatName; generated: Generated }): ReactNode {
  const { model, suite } = result;
  const files = useExportedFiles(format, result);
  if (!files) return null;

  const { command } = FORMATS[format];
  const skeleton = files.find((file) => file.isSkeleton);
  const generated = files.filter((file) => !file.isSkeleton);
  const untested = suite.goals.filter(({ status }) => status === 'undecided').length;
  const abstract = format === 'json' ? 0 : suite.tests.filter((test) => test.abstract).length;
  function downloadTests(): void {
    if (generated.length === 1) return download(generated[0].path, generated[0].text);
    const archive = zipSync(Object.fromEntries(generated.map(({ path, text }) => [path, strToU8(text)])));
    download(`${model.name}-${format}.zip`, archive);
  }

  return (
    <>
      <Tabs.Root className="split fill" orientation="vertical" defaultValue="0">
        <Tabs.List className="files scroll" aria-label="Files">
          {files.map(({ path }, i) => (
            <Tabs.Trigger key={path} value={String(i)}>
              {path}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {files.map(({ path, text }, i) => (
          <Tabs.Content key={path} className="listing scroll" value={String(i)}>
            <pre>{shortened(text)}</pre>
          </Tabs.Content>
        ))}
      </Tabs.Root>
      <footer className="inline">
        <p>
          {untested > 0 && <b>{countOf(untested, 'goal is', 'goals are')} undecided and without a test. </b>}
          {abstract > 0 && (
            <b>{countOf(abstract, 'test is', 'tests are')} abstract and left out: see the problems. </b>
          )}
          {skeleton && (
            <>
              Put the files in one folder, and bind <code>{skeleton.path}</code> to your system. You need the
              skeleton only once.{' '}
            </>
          )}
          {command && (
            <>
              Run the tests with <code>{command}</code>.
            </>
          )}
        </p>
        {skeleton && (
          <button onClick={() => download(skeleton.path, skeleton.text)}>
            Download the adapter skeleton
          </button>
        )}
        <button className="primary" onClick={downloadTests}>
          Download the tests
        </button>
      </footer>
    </>
  );
}
