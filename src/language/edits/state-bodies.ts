import { parseAssignments } from '../syntax/behaviour.ts';
import { type Assignment, type Node, type ParsedFile, spanning, type StateList } from '../syntax/tree.ts';
import { byClause, commaList, type EditableList, joined, type ListPlace } from './clauses.ts';
import { splitAround } from './state-lists.ts';
import { declarationOf, inTurn, type MachineStep, type MachineSyntax } from './state-tree.ts';
import { pasteBefore } from './statements.ts';
import {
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

export interface StateSyntax {
  machine: MachineSyntax;
  name: string;
}

type StateStep = (file: ParsedFile, list: StateList) => TextEdit | TextEdit[];

/** Changes a state once it has a `state` of its own. Each step sees what the one before it made. */
export function changeAlone(file: ParsedFile, state: StateSyntax, ...steps: StateStep[]): TextEdit {
  const { list, name } = declarationOf(state.machine, state.name);
  const split: MachineStep = () =>
    splitAround(file, list, list.names.indexOf(name), { own: list.initial, later: list.initial });
  const onState =
    (step: StateStep): MachineStep =>
    (current, machine) =>
      step(current, declarationOf(machine, state.name).list);
  return inTurn(file, state.machine, split, ...steps.map(onState));
}

/** From the keyword of an `entry` or `exit`, which may be followed by `do`, to its last assignment. */
function clauseOf(file: ParsedFile, assignments: readonly Node[]): Node {
  const word = tokenBefore(file, assignments[0]);
  return { span: spanning(word.text === 'do' ? tokenBefore(file, word) : word, assignments.at(-1)!) };
}

/** A new clause goes where this order puts it, and above the inner states. */
const KEYWORDS = ['history', 'entry', 'exit'] as const;

function addClause(
  file: ParsedFile,
  state: StateSyntax,
  keyword: (typeof KEYWORDS)[number],
  rest = '',
): TextEdit {
  const text = `${keyword} ${rest}`.trimEnd();
  const addBraces: StateStep = (_, { body, span }) => (body ? [] : insert(span.end, ' {}'));
  return changeAlone(file, state, addBraces, (current, list) => {
    const body = list.body!;
    const entries = byClause(current, body.entry).map((each) => clauseOf(current, each));
    const earlier = [body.history ? [body.history] : [], entries].slice(0, KEYWORDS.indexOf(keyword));
    const previous = earlier.flat().at(-1);
    if (previous) return insertAfter(current, previous, text);
    const first = tokenAfter(current, current.tokens[tokenIndexAt(current, body.span.start)]);
    return first.text === '}' ? insertInBlock(current, list, [text]) : pasteBefore(current, first, text);
  });
}

/** The braces go too, unless there is anything else between them, if only a comment. */
function removeClause(file: ParsedFile, state: StateSyntax, clause: Node): TextEdit {
  const removeBraces: StateStep = (current, { body }) =>
    current.tokens[tokenIndexAt(current, body!.span.start) + 1].text === '}'
      ? removeInline(current, body!)
      : [];
  return changeAlone(file, state, () => removeStatement(file, clause), removeBraces);
}

/** The assignments of every `entry`, or of every `exit`, as one list. */
export function actionsOf(
  file: ParsedFile,
  state: StateSyntax,
  keyword: 'entry' | 'exit',
): EditableList<Assignment> {
  const place: ListPlace = {
    create: (text) => [addClause(file, state, keyword, text)],
    clear: (last) => [removeClause(file, state, clauseOf(file, [last]))],
  };
  const listOf = (assignments: Assignment[]): EditableList<Assignment> =>
    commaList(file, assignments, parseAssignments, place);
  const { body } = declarationOf(state.machine, state.name).list;
  return joined(byClause(file, body?.[keyword] ?? []).map(listOf), listOf([]));
}

export function setHistory(file: ParsedFile, state: StateSyntax, hasHistory: boolean): TextEdit[] {
  const history = declarationOf(state.machine, state.name).list.body?.history;
  if (hasHistory) return history ? [] : [addClause(file, state, 'history')];
  return history ? [removeClause(file, state, history)] : [];
}
