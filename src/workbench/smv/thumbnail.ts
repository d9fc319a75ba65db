import { readSmv } from '../../formats/smv/read.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { View } from '../diagram/view.ts';
import { dependencyDiagram } from './dependencies.ts';

/** The file must have no errors. */
export function firstViewOfSmv(source: SourceFile): View {
  const { model, signals } = readSmv(source);
  return { diagram: dependencyDiagram(model!, signals, '').diagram, stored: new Map() };
}
