import { everyStateList, type ParsedFile, type StateList } from '../syntax/tree.ts';
import { makeInitial } from './machines.ts';
import {
  addBraces,
  changeAlone,
  isolateState,
  removeEmptyBraces,
  setHistory,
  type StateAddress,
  stateAt,
} from './state-bodies.ts';
import { cutStatement, pasteAfter } from './statements.ts';
import { type EditStep, inSequence, insertInBlock, type TextEdit, tokenBefore } from './text.ts';

function namesIn(lists: readonly StateList[]): string[] {
  return everyStateList({ states: lists }).flatMap(({ names }) => names.map(({ text }) => text));
}

/** The states that one can be put inside: all but itself and those in it. */
export function possibleParents(file: ParsedFile, address: StateAddress): string[] {
  const { machine, list } = stateAt(file, address);
  const excluded = [address.name, ...namesIn(list.body?.states ?? [])];
  return namesIn(machine.states).filter((name) => !excluded.includes(name));
}

/** Puts a state, with all that is in it, inside another, or else at the top of its machine. */
export function moveState(original: ParsedFile, address: StateAddress, parent?: string): TextEdit {
  const at = (name: string): StateAddress => ({ ...address, name });
  const formerParent = stateAt(original, address).parent?.names[0].text;
  const inside = (file: ParsedFile, name?: string): StateList[] =>
    name === undefined ? stateAt(file, address).machine.states : stateAt(file, at(name)).list.body!.states;
  const startIn = (file: ParsedFile, name: string): TextEdit[] =>
    makeInitial(file, stateAt(file, address).machine, name);
  const wasInitial = stateAt(original, address).list.initial;

  const dropInitial: EditStep = (file) => {
    const { list, name } = stateAt(file, address);
    const keyword = tokenBefore(file, name);
    return list.initial
      ? { start: tokenBefore(file, keyword).span.start, end: keyword.span.start, text: '' }
      : [];
  };
  const move: EditStep = (file) => {
    const { removal, lines } = cutStatement(file, stateAt(file, address).list);
    const last = inside(file, parent).at(-1);
    return [
      removal,
      last ? pasteAfter(file, last, lines) : insertInBlock(file, stateAt(file, at(parent!)).list, lines),
    ];
  };
  const startIfAlone: EditStep = (file) =>
    inside(file, parent).length === 1 ? startIn(file, address.name) : [];
  /** The former sibling that now holds it takes over as the initial one, or else the first. */
  const appointHeir: EditStep = (file) => {
    const siblings = inside(file, formerParent);
    const heir = siblings.find((list) => namesIn([list]).includes(address.name)) ?? siblings.at(0);
    return wasInitial && heir && !siblings.some(({ initial }) => initial)
      ? startIn(file, heir.names[0].text)
      : [];
  };
  const tidy = (name: string): EditStep[] => [
    (file) => (inside(file, name).length === 0 ? setHistory(file, at(name), false) : []),
    (file) => removeEmptyBraces(file, stateAt(file, at(name)).list),
  ];

  return inSequence(original, [
    (file) => isolateState(file, address),
    dropInitial,
    (file) => (parent === undefined ? [] : changeAlone(file, at(parent), addBraces)),
    move,
    startIfAlone,
    appointHeir,
    ...(formerParent === undefined ? [] : tidy(formerParent)),
  ]);
}
