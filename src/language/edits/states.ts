import { INDENT } from '../printer/print.ts';
import { problem } from '../problem.ts';
import { writeName } from '../syntax/lexer.ts';
import type { Name, ParsedFile, Transition } from '../syntax/tree.ts';
import { excerptOf, indented, replaceStatement, withCommentsAbove } from './excerpts.ts';
import { splitAround, tagsOf, unmarkInitial } from './state-lists.ts';
import {
  declarationOf,
  type DeclaredState,
  declaredStates,
  familyOf,
  inTurn,
  listsIn,
  type MachineStep,
  type MachineSyntax,
  transitionsWrittenIn,
  withInnerStates,
} from './state-tree.ts';
import {
  indentAt,
  insert,
  insertAfter,
  insertInBlock,
  removeFromList,
  removeInline,
  removeSeveral,
  removeStatement,
  sourceOf,
  type TextEdit,
  tokenAfter,
  tokenBefore,
} from './text.ts';
import { type Arrow, removeSources } from './transitions.ts';

const LONGEST_STATE_LIST = 80;

/** A plain state that is given one becomes a group, which starts there. */
export function addState(file: ParsedFile, machine: MachineSyntax, name: string, parent?: string): TextEdit {
  return declare(file, machine, name, parent, plainDeclarationOf(name));
}

function plainDeclarationOf(state: string): string {
  return `state ${writeName(state)}`;
}

function declare(
  file: ParsedFile,
  machine: MachineSyntax,
  state: string,
  parent: string | undefined,
  statement: string,
): TextEdit {
  const last = listsIn(machine, parent).at(-1);
  if (!last) {
    return inTurn(
      file,
      machine,
      ...givingBraces(parent!),
      (...now) => append(...now, parent, statement),
      (...now) => makeInitial(...now, state),
    );
  }
  const isPlain = !last.initial && !last.body && last.requirements.length === 0;
  const hasRoom = isPlain && sourceOf(file, last).length < LONGEST_STATE_LIST;
  return hasRoom && statement === plainDeclarationOf(state)
    ? insert(last.span.end, `, ${writeName(state)}`)
    : append(file, machine, parent, statement);
}

function givingBraces(state: string): MachineStep[] {
  return [
    (file, machine) => {
      const { list, name } = declarationOf(machine, state);
      return splitAround(file, list, list.names.indexOf(name), { own: list.initial, later: list.initial });
    },
    (_, machine) => {
      const { list } = declarationOf(machine, state);
      return list.body ? [] : insert(list.span.end, ' {}');
    },
  ];
}

function append(
  file: ParsedFile,
  machine: MachineSyntax,
  parent: string | undefined,
  statement: string,
): TextEdit {
  const last = listsIn(machine, parent).at(-1);
  // The statement may end in a comment, so nothing may follow it on its line.
  if (last && tokenAfter(file, last).firstOnLine) {
    return insertAfter(file, last, indented(statement, indentAt(file, last)));
  }
  const block = parent === undefined ? machine : declarationOf(machine, parent).list.body!;
  return insertInBlock(file, block, [indented(statement, indentAt(file, block) + INDENT)]);
}

/** Takes with them the states inside, the arrows of them all, and the machine if nothing is left of it. */
export function removeStates(
  file: ParsedFile,
  machine: MachineSyntax,
  states: readonly string[],
  arrows: readonly Arrow[] = [],
): TextEdit[] {
  const gone = withInnerStates(machine, states);
  const isGone = ({ text }: Name): boolean => gone.has(text);
  if (machine.states.every(({ names }) => names.every(isGone))) return [removeStatement(file, machine)];
  const outermostIn = (now: MachineSyntax): DeclaredState[] =>
    declaredStates(now).filter(
      ({ name, parent }) => isGone(name) && (parent === undefined || !gone.has(parent)),
    );
  const removeArrows: MachineStep = () =>
    machine.transitions.flatMap((transition) => {
      if (isGone(transition.target)) return removeStatement(file, transition);
      const chosen = arrows.filter((arrow) => arrow.transition === transition).map(({ source }) => source);
      const sources = transition.sources.filter(isGone).map(({ text }) => text);
      return removeSources(file, transition, new Set([...chosen, ...sources]));
    });
  const removeDeclarations: MachineStep = (fileNow, now) =>
    [...new Set(outermostIn(now).map(({ list }) => list))].flatMap((list) => {
      // What is still written between its braces is about other states.
      const kept = excerptsOf(fileNow, transitionsWrittenIn(now, list));
      return removeSeveral(fileNow, list.names, ',', isGone) ?? replaceStatement(fileNow, list, kept);
    });
  const parents = new Set(outermostIn(machine).map(({ parent }) => parent));
  return [
    inTurn(file, machine, removeArrows, removeDeclarations, ...[...parents].flatMap(ungroupingIfEmpty)),
  ];
}

