import { deleteOpenModel, openCopyOf } from '../library/open-model.ts';
import { saveFile } from '../library/save-file.ts';
import { goTo } from '../palette/general-commands.ts';
import { openSlot } from '../store/autosave.ts';
import { showDialog } from '../store/dialog.ts';
import { redo, undo, useDocument } from '../store/document.ts';
import { leaveField } from '../store/navigation.ts';
import { notify } from '../store/notice.ts';
import type { Command } from './command.ts';
import { SAVE_AS_COMMANDS } from './save-as-menu.tsx';

/** The text editor passes its undo keys on by itself, and a field undoes what has not taken effect yet. */
function hasOwnUndo(): boolean {
  return Boolean(document.activeElement?.closest('[data-draft], .monaco-editor, .palette'));
}

export const SAVE: Command = {
  label: 'Save as a file',
  keys: 'Ctrl+S',
  run() {
    leaveField();
    void saveFile(useDocument.getState());
  },
};

export const SHARE: Command = { label: 'Share a link', run: () => showDialog('share') };

export const SHOW_VERSIONS: Command = {
  label: 'Earlier versions',
  run() {
    // A notice that points here would cover the dialog's buttons.
    notify(undefined);
    showDialog('versions');
  },
};

export const MODEL_COMMANDS: Command[] = [
  SAVE,
  SHARE,
  SHOW_VERSIONS,
  { label: 'Undo', keys: 'Ctrl+Z', yieldsKeys: hasOwnUndo, run: undo },
  { label: 'Redo', keys: 'Ctrl+Shift+Z or Ctrl+Y', yieldsKeys: hasOwnUndo, run: redo },

  { label: 'Rename the model', run: () => document.querySelector<HTMLElement>('.toolbar .name')!.focus() },
  { label: 'Duplicate the model', run: () => void openCopyOf(useDocument.getState()) },
  {
    label: 'Delete the model',
    isAvailable: () => openSlot() !== undefined,
    run: () => void deleteOpenModel(),
  },
  { label: 'All models and examples', run: () => goTo('') },
  ...SAVE_AS_COMMANDS,
];
