import { INDENT } from '../printer/print.ts';
import { writeName } from '../syntax/lexer.ts';
import type { DeclarationOf, Name, ParsedFile, StateList, Transition } from '../syntax/tree.ts';
import { addDeclaration } from './declarations.ts';
import {
  insert,
  insertAfter,
  removeFromList,
  removeInline,
  removeStatement,
  replace,
  sourceOf,
  type TextEdit,
  tokenAfter,
  tokenBefore,
} from './text.ts';

export type MachineSyntax = DeclarationOf<'machine'>;

const LONGEST_STATE_LIST = 80;

export function statesOf(machine: MachineSyntax): Name[] {
  return machine.states.flatMap((list) => list.names);
}

export function addMachine(file: ParsedFile, name: string, firstState: string): TextEdit {
  return addDeclaration(
    file,
    'machine',
    `machine ${writeName(name)} {\n${INDENT}initial state ${writeName(firstState)}\n}`,
  );
}

export function addState(file: ParsedFile, machine: MachineSyntax, name: string): TextEdit {
  const last = machine.states.at(-1)!;
  const hasRoom =
    !last.initial && last.requirements.length === 0 && sourceOf(file, last).length < LONGEST_STATE_LIST;
  return hasRoom
    ? insert(last.span.end, `, ${writeName(name)}`)
    : insertAfter(file, last, `state ${writeName(name)}`);
}

/** Takes the state's transitions with it, and the machine if nothing is left of it. */
export function removeState(file: ParsedFile, machine: MachineSyntax, state: string): TextEdit[] {
  if (statesOf(machine).length === 1) return [removeStatement(file, machine)];
  const isGone = (name: Name): boolean => name.text === state;
  const fromLists = machine.states.flatMap((list) =>
    list.names
      .filter(isGone)
      .flatMap((name) => removeFromList(file, name, ',', list.names) ?? removeStatement(file, list)),
  );
  const fromTransitions = machine.transitions.flatMap((transition) =>
    isGone(transition.target) ? removeStatement(file, transition) : removeArrow(file, transition, state),
  );
  return [...fromLists, ...fromTransitions];
}

/** Keeps the order of the states, because that is their order as values. */
export function makeInitial(file: ParsedFile, machine: MachineSyntax, state: string): TextEdit[] {
  return machine.states.flatMap((list) => {
    const index = list.names.findIndex((name) => name.text === state);
    const keyword = tokenBefore(file, list.names[0]);
    const staysInitial = index === 0;
    const edits = index < 0 ? [] : splitAround(file, list, index);
    if (staysInitial && !list.initial) edits.push(insert(keyword.span.start, 'initial '));
    if (!staysInitial && list.initial) {
      edits.push({ start: tokenBefore(file, keyword).span.start, end: keyword.span.start, text: '' });
    }
    return edits;
  });
}

function splitAround(file: ParsedFile, list: StateList, index: number): TextEdit[] {
  const newLine = insertAfter(file, list, '').text;
  const startList = (name: Name | undefined, keywords: string): TextEdit[] => {
    if (!name) return [];
    const comma = tokenBefore(file, name);
    const between = file.text.slice(comma.span.end, name.span.start).trim();
    const text = between.includes('//')
      ? `  ${between}${newLine}${keywords} `
      : `${newLine}${keywords} ${between && `${between} `}`;
    return [{ start: comma.span.start, end: name.span.start, text }];
  };
  return [
    ...startList(index > 0 ? list.names[index] : undefined, 'initial state'),
    ...startList(list.names[index + 1], 'state'),
  ];
}

export function addTransition(
  file: ParsedFile,
  machine: MachineSyntax,
  source: string,
  target: string,
): TextEdit {
  const last = machine.transitions.at(-1);
  return insertAfter(
    file,
    last ?? machine.states.at(-1)!,
    `${writeName(source)} -> ${writeName(target)}`,
    !last,
  );
}

/** Removes the arrow from one source, and the transition with the last. */
export function removeArrow(file: ParsedFile, transition: Transition, source: string): TextEdit[] {
  const { sources } = transition;
  const name = sources.find(({ text }) => text === source);
  if (!name) return [];
  return removeFromList(file, name, '|', sources) ?? [removeStatement(file, transition)];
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
