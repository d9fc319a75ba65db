import { RadioGroup } from 'radix-ui';
import { type ReactNode, useEffect, useState } from 'react';
import { listOf } from '../../model/wording.ts';
import { Modal } from '../shell/modal.tsx';
import { shortened } from '../shell/use-exported-files.ts';
import { keepVersionAtNextSave, openSlot, save, settledStatus } from '../store/autosave.ts';
import { describeStorageFailure, type StoredModel } from '../store/database.ts';
import { closeDialog } from '../store/dialog.ts';
import { changeText, reopenWith, useDocument } from '../store/document.ts';
import { differingImports, restoredImports } from '../store/imports.ts';
import { MINUTES_BETWEEN_VERSIONS, storedVersions } from '../store/storage.ts';
import { describeSize, describeTime } from './describe.ts';
import { openCopyOf } from './open-model.ts';
import './dialogs.css';

const NONE_YET = `There is no earlier version yet. One is kept when you first change a stored model, about every ${MINUTES_BETWEEN_VERSIONS} minutes after that, and before most of the text or an import is replaced.`;

async function versionsOfOpenModel(): Promise<StoredModel[]> {
  await settledStatus();
  const slot = openSlot();
  return slot ? storedVersions(slot.id) : [];
}

function restore({ text, imports }: StoredModel): void {
  closeDialog();
  keepVersionAtNextSave();
  const present = useDocument.getState().imports;
  if (differingImports(imports, present).length === 0) return changeText(text);
  reopenWith(restoredImports(imports, present));
  changeText(text);
  void save();
}

export function VersionsDialog(): ReactNode {
  const [versions, setVersions] = useState<StoredModel[]>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    versionsOfOpenModel().then(setVersions, (error: unknown) =>
      setFailure(`This browser cannot list the versions: ${describeStorageFailure(error)}.`),
    );
  }, []);
  return (
    <Modal title="Earlier versions" className="versions" close={closeDialog}>
      {versions?.length ? (
        <Versions versions={versions} />
      ) : (
        <p className="empty">{failure ?? (versions && NONE_YET)}</p>
      )}
    </Modal>
  );
}

function Versions({ versions }: { versions: StoredModel[] }): ReactNode {
  const [index, setIndex] = useState('0');
  const chosen = versions[Number(index)];
  const imports = useDocument((state) => state.imports);
  const differing = differingImports(chosen.imports, imports);
  return (
    <>
      <div className="split fill">
        <RadioGroup.Root aria-label="Versions" value={index} onValueChange={setIndex}>
          {versions.map((version, i) => (
            <RadioGroup.Item key={version.revision} value={String(i)} autoFocus={i === 0}>
              {describeTime(version.savedAt, 'medium')}
              <small>{describeSize(version)}</small>
            </RadioGroup.Item>
          ))}
        </RadioGroup.Root>
        <div className="scroll" role="region" aria-label="Text of the version" tabIndex={0}>
          <MarkedText text={chosen.text} />
        </div>
      </div>
      <footer className="inline">
        <p>
          {differing.length > 0 && <b>It has another version of {listOf(differing)}. </b>}Marked lines are no
          longer in the model. Restoring keeps the present text as a version.
        </p>
        <button onClick={() => void openCopyOf(chosen)}>Open as a copy</button>
        <button className="primary" onClick={() => restore(chosen)}>
          Restore
        </button>
      </footer>
    </>
  );
}

function MarkedText({ text }: { text: string }): ReactNode {
  const present = new Set(useDocument((state) => state.text).split('\n'));
  return (
    <pre>
      {shortened(text)
        .split('\n')
        .flatMap((line, i) => [present.has(line) || line === '' ? line : <mark key={i}>{line}</mark>, '\n'])}
    </pre>
  );
}
