import type { Bundle } from '../../language/bundle.ts';
import { difference } from '../../language/edits/text.ts';
import { database, RECORD_FORMAT, type StoredModel } from './database.ts';
import { differingImports } from './imports.ts';
import { pathFor, pathOfCopy } from './model-paths.ts';

export type Slot = Pick<StoredModel, 'id' | 'revision'>;

/** What another tab has done to a slot since this one last saved there. */
export type Interference = 'changed' | 'binned' | 'erased';

export interface Saved extends Slot {
  path: string;
  interference?: Interference;
}

export const MOST_VERSIONS = 100;
export const MINUTES_BETWEEN_VERSIONS = 5;

/** The latest first, deleted ones included. */
export async function storedModels(): Promise<StoredModel[]> {
  return (await (await database()).getAll('models')).sort((a, b) => b.savedAt - a.savedAt);
}

export async function storedModel(id: string): Promise<StoredModel | undefined> {
  return (await database()).get('models', id);
}

function versionKeys(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id, 0], [id, Infinity]);
}

/** The latest first. */
export async function storedVersions(id: string): Promise<StoredModel[]> {
  return (await (await database()).getAll('versions', versionKeys(id))).reverse();
}

function isWorthKeeping(replaced: StoredModel, text: string): boolean {
  const periodOf = (time: number): number => Math.floor(time / (60_000 * MINUTES_BETWEEN_VERSIONS));
  const { start, end } = difference(replaced.text, text);
  return periodOf(replaced.savedAt) !== periodOf(Date.now()) || end - start > replaced.text.length / 2;
}

function interferenceWith(slot: Slot, found: StoredModel | undefined): Interference | undefined {
  if (!found) return 'erased';
  if (found.revision !== slot.revision) return 'changed';
  return found.deletedAt ? 'binned' : undefined;
}

function differs(replaced: StoredModel, { text, imports }: Bundle): boolean {
  return replaced.text !== text || differingImports(replaced.imports, imports).length > 0;
}

/**
 * Saves over the slot only if it is as this tab left it, and otherwise into a new one.
 * What it replaces becomes a version now and then, and always if `keepsVersion` is set.
 */
export async function storeModel(bundle: Bundle, slot?: Slot, keepsVersion = false): Promise<Saved> {
  const { text, imports } = bundle;
  const transaction = (await database()).transaction(['models', 'versions'], 'readwrite');
  const [models, versions] = [transaction.objectStore('models'), transaction.objectStore('versions')];

  async function keep(version: StoredModel): Promise<void> {
    await versions.put(version);
    const surplus = (await versions.getAllKeys(versionKeys(version.id))).slice(0, -MOST_VERSIONS);
    await Promise.all(surplus.map((key) => versions.delete(key)));
  }

  async function write(): Promise<Saved> {
    const found = slot && (await models.get(slot.id));
    const interference = slot && interferenceWith(slot, found);
    const replaced = interference === 'changed' ? undefined : found;
    const isVersion = replaced && differs(replaced, bundle) && replaced.text.trim() !== '';
    if (isVersion && (keepsVersion || isWorthKeeping(replaced, text))) await keep(replaced);
    const next = replaced
      ? { id: replaced.id, revision: replaced.revision + 1 }
      : { id: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36), revision: 1 };
    const needsName = interference === 'changed' && found!.path === bundle.path;
    const path = needsName ? pathOfCopy(bundle, await models.getAll()) : bundle.path;
    await models.put({ format: RECORD_FORMAT, ...next, savedAt: Date.now(), path, text, imports });
    return { ...next, path, interference };
  }

  const [saved] = await Promise.all([write(), transaction.done]);
  return saved;
}

/** Renames the record as it is now, whatever another tab has made of it. Tells whether there is one. */
export async function renameStored(id: string, name: string): Promise<boolean> {
  const transaction = (await database()).transaction('models', 'readwrite');
  const model = await transaction.store.get(id);
  if (!model) return false;
  const renamed = { ...model, path: pathFor(name, model), revision: model.revision + 1, savedAt: Date.now() };
  await Promise.all([transaction.store.put(renamed), transaction.done]);
  return true;
}

/** A tab that has the model open takes it out of the bin with its next change. */
export async function markDeleted(id: string, isDeleted: boolean): Promise<void> {
  const transaction = (await database()).transaction('models', 'readwrite');
  const model = await transaction.store.get(id);
  const deletedAt = isDeleted ? Date.now() : undefined;
  await Promise.all([model && transaction.store.put({ ...model, deletedAt }), transaction.done]);
}

/** With its versions. A model that has left the bin in the meantime stays. */
export async function deleteForGood(id: string): Promise<void> {
  const transaction = (await database()).transaction(['models', 'versions'], 'readwrite');
  if (!(await transaction.objectStore('models').get(id))?.deletedAt) return;
  await Promise.all([
    transaction.objectStore('models').delete(id),
    transaction.objectStore('versions').delete(versionKeys(id)),
    transaction.done,
  ]);
}
