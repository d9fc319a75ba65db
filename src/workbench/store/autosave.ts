import { create } from 'zustand';
import type { Bundle } from '../../language/bundle.ts';
import { useDocument } from './document.ts';
import { messageOf, notify } from './notice.ts';
import { type Slot, storeModel } from './storage.ts';

export type SaveStatus = 'unchanged' | 'saving' | 'saved' | 'failed';

export const useSaveStatus = create<{ status: SaveStatus }>(() => ({ status: 'unchanged' }));

/** Where the open model is stored. Saves that are still under way keep the home that they began with. */
let home: { slot?: Slot; waiting?: Bundle; isBusy?: boolean } = {};

export function beginAutosave(slot?: Slot): void {
  home = { slot };
  useSaveStatus.setState({ status: slot ? 'saved' : 'unchanged' });
}

export function addressOf({ id }: Pick<Slot, 'id'>): string {
  return `#model=${id}`;
}

export async function save(): Promise<void> {
  const mine = home;
  function report(status: SaveStatus): void {
    if (mine === home) useSaveStatus.setState({ status });
  }
  mine.waiting = useDocument.getState();
  if (mine.isBusy) return;
  mine.isBusy = true;
  if (useSaveStatus.getState().status !== 'failed') report('saving');
  try {
    while (mine.waiting) {
      const { waiting, slot } = mine;
      mine.waiting = undefined;
      mine.slot = await storeModel(waiting, slot);
      if (slot && slot.id !== mine.slot.id) {
        notify('Another tab has changed this model, so your changes are kept in a copy.');
      }
      if (mine === home && slot?.id !== mine.slot.id) history.replaceState(null, '', addressOf(mine.slot));
    }
    report('saved');
  } catch (error) {
    if (useSaveStatus.getState().status !== 'failed') {
      notify(`This browser cannot store the model (${messageOf(error)}). Save it as a file.`);
    }
    report('failed');
  } finally {
    mine.isBusy = false;
  }
}

useDocument.subscribe((now, before) => {
  if (now.opening === before.opening && (now.text !== before.text || now.path !== before.path)) void save();
});

addEventListener('beforeunload', (event) => {
  if (['saving', 'failed'].includes(useSaveStatus.getState().status)) event.preventDefault();
});
