import {
  type DeclarationOf,
  declarationsOf,
  joinPath,
  type ParsedFile,
  type RefinementEntry,
} from '../syntax/tree.ts';
import { addDeclaration } from './declarations.ts';
import {
  insertInBlock,
  removeFromList,
  removeStatement,
  replace,
  type TextEdit,
  tokenAfter,
} from './text.ts';

/** A variable by its name, and as it is written. */
export interface Subject {
  name: string;
  text: string;
}

function blocksOf(file: ParsedFile, { name }: Subject): DeclarationOf<'refine'>[] {
  return declarationsOf(file.declarations, 'refine').filter(({ subject }) => joinPath(subject).text === name);
}

export function setUnit(file: ParsedFile, subject: Subject, unit: string): TextEdit {
  const clause = unit && ` in ${JSON.stringify(unit)}`;
  const blocks = blocksOf(file, subject);
  const block = blocks.findLast((each) => each.unit !== undefined) ?? blocks.at(-1);
  if (!block) return addDeclaration(file, 'refine', `refine ${subject.text}${clause} {}`);
  if (!unit && block.entries.length === 0) return removeStatement(file, block);
  const last = block.subject.at(-1)!;
  const end = block.unit === undefined ? last.span.end : tokenAfter(file, tokenAfter(file, last)).span.end;
  return { start: last.span.end, end, text: clause };
}

/** Puts the text in the place of the entry that `isIt` finds. Without a text, the entry goes. */
export function setEntry(
  file: ParsedFile,
  subject: Subject,
  isIt: (entry: RefinementEntry) => boolean,
  text?: string,
): TextEdit[] {
  const blocks = blocksOf(file, subject);
  const block = blocks.findLast(({ entries }) => entries.some(isIt)) ?? blocks.at(-1);
  const entry = block?.entries.findLast(isIt);
  if (entry && text) return [replace(entry, text)];
  if (entry) {
    const isAll = block!.entries.length === 1 && block!.unit === undefined;
    return (
      removeFromList(file, entry, ',', block!.entries) ?? [removeStatement(file, isAll ? block! : entry)]
    );
  }
  if (!text) return [];
  if (!block) return [addDeclaration(file, 'refine', `refine ${subject.text} { ${text} }`)];
  const last = block.entries.at(-1);
  const isOneLine = !file.text.slice(block.span.start, block.span.end).includes('\n');
  if (!isOneLine) return [insertInBlock(file, block, [text])];
  const start = last?.span.end ?? file.text.lastIndexOf('{', block.span.end) + 1;
  return [{ start, end: block.span.end - 1, text: `${last ? ',' : ''} ${text} ` }];
}
