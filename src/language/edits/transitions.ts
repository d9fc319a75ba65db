import { writeName } from '../syntax/lexer.ts';
import type { ParsedFile, Transition } from '../syntax/tree.ts';
import { type MachineSyntax, transitionsWrittenIn } from './state-tree.ts';
import {
  insert,
  insertAfter,
  removeInline,
  removeSeveral,
  removeStatement,
  replace,
  type TextEdit,
  tokenAfter,
  tokenBefore,
} from './text.ts';

/** It comes after all others, so it changes no priority, and stands inside no state. */
export function addTransition(
  file: ParsedFile,
  machine: MachineSyntax,
  source: string,
  target: string,
): TextEdit {
  const text = `${writeName(source)} -> ${writeName(target)}`;
  const last = machine.transitions.at(-1);
  const isAtTop = last && !machine.states.some((list) => transitionsWrittenIn(machine, list).includes(last));
  return isAtTop ? insertAfter(file, last, text) : insertAfter(file, machine.states.at(-1)!, text, true);
}

/** A transition has one for each of its sources. */
export interface Arrow {
  transition: Transition;
  source: string;
}

/** Removes the arrows from some sources, and the transition with the last. */
export function removeSources(
  file: ParsedFile,
  transition: Transition,
  gone: ReadonlySet<string>,
): TextEdit[] {
  const edits = removeSeveral(file, transition.sources, '|', ({ text }) => gone.has(text));
  return edits ?? [removeStatement(file, transition)];
}

export function setLabel(file: ParsedFile, { label, sources }: Transition, name: string): TextEdit[] {
  if (!label) return name ? [insert(sources[0].span.start, `${writeName(name)}: `)] : [];
  if (name) return [replace(label[0], writeName(name))];
  const colon = tokenAfter(file, label[0]);
  const gap = /^[ \t]*/.exec(file.text.slice(colon.span.end, sources[0].span.start))![0];
  return [{ start: label[0].span.start, end: colon.span.end + gap.length, text: '' }];
}

/** `event` is source text. Without one, the transition is taken on `tick`. */
export function setEvent(file: ParsedFile, transition: Transition, event: string | undefined): TextEdit[] {
  const path = transition.event;
  if (!path) return event ? [insert(transition.target.span.end, ` on ${event}`)] : [];
  const node = { span: { ...path[0].span, end: path.at(-1)!.span.end } };
  return event ? [replace(node, event)] : removeInline(file, tokenBefore(file, node), node);
}