function excerptsOf(file: ParsedFile, transitions: readonly Transition[]): string[] {
  return transitions.map((transition) => excerptOf(file, withCommentsAbove(file, transition)));
}

/** A state that holds no others has nothing to remember, and needs braces only for what is between them. */
function ungroupingIfEmpty(state: string | undefined): MachineStep[] {
  if (state === undefined) return [];
  return [
    (file, machine) => {
      const { states = [], history } = declarationOf(machine, state).list.body ?? {};
      if (states.length > 0 || !history) return [];
      const comment = /\/\/.*/.exec(excerptOf(file, history)) ?? [];
      return replaceStatement(file, history, comment);
    },
    (file, machine) => {
      const { body } = declarationOf(machine, state).list;
      return body && /^\{\s*\}$/.test(sourceOf(file, body)) ? removeInline(file, body) : [];
    },
  ];
}

/** Among the states beside it. Keeps their order, because that is their order as values. */
export function makeInitial(file: ParsedFile, machine: MachineSyntax, state: string): TextEdit[] {
  return listsIn(machine, declarationOf(machine, state).parent).flatMap((list) => {
    const index = list.names.findIndex((name) => name.text === state);
    const edits = index < 0 ? [] : splitAround(file, list, index, { own: true, later: false });
    if (index !== 0) return [...edits, ...unmarkInitial(file, list)];
    return list.initial ? edits : [...edits, insert(tokenBefore(file, list.names[0]).span.start, 'initial ')];
  });
}

/** Moves a state's declaration, with its comments and all that it holds, into another or to the top of its machine. */
export function moveState(
  file: ParsedFile,
  machine: MachineSyntax,
  state: string,
  destination: string | undefined,
): TextEdit[] {
  const { list, name, parent } = declarationOf(machine, state);
  if (destination === parent) return [];
  if (destination !== undefined && familyOf(machine, state).includes(destination)) {
    throw problem('edit', name.span, 'A state cannot be inside itself.');
  }
  const whole = withCommentsAbove(file, list);
  const staying = mustKeepTheirPlace(machine, transitionsWrittenIn(machine, list));
  const fromList = removeFromList(file, name, ',', list.names);
  const statement = fromList
    ? tagsOf(file, list).replace(/\n\s+/g, '\n') + plainDeclarationOf(state)
    : excerptOf(file, whole, [
        ...unmarkInitial(file, list),
        ...staying.map((transition) => removeStatement(file, withCommentsAbove(file, transition))),
      ]);
  const heir = list.initial ? heirOf(machine, state, destination) : undefined;
  return [
    inTurn(
      file,
      machine,
      () => fromList ?? replaceStatement(file, whole, excerptsOf(file, staying)),
      (...now) => declare(...now, state, destination, statement),
      (...now) => (heir === undefined ? [] : makeInitial(...now, heir)),
      ...ungroupingIfEmpty(parent),
    ),
  ];
}

/** In an ordered machine, transitions that moved past others from the same state would change their priority. */
function mustKeepTheirPlace(machine: MachineSyntax, moving: Transition[]): Transition[] {
  const sources = new Set(moving.flatMap((each) => each.sources.map(({ text }) => text)));
  const hasRivals = machine.transitions.some(
    (other) => !moving.includes(other) && other.sources.some(({ text }) => sources.has(text)),
  );
  return machine.isOrdered && hasRivals ? moving : [];
}

/** What becomes initial in place of a state that moves: the sibling that it moves into, or else the first. */
function heirOf(machine: MachineSyntax, state: string, destination: string | undefined): string | undefined {
  const siblings = listsIn(machine, declarationOf(machine, state).parent).flatMap(({ names, initial }) =>
    names.flatMap(({ text }) => (text === state ? [] : { text, initial })),
  );
  if (siblings.some(({ initial }) => initial)) return undefined;
  const receiver = siblings.find(({ text }) => familyOf(machine, text).some((each) => each === destination));
  return (receiver ?? siblings.at(0))?.text;
}
