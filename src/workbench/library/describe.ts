import { countOf } from '../../model/wording.ts';
import type { StoredModel } from '../store/database.ts';

export function describeTime(time: number, timeStyle: 'short' | 'medium' = 'short'): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle });
}

export function describeSize({ text, imports }: StoredModel): string {
  const lines = countOf(text.trimEnd().split('\n').length, 'line');
  const files = new Set(imports.map(({ file }) => file.path));
  return files.size > 0 ? `${lines}, ${countOf(files.size, 'import')}` : lines;
}
