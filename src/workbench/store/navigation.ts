import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { type Bundle, BUNDLE_PATH } from '../../language/bundle.ts';
import { EXAMPLES } from '../gallery/examples.ts';
import {
  addressOf,
  beginAutosave,
  openSlot,
  save,
  settledStatus,
  statusOf,
  useSaveStatus,
} from './autosave.ts';
import { describeStorageFailure, type StoredModel } from './database.ts';
import { closeDialog } from './dialog.ts';
import { openDocument, prepareFor } from './document.ts';
import { messageOf, notify, summaryOf } from './notice.ts';
import { markDeleted, type Slot, storedModel, storedModels } from './storage.ts';

// The address says what is open, so that a reload and the back button do what is expected.

export const usePage = create<{ page: 'loading' | 'gallery' | 'workbench' }>(() => ({ page: 'loading' }));

export function describeImportWarnings(warnings: readonly string[]): string {
  return summaryOf(warnings, ' Comments in the text mark them all.');
}

export async function show(bundle: Bundle, stored?: StoredModel): Promise<void> {
  await prepareFor(bundle);
  beginAutosave(stored);
  openDocument(bundle);
  usePage.setState({ page: 'workbench' });
}

function showGallery(): void {
  beginAutosave();
  usePage.setState({ page: 'gallery' });
}

/** A field takes effect when it is left. */
export function leaveField(): void {
  document.querySelector<HTMLElement>('input:focus, .text-field textarea:focus')?.blur();
}

/** The page cannot wait for a save, so the browser asks. It also does while a field holds a text that was refused. */
export function askBeforeUnload(event: BeforeUnloadEvent): void {
  flushSync(leaveField);
  const isUnsaved = ['saving', 'failed'].includes(useSaveStatus.getState().status);
  if (isUnsaved || document.querySelector('[data-draft]')) event.preventDefault();
}

export async function mayLeave(): Promise<boolean> {
  leaveField();
  return (
    (await settledStatus()) !== 'failed' ||
    confirm('The open model is not stored in this browser. Leave it anyway?')
  );
}

/** Never replaces a stored model. One that is the same to the letter is opened in place of a copy. */
export async function adopt(bundle: Bundle): Promise<void> {
  const contentOf = ({ path, text, imports }: Bundle): string =>
    JSON.stringify([path, text.replaceAll('\r', ''), imports]);
  const content = contentOf(bundle);
  const twin = (await storedModels().catch(() => [])).find(
    (stored) => !stored.deletedAt && stored.path === bundle.path && contentOf(stored) === content,
  );
  await show(bundle, twin);
  if (twin) history.replaceState(null, '', addressOf(twin));
  else await save();
}

async function openServedFile(): Promise<void> {
  const response = await fetch(BUNDLE_PATH);
  if (!response.ok) throw new Error(await response.text());
  const { warnings, ...bundle } = (await response.json()) as Bundle & { warnings: string[] };
  await adopt(bundle);
  notify(describeImportWarnings(warnings) || undefined);
}

async function openAddress(fragment: string): Promise<void> {
  const [kind, name = ''] = fragment.slice(1).split('=');
  if (!kind) return showGallery();
  if (kind === 'new') return show({ path: 'untitled.tell', text: '', imports: [] });
  if (kind === 'opened') return openServedFile();
  if (kind === 'share') {
    const { sharedBundle } = await import('../../formats/bundles/link.ts');
    return show(await sharedBundle(name));
  }
  const stored = kind === 'model' ? await storedModel(name) : undefined;
  const bundle =
    stored ?? (kind === 'example' ? EXAMPLES.find((example) => example.name === name) : undefined);
  if (!bundle) throw new Error('this browser has no such model');
  return show(bundle, stored);
}

export async function followAddress(event?: HashChangeEvent): Promise<void> {
  const { href, hash } = location;
  if (event && !(await mayLeave())) return history.replaceState(null, '', event.oldURL);
  // A first save that ended just now has put its own address there.
  if (event) history.replaceState(null, '', href);
  if (event) closeDialog();
  try {
    await openAddress(hash);
  } catch (error) {
    notify(`The model cannot be opened: ${messageOf(error)}.`);
    showGallery();
  }
}

/** For when the user comes back from another tab, where the model may have been changed or room made. */
export async function catchUp(): Promise<void> {
  if ((await settledStatus()) === 'failed') return save();
  const slot = openSlot();
  // A store that cannot be read just now says nothing of the model.
  const found =
    slot &&
    (await storedModel(slot.id).then(
      (stored) => ({ stored }),
      () => undefined,
    ));
  const status = await settledStatus();
  if (!found || status === 'failed' || openSlot() !== slot) return;
  const { stored } = found;
  if (!stored) return save();
  if (stored.revision !== slot.revision) {
    await show(stored, stored);
    notify('This model was changed in another tab, and is now up to date here.');
  }
  useSaveStatus.setState({ status: statusOf(stored) });
  if (stored.deletedAt && status !== 'binned') {
    notify('Another tab has put this model in the bin.', {
      label: 'Restore',
      run: () => void takeOutOfBin(slot),
    });
  }
}

/** The offer to do so may outlast the model's time on the page. */
async function takeOutOfBin({ id }: Slot): Promise<void> {
  try {
    await markDeleted(id, false);
    await catchUp();
  } catch (error) {
    notify(`This browser cannot store the change: ${describeStorageFailure(error)}.`);
  }
}
