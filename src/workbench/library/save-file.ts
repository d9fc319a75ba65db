import { convertedPath } from '../../formats/importers.ts';
import type { Bundle } from '../../language/bundle.ts';
import { download } from '../shell/download.ts';
import { messageOf, notify } from '../store/notice.ts';

/** A model with imports is saved as an archive of them all. */
export async function saveFile(model: Bundle): Promise<void> {
  if (model.imports.length === 0) return download(model.path, model.text);
  try {
    const { writeArchive } = await import('../../formats/bundles/archive.ts');
    download(convertedPath(model.path, 'zip'), writeArchive(model));
  } catch (error) {
    download(model.path, model.text);
    notify(`The model is saved without its imports: ${messageOf(error)}.`);
  }
}
