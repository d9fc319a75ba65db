import { isSmv } from '../../formats/importers.ts';
import { isQdimacs } from '../../formats/qdimacs/name.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { listOf } from '../../model/wording.ts';
import { keepVersionAtNextSave, openSlot, save, settledStatus } from './autosave.ts';
import { describeStorageFailure } from './database.ts';
import { reopenWith, useDocument } from './document.ts';
import { showFormula } from './formula.ts';
import { type Supply, supplyOf } from './imports.ts';
import { adopt, describeImportWarnings, leaveField, mayLeave, usePage } from './navigation.ts';
import { messageOf, notify } from './notice.ts';
import { readFile, readModels } from './read-file.ts';
import { storeModel } from './storage.ts';

function describeSupply({ added, updated }: Supply): string {
  const notes = [
    added.length > 0 && `The model now has its import of ${listOf(added)}.`,
    updated.length > 0 &&
      `The model’s import of ${listOf(updated)} is updated. The model as it was is among the earlier versions.`,
  ];
  return notes.filter(Boolean).join('\n');
}

/** Gives the open model the files, if they are imports that it lacks or has in another version. */
async function attach(files: readonly SourceFile[]): Promise<boolean> {
  leaveField();
  await settledStatus();
  const open = useDocument.getState();
  if (usePage.getState().page !== 'workbench' || isSmv(open.path)) return false;
  const supply = supplyOf(open, files);
  if (!supply) return false;
  // Only what has been stored can become a version.
  if (!openSlot()) await save();
  keepVersionAtNextSave();
  reopenWith(supply.imports);
  notify(describeSupply(supply));
  await save();
  return true;
}

/** Files that are picked together may import each other. The first model opens, and any others are stored. */
async function openTogether(files: readonly File[]): Promise<void> {
  try {
    if (files.some(({ name }) => isQdimacs(name))) {
      if (files.length > 1) throw new Error('A QDIMACS file must be opened by itself.');
      return showFormula(await readFile(files[0]));
    }
    const { bundles, loose, warnings } = await readModels(files);
    if (loose.length === files.length && (await attach(loose))) return;
    const [first, ...others] = bundles;
    if (!first || !(await mayLeave())) return;
    await Promise.all(others.map((bundle) => storeModel(bundle))).catch((error: unknown) => {
      throw new Error(
        `This browser cannot store the models: ${describeStorageFailure(error)}. Open one at a time.`,
      );
    });
    const stored = others.length > 0 ? 'The other files are among your models.\n' : '';
    notify((stored + describeImportWarnings(warnings)).trim() || undefined);
    history.pushState(null, '');
    await adopt(first);
  } catch (error) {
    notify(messageOf(error));
  }
}

let opening = Promise.resolve();

/** Waits for the files picked before, so that one that is slow to read does not replace a later one. */
export function openFiles(files: readonly File[]): Promise<void> {
  opening = opening.then(() => openTogether(files));
  return opening;
}
