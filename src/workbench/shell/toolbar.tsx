import {
  Footprints,
  History,
  LayoutGrid,
  Link,
  type LucideIcon,
  PanelLeft,
  Redo2,
  Save,
  Search,
  ShieldCheck,
  Sparkles,
  Split,
  Undo2,
} from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { modelName } from '../../language/analyse.ts';
import { refusalOfName } from '../library/actions.ts';
import { SHOW_PALETTE } from '../palette/general-commands.ts';
import { type SaveStatus, useSaveStatus } from '../store/autosave.ts';
import { redo, renameDocument, undo, useDocument } from '../store/document.ts';
import { type Command, titleOf } from './command.ts';
import { IconButton } from './controls.tsx';
import { ExportDialog } from './export-dialog.tsx';
import { TextField } from './fields.tsx';
import { CHECK, DISTINGUISH, GENERATE, SIMULATE } from './job-commands.ts';
import { SAVE, SHARE, SHOW_VERSIONS } from './model-commands.ts';
import { OpenButton } from './open-button.tsx';
import { SaveAsMenu } from './save-as-menu.tsx';
import { ThemeMenu } from './theme-menu.tsx';
import './toolbar.css';

const SAVE_STATUS: Record<SaveStatus, string> = {
  unchanged: '',
  saving: 'Storing…',
  saved: 'Stored in this browser',
  binned: 'In the bin',
  failed: 'Not stored: save it as a file',
};

function rename(name: string): string | undefined {
  const refusal = refusalOfName(name, useDocument.getState());
  if (!refusal) renameDocument(name);
  return refusal;
}

export function Toolbar({ toggleText }: { toggleText: Command }): ReactNode {
  const name = useDocument(({ path }) => modelName(path));
  const canUndo = useDocument(({ past }) => past.length > 0);
  const canRedo = useDocument(({ future }) => future.length > 0);
  const hasErrors = useDocument(({ analysis }) => !analysis.model);
  const needsModel = hasErrors && { disabled: true, title: 'The model has errors' };
  return (
    <header className="toolbar inline" data-pane>
      <title>{`${name} – Telltale`}</title>
      <h1>
        <img src="icon.svg" alt="Telltale" width={24} height={24} />
      </h1>
      <TextField label="Model name" className="name" value={name} commit={rename} />
      <a className="button quiet" href="#" title="All models and examples">
        <LayoutGrid size={15} aria-hidden />
        Models
      </a>
      <OpenButton className="quiet" />
      <CommandButton className="quiet" command={SAVE} icon={Save} text="Save" />
      <SaveAsMenu />
      <CommandButton className="quiet" command={SHARE} icon={Link} text="Share" />
      <IconButton label="Undo" icon={Undo2} disabled={!canUndo} onClick={undo} />
      <IconButton label="Redo" icon={Redo2} disabled={!canRedo} onClick={redo} />
      <CommandIcon command={SHOW_VERSIONS} icon={History} />
      <Status />
      <CommandIcon command={SHOW_PALETTE} icon={Search} />
      <CommandIcon command={toggleText} icon={PanelLeft} />
      <ThemeMenu />
      <CommandButton command={SIMULATE} icon={Footprints} {...needsModel} />
      <CommandButton command={CHECK} icon={ShieldCheck} {...needsModel} />
      <CommandButton command={GENERATE} icon={Sparkles} {...needsModel} />
      <CommandButton command={DISTINGUISH} icon={Split} {...needsModel} />
      <ExportDialog />
    </header>
  );
}

function Status(): ReactNode {
  const { status } = useSaveStatus();
  return (
    <small className={status} title={SAVE_STATUS[status]}>
      {SAVE_STATUS[status]}
    </small>
  );
}

interface CommandProps {
  command: Command;
  icon: LucideIcon;
}

function CommandIcon({ command, icon }: CommandProps): ReactNode {
  return <IconButton label={command.label} title={titleOf(command)} icon={icon} onClick={command.run} />;
}

function CommandButton({
  command,
  icon: Icon,
  text = command.label,
  ...rest
}: CommandProps & { text?: string } & ComponentProps<'button'>): ReactNode {
  return (
    <button title={titleOf(command)} onClick={command.run} {...rest}>
      <Icon size={15} aria-hidden />
      <span>{text}</span>
    </button>
  );
}
