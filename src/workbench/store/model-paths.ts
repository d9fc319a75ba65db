import { isSmv } from '../../formats/importers.ts';
import { modelName } from '../../language/analyse.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';

export function pathFor(name: string, { path }: SourceFile): string {
  return `${modelName(name.replace(/[\\/]/g, '-'))}.${isSmv(path) ? 'smv' : 'tell'}`;
}

export function pathOfCopy(model: SourceFile, others: readonly SourceFile[]): string {
  const taken = new Set(others.map(({ path }) => modelName(path)));
  const stem = `${modelName(model.path).replace(/-copy(-\d+)?$/, '')}-copy`;
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  return pathFor(name, model);
}
