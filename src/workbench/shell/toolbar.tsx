import {
  Footprints,
  LayoutGrid,
  PanelLeft,
  Redo2,
  Save,
  ShieldCheck,
  Sparkles,
  Split,
  Undo2,
} from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { modelName } from '../../language/analyse.ts';
import { type SaveStatus, useSaveStatus } from '../store/autosave.ts';
import { redo, renameDocument, undo, useDocument } from '../store/document.ts';
import { distinguishing, wantFaults } from '../store/faults.ts';
import { resumeWalk, showTab } from '../store/playback.ts';
import { generation } from '../store/results.ts';
import { checking } from '../store/verdicts.ts';
import { IconButton } from './controls.tsx';
import { download } from './download.ts';
import { ExportDialog } from './export-dialog.tsx';
import { TextField } from './fields.tsx';
import { OpenButton } from './open-button.tsx';
import { SaveAsMenu } from './save-as-menu.tsx';

const SAVE_STATUS: Record<SaveStatus, string> = {
  unchanged: '',
  saving: 'Storing…',
  saved: 'Stored in this browser',
  failed: 'Not stored: save it as a file',
};

/** A field takes effect when it is left. */
function leaveField(): void {
  document.querySelector<HTMLElement>('input:focus, .text-field textarea:focus')?.blur();
}

function saveFile(): void {
  leaveField();
  const { path, text } = useDocument.getState();
  download(path, text);
}

/** The text editor passes its undo keys on by itself, and a field undoes what has not taken effect yet. */
function onShortcut(event: KeyboardEvent): void {
  if (!event.ctrlKey && !event.metaKey) return;
  const isTyping = (event.target as Element).closest('[data-draft], .monaco-editor') !== null;
  const history = { z: event.shiftKey ? redo : undo, y: redo };
  const commands: Record<string, (() => void) | undefined> = { s: saveFile, ...(isTyping ? {} : history) };
  const command = commands[event.key.toLowerCase()];
  if (command) event.preventDefault();
  command?.();
}

export function Toolbar({ toggleText }: { toggleText: () => void }): ReactNode {
  const name = useDocument(({ path }) => modelName(path));
  const canUndo = useDocument(({ past }) => past.length > 0);
  const canRedo = useDocument(({ future }) => future.length > 0);
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  const isTimed = useDocument(({ analysis }) => analysis.model?.timing === 'real-time');
  const { status } = useSaveStatus();
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', onShortcut, listening);
    addEventListener('beforeunload', leaveField, { signal: listening.signal, capture: true });
    return () => listening.abort();
  }, []);

  function generate(): void {
    showTab('tests');
    void generation.start();
  }

  function check(): void {
    showTab('properties');
    void checking.start();
  }

  function distinguish(): void {
    showTab('faults');
    wantFaults();
    void distinguishing.start();
  }

  const needsModel = { disabled: hasErrors, title: hasErrors ? 'The model has errors' : undefined };
  return (
    <header className="toolbar inline">
      <title>{`${name} – Telltale`}</title>
      <img src="icon.svg" alt="Telltale" width={24} height={24} />
      <TextField
        label="Model name"
        className="name"
        value={name}
        commit={(text) => (text ? renameDocument(text) : 'A model needs a name.')}
      />
      <a className="button quiet" href="#">
        <LayoutGrid size={15} aria-hidden />
        Models
      </a>
      <OpenButton className="quiet" />
      <button className="quiet" title="Save as a file (Ctrl+S)" onClick={saveFile}>
        <Save size={15} aria-hidden />
        Save
      </button>
      <SaveAsMenu />
      <IconButton label="Undo" icon={Undo2} disabled={!canUndo} onClick={undo} />
      <IconButton label="Redo" icon={Redo2} disabled={!canRedo} onClick={redo} />
      <IconButton label="Show or hide the text" icon={PanelLeft} onClick={toggleText} />
      <small className={status}>{SAVE_STATUS[status]}</small>
      <button {...needsModel} onClick={isTimed ? () => showTab('behaviours') : resumeWalk}>
        <Footprints size={15} aria-hidden />
        Simulate
      </button>
      <button {...needsModel} onClick={check}>
        <ShieldCheck size={15} aria-hidden />
        Check
      </button>
      <button {...needsModel} onClick={generate}>
        <Sparkles size={15} aria-hidden />
        Generate
      </button>
      <button {...needsModel} onClick={distinguish}>
        <Split size={15} aria-hidden />
        Distinguish
      </button>
      <ExportDialog />
    </header>
  );
}
