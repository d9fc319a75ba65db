import { Copy, Download, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import './library.css';
import { modelName } from '../../language/analyse.ts';
import { countOf } from '../../model/wording.ts';
import { IconButton } from '../shell/controls.tsx';
import { TextField } from '../shell/fields.tsx';
import { addressOf } from '../store/autosave.ts';
import type { StoredModel } from '../store/database.ts';
import {
  deleteModel,
  duplicateModel,
  emptyBin,
  latestOf,
  refreshLibrary,
  refusalOfName,
  renameModel,
  restoreModel,
  useLibrary,
} from './actions.ts';
import { describeSize, describeTime } from './describe.ts';
import { saveFile } from './save-file.ts';

export function ModelList(): ReactNode {
  const { models } = useLibrary();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('focus', () => void refreshLibrary(), listening);
    void refreshLibrary();
    return () => listening.abort();
  }, []);
  if (models.length === 0) return null;

  // The button that was pressed leaves with its row.
  const keepFocus = (): void => heading.current!.focus();
  const deleted = models.filter(({ deletedAt }) => deletedAt);
  return (
    <section aria-label="Your models">
      <h2 ref={heading} tabIndex={-1}>
        Your models
      </h2>
      <ul className="models">
        {models.map(
          (model) => !model.deletedAt && <ModelRow key={model.id} model={model} keepFocus={keepFocus} />,
        )}
      </ul>
      {deleted.length > 0 && <Bin models={deleted} keepFocus={keepFocus} />}
    </section>
  );
}

function ModelRow({ model, keepFocus }: { model: StoredModel; keepFocus: () => void }): ReactNode {
  const [isRenaming, setIsRenaming] = useState(false);
  const renameButton = useRef<HTMLButtonElement>(null);
  const name = modelName(model.path);

  function rename(text: string): string | undefined {
    const refusal = refusalOfName(text, model);
    if (!refusal) void renameModel(model, text);
    return refusal;
  }

  return (
    <li className="inline">
      {isRenaming ? (
        <div
          className="title"
          role="presentation"
          onBlur={() => setIsRenaming(false)}
          onKeyDown={({ key, currentTarget }) => {
            // By then the field has taken the key, and may have refused the name.
            const leave = (): unknown =>
              currentTarget.querySelector('[role=alert]') ?? renameButton.current?.focus();
            if (key === 'Escape' || key === 'Enter') setTimeout(leave);
          }}
        >
          <TextField label="New name" value={name} commit={rename} autoFocus />
        </div>
      ) : (
        <h3 className="title">
          <a href={addressOf(model)}>{name}</a>
        </h3>
      )}
      <small>{describeSize(model)}</small>
      <small className="time">{describeTime(model.savedAt)}</small>
      <IconButton
        ref={renameButton}
        label={`Rename ${name}`}
        icon={Pencil}
        onClick={() => setIsRenaming(true)}
      />
      <IconButton
        label={`Duplicate ${name}`}
        icon={Copy}
        onClick={() => void latestOf(model).then(duplicateModel)}
      />
      <IconButton
        label={`Save ${name} as a file`}
        icon={Download}
        onClick={() => void latestOf(model).then(saveFile)}
      />
      <IconButton
        label={`Delete ${name}`}
        icon={Trash2}
        onClick={() => {
          keepFocus();
          void deleteModel(model);
        }}
      />
    </li>
  );
}

function Bin({ models, keepFocus }: { models: StoredModel[]; keepFocus: () => void }): ReactNode {
  const count = countOf(models.length, 'model');
  function empty(): void {
    if (confirm(`Delete ${count} and all earlier versions for good? This cannot be undone.`)) {
      void emptyBin(models);
    }
  }
  return (
    <details className="bin">
      <summary>Bin: {count}</summary>
      <ul className="models">
        {models.map((model) => (
          <li key={model.id} className="inline">
            <span className="title">{modelName(model.path)}</span>
            <small>{describeSize(model)}</small>
            <small className="time">{describeTime(model.savedAt)}</small>
            <button
              aria-label={`Restore ${modelName(model.path)}`}
              onClick={() => {
                keepFocus();
                void restoreModel(model.id);
              }}
            >
              Restore
            </button>
          </li>
        ))}
      </ul>
      <button onClick={empty}>Empty the bin</button>
    </details>
  );
}
