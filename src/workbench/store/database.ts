import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Bundle } from '../../language/bundle.ts';

/** Of each record. The layout of the database has a number of its own. */
export const RECORD_FORMAT = 1;
const LAYOUT = 2;

export interface StoredModel extends Bundle {
  format: typeof RECORD_FORMAT;
  id: string;
  /** Counts the saves, so that one tab notices when another has saved the same model. */
  revision: number;
  savedAt: number;
  /** A deleted model stays until it is deleted for good. */
  deletedAt?: number;
}

interface Schema extends DBSchema {
  models: { key: string; value: StoredModel };
  /** Records that were saved over. */
  versions: { key: [id: string, revision: number]; value: StoredModel };
}

export type Database = IDBPDatabase<Schema>;

let connection: Promise<Database> | undefined;

function forget(): void {
  connection = undefined;
}

async function connect(onBlocked: (error: Error) => void): Promise<Database> {
  const opened: Database = await openDB<Schema>('telltale', LAYOUT, {
    upgrade(changing, from) {
      if (from < 1) changing.createObjectStore('models', { keyPath: 'id' });
      if (from < 2) changing.createObjectStore('versions', { keyPath: ['id', 'revision'] });
    },
    blocked: () => onBlocked(new Error('a tab with an earlier Telltale is in the way; close it')),
    blocking() {
      opened.close();
      forget();
    },
    terminated: forget,
  });
  connection = Promise.resolve(opened);
  return opened;
}

/** It fails for as long as another tab blocks it, and is tried again after any other failure. */
export function database(): Promise<Database> {
  return (connection ??= new Promise((resolve, reject) => {
    connect(reject).then(resolve, (error: Error) => {
      forget();
      reject(error);
    });
  }));
}

export function describeStorageFailure(error: unknown): string {
  const reasons: Record<string, string> = {
    QuotaExceededError: 'its storage is full',
    SecurityError: 'its storage is switched off',
    VersionError: 'a later Telltale has used its storage; reload the page',
  };
  const { name, message } = error as Error;
  return reasons[name] ?? message;
}
