import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Bundle } from '../../language/bundle.ts';

const STORAGE_FORMAT = 1;

export interface StoredModel extends Bundle {
  format: typeof STORAGE_FORMAT;
  id: string;
  /** Counts the saves, so that one tab notices when another has saved the same model. */
  revision: number;
  savedAt: number;
}

export type Slot = Pick<StoredModel, 'id' | 'revision'>;

interface Schema extends DBSchema {
  models: { key: string; value: StoredModel };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  return (connection ??= openDB<Schema>('telltale', STORAGE_FORMAT, {
    upgrade: (created) => created.createObjectStore('models', { keyPath: 'id' }),
  }));
}

/** The latest first. */
export async function storedModels(): Promise<StoredModel[]> {
  return (await (await database()).getAll('models')).sort((a, b) => b.savedAt - a.savedAt);
}

export async function storedModel(id: string): Promise<StoredModel | undefined> {
  return (await database()).get('models', id);
}

/** Saves over the slot only if it is as this tab left it, and otherwise into a new one. */
export async function storeModel({ path, text, imports }: Bundle, slot?: Slot): Promise<Slot> {
  const transaction = (await database()).transaction('models', 'readwrite');
  const isOwn = slot && (await transaction.store.get(slot.id))?.revision === slot.revision;
  const next = isOwn
    ? { id: slot.id, revision: slot.revision + 1 }
    : { id: crypto.getRandomValues(new BigUint64Array(1))[0].toString(36), revision: 1 };
  await Promise.all([
    transaction.store.put({ format: STORAGE_FORMAT, ...next, savedAt: Date.now(), path, text, imports }),
    transaction.done,
  ]);
  return next;
}
