import type { Bundle } from '../../language/bundle.ts';
import { addressOf, openSlot, settledStatus } from '../store/autosave.ts';
import { closeDialog } from '../store/dialog.ts';
import { useDocument } from '../store/document.ts';
import { deleteModel, duplicateModel } from './actions.ts';

// What the list of models offers, for the one that is open.

export async function openCopyOf(model: Bundle): Promise<void> {
  closeDialog();
  const copy = await duplicateModel(model);
  if (copy) location.hash = addressOf(copy);
}

export async function deleteOpenModel(): Promise<void> {
  await settledStatus();
  await deleteModel({ id: openSlot()!.id, path: useDocument.getState().path });
  location.hash = '';
}
