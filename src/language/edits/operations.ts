import { parseAssignments } from '../syntax/behaviour.ts';
import { type Token, writeName } from '../syntax/lexer.ts';
import {
  type Assignment,
  type DeclarationOf,
  type Expression,
  type Node,
  type ParsedFile,
  spanning,
} from '../syntax/tree.ts';
import {
  byClause,
  clausePlace,
  commaList,
  conjunctList,
  type EditableList,
  joined,
  type ListPlace,
} from './clauses.ts';
import {
  indentAt,
  insert,
  insertAfter,
  insertInBlock,
  removeInline,
  removeStatement,
  type TextEdit,
  tokenAfter,
  tokenBefore,
} from './text.ts';

export type OperationSyntax = DeclarationOf<'operation'>;

/** A new clause goes where this order puts it. */
const KEYWORDS = ['requires', 'do', 'ensures'];

/** What the printer puts between two clauses on one line. */
const CLAUSE_GAP = '  ';

/** A keyword with all that belongs to it, up to and including any comma or semicolon that ends it. */
interface Clause extends Node {
  keyword: Token;
}

/** An operation that is always enabled and changes nothing. */
export function writeOperation(name: string): string {
  return `operation ${writeName(name)} {\n}`;
}

/** The parts of every `requires`, or of every `ensures`, as one list. */
export function conditionsOf(
  file: ParsedFile,
  operation: OperationSyntax,
  keyword: 'requires' | 'ensures',
): EditableList<Expression> {
  const place = placeIn(file, operation, keyword);
  const conditions =
    keyword === 'ensures' ? operation.ensures : operation.requires.map(({ condition }) => condition);
  const lists = conditions.map((condition) => conjunctList(file, { ...place, condition }));
  return joined(lists, conjunctList(file, place));
}

/** Each `requires` by itself, with the results that the call gives where it fails. */
export function preconditionsOf(
  file: ParsedFile,
  operation: OperationSyntax,
): { conditions: EditableList<Expression>; otherwise: EditableList<Assignment> }[] {
  const place = placeIn(file, operation, 'requires');
  return operation.requires.map(({ condition, otherwise = [] }) => ({
    conditions: conjunctList(file, { ...place, condition }),
    otherwise: commaList(file, otherwise, parseAssignments, clausePlace(file, 'else', condition.span.end)),
  }));
}

/** An empty list. Adding to it makes a `requires` that is tried after the others. */
export function nextPrecondition(file: ParsedFile, operation: OperationSyntax): EditableList<Expression> {
  return conjunctList(file, placeIn(file, operation, 'requires'));
}

/** The assignments of every `do` as one list. */
export function effectsOf(file: ParsedFile, operation: OperationSyntax): EditableList<Assignment> {
  const listOf = (assignments: Assignment[]): EditableList<Assignment> =>
    commaList(file, assignments, parseAssignments, placeIn(file, operation, 'do'));
  return joined(byClause(file, operation.assignments).map(listOf), listOf([]));
}

function clauseAround(file: ParsedFile, items: readonly Node[]): Clause {
  const keyword = tokenBefore(file, items[0]);
  const last = items.at(-1)!;
  const next = tokenAfter(file, last);
  return { keyword, span: spanning(keyword, next.text === ',' || next.text === ';' ? next : last) };
}

/** In the order of the text. */
function clausesOf(file: ParsedFile, operation: OperationSyntax): Clause[] {
  const conditions = [...operation.requires, ...operation.ensures].map((condition) => [condition]);
  return [...conditions, ...byClause(file, operation.assignments)]
    .map((items) => clauseAround(file, items))
    .toSorted((a, b) => a.span.start - b.span.start);
}

function placeIn(file: ParsedFile, operation: OperationSyntax, keyword: string): ListPlace {
  return {
    create: (text) => [addClause(file, operation, keyword, text)],
    clear(last) {
      // A `requires` takes its `else` with it.
      const whole = operation.requires.find(({ condition }) => condition === last) ?? last;
      return removeClause(file, clauseAround(file, [whole]));
    },
  };
}

/** The clause gets a line of its own if its neighbour has one. */
function addClause(file: ParsedFile, operation: OperationSyntax, keyword: string, body: string): TextEdit {
  const text = `${keyword} ${body}`;
  const clauses = clausesOf(file, operation);
  if (clauses.length === 0) return insertInBlock(file, operation, [text]);

  const previous = clauses.findLast(
    (clause) => KEYWORDS.indexOf(clause.keyword.text) <= KEYWORDS.indexOf(keyword),
  );
  if (previous) {
    const hasOwnLine = previous.keyword.firstOnLine && tokenAfter(file, previous).firstOnLine;
    return hasOwnLine ? insertAfter(file, previous, text) : insert(previous.span.end, CLAUSE_GAP + text);
  }

  const [first] = clauses;
  if (!first.keyword.firstOnLine) return insert(first.span.start, text + CLAUSE_GAP);
  // It goes directly below the brace, because a comment above the first clause belongs to that.
  const { start } = insertAfter(file, tokenBefore(file, first), '');
  return insert(start, `\n${indentAt(file, first)}${text}`);
}

function removeClause(file: ParsedFile, clause: Clause): TextEdit[] {
  const endsSharedLine = !clause.keyword.firstOnLine && tokenAfter(file, clause).text === '}';
  return endsSharedLine ? removeInline(file, clause) : [removeStatement(file, clause)];
}
