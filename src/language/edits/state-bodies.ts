import { parseAssignments } from '../syntax/behaviour.ts';
import {
  type Assignment,
  declarationsOf,
  everyStateList,
  type Name,
  type Node,
  type ParsedFile,
  spanning,
  type StateList,
} from '../syntax/tree.ts';
import { byClause, commaList, type EditableList, joined, type ListPlace } from './clauses.ts';
import type { MachineSyntax } from './machines.ts';
import { pasteBefore } from './statements.ts';
import { writeTags } from './tags.ts';
import {
  type EditStep,
  inSequence,
  insert,
  insertAfter,
  insertInBlock,
  removeInline,
  removeStatement,
  type TextEdit,
  tokenAfter,
  tokenBefore,
  tokenIndexAt,
} from './text.ts';

// What belongs to one state alone: its tags, and what stands between its braces.

/** Finds a state again after an edit within its machine. */
export interface StateAddress {
  /** The offset of the machine's name. */
  machine: number;
  name: string;
}

export interface StatePlace {
  machine: MachineSyntax;
  list: StateList;
  name: Name;
  /** The state that it is directly inside. */
  parent?: StateList;
}

export function addressOf(machine: MachineSyntax, name: string): StateAddress {
  return { machine: machine.name.span.start, name };
}

function machinesIn(declarations: ParsedFile['declarations']): MachineSyntax[] {
  const inComponents = declarationsOf(declarations, 'component').flatMap(({ body }) => machinesIn(body));
  return [...declarationsOf(declarations, 'machine'), ...inComponents];
}

export function stateAt(file: ParsedFile, address: StateAddress): StatePlace {
  const machine = machinesIn(file.declarations).find(({ name }) => name.span.start === address.machine)!;
  const lists = everyStateList(machine);
  const isIt = ({ text }: Name): boolean => text === address.name;
  const list = lists.find(({ names }) => names.some(isIt))!;
  const parent = lists.find(({ body }) => body?.states.includes(list));
  return { machine, list, name: list.names.find(isIt)!, parent };
}

/** Gives a state a `state` of its own. The order of the states stays, because that is their order as values. */
export function isolateState(file: ParsedFile, address: StateAddress): TextEdit[] {
  const { list, name } = stateAt(file, address);
  const index = list.names.indexOf(name);
  const newLine = insertAfter(file, list, '').text;
  const keywords = `${writeTags(list)}${list.initial ? 'initial ' : ''}state `;
  return list.names.slice(Math.max(1, index), index + 2).map((first) => {
    const comma = tokenBefore(file, first);
    const comments = file.text.slice(comma.span.end, first.span.start).trimEnd();
    return { start: comma.span.start, end: first.span.start, text: comments + newLine + keywords };
  });
}

/** Changes a state once it has a `state` of its own. */
export function changeAlone(
  file: ParsedFile,
  address: StateAddress,
  ...changes: ((file: ParsedFile, list: StateList) => ReturnType<EditStep>)[]
): TextEdit {
  return inSequence(file, [
    () => isolateState(file, address),
    ...changes.map(
      (change): EditStep =>
        (current) =>
          change(current, stateAt(current, address).list),
    ),
  ]);
}

export function addBraces(_: ParsedFile, { body, span }: StateList): TextEdit[] {
  return body ? [] : [insert(span.end, ' {}')];
}

/** Braces with a comment in them stay. */
export function removeEmptyBraces(file: ParsedFile, { body }: StateList): TextEdit[] {
  const isEmpty = body && file.tokens[tokenIndexAt(file, body.span.start) + 1].text === '}';
  return isEmpty ? removeInline(file, body) : [];
}

/** From the keyword of an `entry` or `exit`, which may be followed by `do`, to its last assignment. */
function clauseOf(file: ParsedFile, first: Node, last = first): Node {
  const word = tokenBefore(file, first);
  return { span: spanning(word.text === 'do' ? tokenBefore(file, word) : word, last) };
}

/** A new clause goes where this order puts it, and above the inner states. */
const KEYWORDS = ['history', 'entry', 'exit'] as const;

function addClause(
  file: ParsedFile,
  address: StateAddress,
  keyword: (typeof KEYWORDS)[number],
  rest = '',
): TextEdit {
  const text = `${keyword} ${rest}`.trimEnd();
  return changeAlone(file, address, addBraces, (current, list) => {
    const body = list.body!;
    const [entry, exit] = [body.entry, body.exit].map((assignments) =>
      byClause(current, assignments).map((each) => clauseOf(current, each[0], each.at(-1))),
    );
    const earlier = [body.history ? [body.history] : [], entry, exit].slice(0, KEYWORDS.indexOf(keyword));
    const previous = earlier.flat().at(-1);
    if (previous) return insertAfter(current, previous, text);
    const first = tokenAfter(current, current.tokens[tokenIndexAt(current, body.span.start)]);
    return first.text === '}' ? insertInBlock(current, list, [text]) : pasteBefore(current, first, [text]);
  });
}

function removeClause(file: ParsedFile, address: StateAddress, clause: Node): TextEdit {
  return inSequence(file, [
    () => removeStatement(file, clause),
    (current) => removeEmptyBraces(current, stateAt(current, address).list),
  ]);
}

/** The assignments of every `entry`, or of every `exit`, as one list. */
export function actionsOf(
  file: ParsedFile,
  address: StateAddress,
  keyword: 'entry' | 'exit',
): EditableList<Assignment> {
  const place: ListPlace = {
    create: (text) => [addClause(file, address, keyword, text)],
    clear: (last) => [removeClause(file, address, clauseOf(file, last))],
  };
  const listOf = (assignments: Assignment[]): EditableList<Assignment> =>
    commaList(file, assignments, parseAssignments, place);
  const { body } = stateAt(file, address).list;
  return joined(byClause(file, body?.[keyword] ?? []).map(listOf), listOf([]));
}

export function setHistory(file: ParsedFile, address: StateAddress, hasHistory: boolean): TextEdit[] {
  const history = stateAt(file, address).list.body?.history;
  if (hasHistory) return history ? [] : [addClause(file, address, 'history')];
  return history ? [removeClause(file, address, history)] : [];
}
