import { create } from 'zustand';
import { modelName } from '../../language/analyse.ts';
import type { Bundle } from '../../language/bundle.ts';
import { quoted } from '../../model/wording.ts';
import { describeStorageFailure, type StoredModel } from './database.ts';
import { renameDocument, useDocument } from './document.ts';
import { notify } from './notice.ts';
import { type Saved, type Slot, storeModel } from './storage.ts';

export type SaveStatus = 'unchanged' | 'saving' | 'saved' | 'binned' | 'failed';

export const useSaveStatus = create<{ status: SaveStatus }>(() => ({ status: 'unchanged' }));

/** Where the open model is stored. Saves that are still under way keep the home that they began with. */
interface Home {
  slot?: Slot;
  waiting?: Bundle;
  /** The next save keeps what it replaces as a version. */
  keepsVersion: boolean;
  saving?: Promise<void>;
}

let home: Home = { keepsVersion: true };

export function beginAutosave(stored?: StoredModel): void {
  home = { slot: stored, keepsVersion: true };
  useSaveStatus.setState({ status: stored ? statusOf(stored) : 'unchanged' });
}

export function statusOf({ deletedAt }: StoredModel): SaveStatus {
  return deletedAt ? 'binned' : 'saved';
}

export function openSlot(): Slot | undefined {
  return home.slot;
}

export function keepVersionAtNextSave(): void {
  home.keepsVersion = true;
}

export function addressOf({ id }: Pick<Slot, 'id'>): string {
  return `#model=${id}`;
}

/** Once the saves that are under way have ended. */
export async function settledStatus(): Promise<SaveStatus> {
  await home.saving;
  return useSaveStatus.getState().status;
}

function describeInterference({ interference, path }: Saved): string {
  if (interference === 'binned') return 'This model was in the bin, and is among your models again.';
  return interference === 'erased'
    ? 'This model was deleted for good in another tab. It is stored again, without its earlier versions.'
    : `Another tab has changed this model, so your changes are kept in a copy, ${quoted(modelName(path))}.`;
}

function takeName(mine: Home, path: string): void {
  if (mine === home) renameDocument(path);
  else if (mine.waiting) mine.waiting = { ...mine.waiting, path };
}

async function saveWaiting(mine: Home): Promise<void> {
  const address = location.hash;
  while (mine.waiting) {
    const { waiting, slot, keepsVersion } = mine;
    mine.waiting = undefined;
    if (slot) mine.keepsVersion = false;
    const saved = await storeModel(waiting, slot, keepsVersion);
    mine.slot = saved;
    if (saved.interference) notify(describeInterference(saved));
    if (saved.path !== waiting.path) takeName(mine, saved.path);
    if (slot?.id === mine.slot.id) continue;
    if (mine === home && location.hash === address) history.replaceState(null, '', addressOf(mine.slot));
    // Otherwise a browser that is short of room may clear the store unasked. Plain HTTP has no such call.
    void navigator.storage?.persist();
  }
}

export function save(): Promise<void> {
  const mine = home;
  const hasFailed = useSaveStatus.getState().status === 'failed';
  function end(status: SaveStatus): void {
    mine.saving = undefined;
    if (mine === home) useSaveStatus.setState({ status });
  }
  mine.waiting = useDocument.getState();
  if (!hasFailed) useSaveStatus.setState({ status: 'saving' });
  return (mine.saving ??= saveWaiting(mine).then(
    () => end('saved'),
    (error: unknown) => {
      const reason = describeStorageFailure(error);
      if (!hasFailed) notify(`This browser cannot store the model: ${reason}. Save it as a file.`);
      mine.keepsVersion = true;
      end('failed');
    },
  ));
}

useDocument.subscribe((now, before) => {
  if (now.opening === before.opening && (now.text !== before.text || now.path !== before.path)) void save();
});
