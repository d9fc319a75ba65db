import { create } from 'zustand';
import { isSmv } from '../../formats/importers.ts';
import { isQdimacs } from '../../formats/qdimacs/name.ts';
import { type Bundle, BUNDLE_PATH, bundlesOf } from '../../language/bundle.ts';
import { EXAMPLES } from '../gallery/examples.ts';
import { addressOf, beginAutosave, save, useSaveStatus } from './autosave.ts';
import { openDocument, prepareFor } from './document.ts';
import { showFormula } from './formula.ts';
import { messageOf, notify, summaryOf } from './notice.ts';
import { readFile, readModels } from './read-file.ts';
import { type Slot, storedModel, storedModels, storeModel } from './storage.ts';

// The address says what is open, so that a reload and the back button do what is expected.

export const usePage = create<{ page: 'loading' | 'gallery' | 'workbench' }>(() => ({ page: 'loading' }));

const MARKED_IN_TEXT = ' Comments in the text mark them all.';

async function show(bundle: Bundle, slot?: Slot): Promise<void> {
  await prepareFor(bundle);
  beginAutosave(slot);
  openDocument(bundle);
  usePage.setState({ page: 'workbench' });
}

function mayLeave(): boolean {
  return (
    useSaveStatus.getState().status !== 'failed' ||
    confirm('The open model is not stored in this browser. Leave it anyway?')
  );
}

/** Never replaces a stored model. One that is the same to the letter is opened in place of a copy. */
async function adopt(bundle: Bundle): Promise<void> {
  const contentOf = ({ path, text, imports }: Bundle): string =>
    JSON.stringify([path, text.replaceAll('\r', ''), imports]);
  const twin = (await storedModels().catch(() => [])).find(
    (stored) => contentOf(stored) === contentOf(bundle),
  );
  await show(bundle, twin);
  if (twin) history.replaceState(null, '', addressOf(twin));
  else await save();
}

async function openAddress(): Promise<void> {
  const [kind, name] = location.hash.slice(1).split('=');
  if (kind === 'new') return show({ path: 'untitled.tell', text: '', imports: [] });
  if (kind === 'opened') {
    const response = await fetch(BUNDLE_PATH);
    if (!response.ok) throw new Error(await response.text());
    const { warnings, ...bundle } = (await response.json()) as Bundle & { warnings: string[] };
    await adopt(bundle);
    return notify(summaryOf(warnings, MARKED_IN_TEXT) || undefined);
  }
  const stored = kind === 'model' ? await storedModel(name) : undefined;
  const bundle =
    stored ?? (kind === 'example' ? EXAMPLES.find((example) => example.name === name) : undefined);
  if (bundle) return show(bundle, stored);
  if (kind) throw new Error('this browser has no such model');
  beginAutosave();
  usePage.setState({ page: 'gallery' });
}

export async function followAddress(event?: HashChangeEvent): Promise<void> {
  if (event && !mayLeave()) return history.replaceState(null, '', event.oldURL);
  try {
    await openAddress();
  } catch (error) {
    notify(`The model cannot be opened: ${messageOf(error)}`);
    usePage.setState({ page: 'gallery' });
  }
}

/** Files that are picked together may import each other. The first model opens, and any others are stored. */
export async function openFiles(files: readonly File[]): Promise<void> {
  try {
    if (files.some(({ name }) => isQdimacs(name))) {
      if (files.length > 1) throw new Error('A QDIMACS file must be opened by itself.');
      return showFormula(await readFile(files[0]));
    }
    const models = await readModels(files);
    const sources = models.map(({ source }) => source);
    const [first, ...others] = [
      ...bundlesOf(sources.filter(({ path }) => !isSmv(path))),
      ...sources.filter(({ path }) => isSmv(path)).map((source) => ({ ...source, imports: [] })),
    ];
    if (!first || !mayLeave()) return;
    await Promise.all(others.map((bundle) => storeModel(bundle)));
    history.pushState(null, '');
    await adopt(first);
    const stored = others.length > 0 ? 'The other files are among your models.\n' : '';
    notify(
      (
        stored +
        summaryOf(
          models.flatMap(({ warnings }) => warnings),
          MARKED_IN_TEXT,
        )
      ).trim() || undefined,
    );
  } catch (error) {
    notify(messageOf(error));
  }
}
