import { create } from 'zustand';
import { modelName } from '../../language/analyse.ts';
import type { Bundle } from '../../language/bundle.ts';
import { quoted } from '../../model/wording.ts';
import { describeStorageFailure, type StoredModel } from '../store/database.ts';
import { pathFor, pathOfCopy } from '../store/model-paths.ts';
import { notify } from '../store/notice.ts';
import {
  deleteForGood,
  markDeleted,
  renameStored,
  type Slot,
  storedModel,
  storedModels,
  storeModel,
} from '../store/storage.ts';

/** Every stored model, deleted ones included. */
export const useLibrary = create<{ models: StoredModel[] }>(() => ({ models: [] }));

/** A browser that stores nothing has nothing to list, and says so at the first change to a model. */
export async function refreshLibrary(): Promise<void> {
  try {
    useLibrary.setState({ models: await storedModels() });
  } catch (error) {
    if ((error as Error).name === 'SecurityError') return;
    notify(`This browser cannot list your models: ${describeStorageFailure(error)}.`);
  }
}

async function changeLibrary<Result>(change: Promise<Result>): Promise<Result | undefined> {
  try {
    const result = await change;
    await refreshLibrary();
    return result;
  } catch (error) {
    notify(`This browser cannot store the change: ${describeStorageFailure(error)}.`);
    return undefined;
  }
}

export function refusalOfName(name: string, model: Bundle): string | undefined {
  if (name === '') return 'A model needs a name.';
  const isTaken = model.imports.some(({ file }) => file.path === pathFor(name, model));
  return isTaken ? 'One of its imports has that name.' : undefined;
}

export async function renameModel({ id }: StoredModel, name: string): Promise<void> {
  const wasThere = await changeLibrary(renameStored(id, name));
  if (wasThere === false) notify('This model was deleted for good in another tab.');
}

/** Another tab may have changed it since it was listed. */
export async function latestOf(listed: StoredModel): Promise<StoredModel> {
  return (await storedModel(listed.id).catch(() => undefined)) ?? listed;
}

export async function duplicateModel(model: Bundle): Promise<Slot | undefined> {
  const path = pathOfCopy(model, await storedModels().catch(() => []));
  return changeLibrary(storeModel({ ...model, path }));
}

export async function restoreModel(id: string): Promise<void> {
  await changeLibrary(markDeleted(id, false));
}

export async function deleteModel({ id, path }: Pick<StoredModel, 'id' | 'path'>): Promise<void> {
  const offer = { label: 'Undo', run: () => void restoreModel(id) };
  await changeLibrary(
    markDeleted(id, true).then(() => notify(`${quoted(modelName(path))} is in the bin.`, offer)),
  );
}

export async function emptyBin(models: readonly StoredModel[]): Promise<void> {
  notify(undefined);
  await changeLibrary(Promise.all(models.map(({ id }) => deleteForGood(id))));
}
