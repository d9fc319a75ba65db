import { joinPath, type ParsedFile, type Transition } from '../syntax/tree.ts';
import { excerptOf, withCommentsAbove } from './excerpts.ts';
import type { MachineSyntax } from './machines.ts';
import { pasteAfter, pasteBefore } from './statements.ts';
import { insert, removeStatement, type TextEdit, tokenBefore, tokenIndexAt } from './text.ts';

export function setOrdered(file: ParsedFile, machine: MachineSyntax, isOrdered: boolean): TextEdit[] {
  if (isOrdered === machine.isOrdered) return [];
  const keyword = tokenBefore(file, machine.name);
  if (isOrdered) return [insert(keyword.span.start, 'ordered ')];
  const { start, end } = tokenBefore(file, keyword).span;
  return [{ start, end: file.tokens[tokenIndexAt(file, end)].span.start, text: '' }];
}

export function triggerOf({ event }: Transition): string {
  return event ? joinPath(event).text : 'tick';
}

/** The transitions that leave the state on the same event, with itself, in the order of their priority. */
export function contestOf(machine: MachineSyntax, transition: Transition, source: string): Transition[] {
  return machine.transitions.filter(
    (other) =>
      triggerOf(other) === triggerOf(transition) && other.sources.some(({ text }) => text === source),
  );
}

/** Puts a transition just on the other side of another, whose position in the machine it then has. */
export function movePast(file: ParsedFile, transition: Transition, other: Transition): TextEdit[] {
  const whole = withCommentsAbove(file, transition);
  const paste = other.span.start < transition.span.start ? pasteBefore : pasteAfter;
  return [removeStatement(file, whole), paste(file, other, excerptOf(file, whole))];
}
