import type { Token } from '../syntax/lexer.ts';
import { type Node, type ParsedFile, spanning, type Tagged } from '../syntax/tree.ts';
import {
  indentAt,
  insert,
  removeFromList,
  replace,
  type TextEdit,
  tokenAfter,
  tokenIndexAt,
} from './text.ts';

/** One `@req(…)`. */
interface Annotation extends Node {
  tags: Token[];
}

function annotationsOn(file: ParsedFile, statement: Tagged): Annotation[] {
  const annotations: Annotation[] = [];
  let token = file.tokens[tokenIndexAt(file, statement.span.start)];
  while (token.text === '@') {
    const [first, tags] = [token, [] as Token[]];
    for (; token.text !== ')'; token = tokenAfter(file, token)) {
      if (token.kind === 'string') tags.push(token);
    }
    annotations.push({ tags, span: spanning(first, token) });
    token = tokenAfter(file, token);
  }
  return annotations;
}

/** What must stand before another statement on the same line for it to have the same tags. */
export function writeTags({ requirements }: Pick<Tagged, 'requirements'>): string {
  return requirements.length > 0 ? `@req(${requirements.map((tag) => JSON.stringify(tag)).join(', ')}) ` : '';
}

export function addTag(file: ParsedFile, statement: Tagged, tag: string): TextEdit {
  const last = annotationsOn(file, statement).at(-1)?.tags.at(-1);
  if (last) return insert(last.span.end, `, ${JSON.stringify(tag)}`);
  const { start } = statement.span;
  const annotation = writeTags({ requirements: [tag] });
  const hasOwnLine = file.tokens[tokenIndexAt(file, start)].firstOnLine;
  return insert(start, hasOwnLine ? `${annotation.trimEnd()}\n${indentAt(file, statement)}` : annotation);
}

/** By its position among the statement's tags. Without a new text, it is removed. */
export function changeTag(file: ParsedFile, statement: Tagged, index: number, tag?: string): TextEdit[] {
  const annotations = annotationsOn(file, statement);
  const token = annotations.flatMap(({ tags }) => tags)[index];
  if (tag !== undefined) return [replace(token, JSON.stringify(tag))];
  const { tags, span } = annotations.find((each) => each.tags.includes(token))!;
  const next = tokenIndexAt(file, span.end);
  const comments = file.tokens
    .slice(tokenIndexAt(file, span.start), next)
    .filter(({ kind }) => kind === 'comment')
    .map(({ text }) => `${text}\n${indentAt(file, statement)}`);
  const whole = { start: span.start, end: file.tokens[next].span.start, text: comments.join('') };
  return removeFromList(file, token, ',', tags) ?? [whole];
}
