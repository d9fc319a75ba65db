import type { Name, ParsedFile, StateList } from '../syntax/tree.ts';
import { insertAfter, type TextEdit, tokenBefore, tokenIndexAt } from './text.ts';

// The parts of a statement such as `@req("R1") initial state A, B`.

/** As they are written, with the space after them. */
export function tagsOf(file: ParsedFile, list: StateList): string {
  const keyword = tokenBefore(file, list.names[0]);
  const first = list.initial ? tokenBefore(file, keyword) : keyword;
  return file.text.slice(list.span.start, first.span.start);
}

export function unmarkInitial(file: ParsedFile, list: StateList): TextEdit[] {
  if (!list.initial) return [];
  const { span } = tokenBefore(file, tokenBefore(file, list.names[0]));
  return [{ start: span.start, end: file.tokens[tokenIndexAt(file, span.end)].span.start, text: '' }];
}

/** Gives one name a statement of its own, in the same order. The first statement keeps its keywords. */
export function splitAround(
  file: ParsedFile,
  list: StateList,
  index: number,
  isInitial: { own: boolean; later: boolean },
): TextEdit[] {
  const newLine = insertAfter(file, list, '').text;
  const startList = (name: Name | undefined, initial: boolean): TextEdit[] => {
    if (!name) return [];
    const keywords = `${tagsOf(file, list)}${initial ? 'initial state' : 'state'}`;
    const comma = tokenBefore(file, name);
    const between = file.text.slice(comma.span.end, name.span.start).trim();
    const text = between.includes('//')
      ? `  ${between}${newLine}${keywords} `
      : `${newLine}${keywords} ${between && `${between} `}`;
    return [{ start: comma.span.start, end: name.span.start, text }];
  };
  return [
    ...startList(index > 0 ? list.names[index] : undefined, isInitial.own),
    ...startList(list.names[index + 1], isInitial.later),
  ];
}
