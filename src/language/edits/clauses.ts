import { parseAssignments } from '../syntax/behaviour.ts';
import type { Cursor } from '../syntax/cursor.ts';
import { parseExpression } from '../syntax/expressions.ts';
import { parseFragment } from '../syntax/parse.ts';
import type { Assignment, Expression, Node, ParsedFile, Transition } from '../syntax/tree.ts';
import {
  insert,
  removeFromList,
  removeInline,
  replace,
  sourceOf,
  type TextEdit,
  tokenBefore,
  tokenIndexAt,
} from './text.ts';

/** A list in the text that a form edits item by item. Each item is given as source text. */
export interface EditableList<Item extends Node> {
  items: Item[];
  add: (text: string) => TextEdit[];
  change: (item: Item, text: string) => TextEdit[];
  remove: (item: Item) => TextEdit[];
}

/** How a list comes into the text with its first item, and leaves it with its last. */
export interface ListPlace {
  create: (text: string) => TextEdit[];
  clear: (last: Node) => TextEdit[];
}

/** Where a condition stands, or would stand. */
export interface ConditionPlace extends ListPlace {
  condition?: Expression;
  /** It stands beside an operator, so whatever is more than a name needs brackets. */
  isOperand?: boolean;
}

/** An optional clause such as `when P` or `do x := 1`, which goes at the offset if it is new. */
export function clausePlace(file: ParsedFile, keyword: string, offset: number): ListPlace {
  return {
    create: (text) => [insert(offset, ` ${keyword} ${text}`)],
    clear: (last) => removeInline(file, tokenBefore(file, last), last),
  };
}

/** A condition that must be there. `true` stands for none. */
export function requiredPlace(condition: Expression): ConditionPlace {
  const isEmpty = condition.kind === 'boolean' && condition.value;
  return {
    condition: isEmpty ? undefined : condition,
    create: (text) => [replace(condition, text)],
    clear: () => [replace(condition, 'true')],
  };
}

/** Whether `&&` beside the expression would become part of it. */
function needsBrackets(text: string): boolean {
  const joined = parseFragment(`${text} && true`, parseExpression);
  return joined.kind !== 'logic' || joined.op !== '&&' || joined.operands.at(-1)!.kind !== 'boolean';
}

function asConjunct(text: string): string {
  return needsBrackets(text) ? `(${text})` : text;
}

/** The source of an expression without the brackets around all of it. */
export function bareSourceOf(file: ParsedFile, node: Node): string {
  const text = sourceOf(file, node);
  const [first, end] = [tokenIndexAt(file, node.span.start), tokenIndexAt(file, node.span.end)];
  let open = 0;
  for (const token of file.tokens.slice(first, end - 1)) {
    open += Number(token.text === '(') - Number(token.text === ')');
    if (open === 0) return text;
  }
  return open === 0 ? text : text.slice(1, -1).trim();
}

/** The parts of a condition that `&&` joins. Adding or changing one throws a `Problem` if it does not parse. */
export function conjunctList(
  file: ParsedFile,
  { condition, isOperand, create, clear }: ConditionPlace,
): EditableList<Expression> {
  const items = !condition
    ? []
    : condition.kind === 'logic' && condition.op === '&&'
      ? condition.operands
      : [condition];

  function add(text: string): TextEdit[] {
    parseFragment(text, parseExpression);
    const last = items.at(-1);
    if (!last) return create(text);
    if (isOperand && items.length === 1) {
      return [replace(last, `(${asConjunct(bareSourceOf(file, last))} && ${asConjunct(text)})`)];
    }
    const brackets = needsBrackets(sourceOf(file, last))
      ? [insert(last.span.start, '('), insert(last.span.end, ')')]
      : [];
    return [...brackets, insert(last.span.end, ` && ${asConjunct(text)}`)];
  }

  function change(item: Expression, text: string): TextEdit[] {
    parseFragment(text, parseExpression);
    return [replace(item, items.length > 1 ? asConjunct(text) : isOperand ? `(${text})` : text)];
  }
  return { items, add, change, remove: (item) => removeFromList(file, item, '&&', items) ?? clear(item) };
}

/** Items with commas between them, as after `do` or `via`. */
export function commaList<Item extends Node>(
  file: ParsedFile,
  items: Item[],
  parser: (cursor: Cursor) => unknown,
  { create, clear }: ListPlace,
): EditableList<Item> {
  const checked = (text: string): string => {
    parseFragment(text, parser);
    return text;
  };
  const last = items.at(-1);
  return {
    items,
    add: (text) => (last ? [insert(last.span.end, `, ${checked(text)}`)] : create(checked(text))),
    change: (item, text) => [replace(item, checked(text))],
    remove: (item) => removeFromList(file, item, ',', items) ?? clear(item),
  };
}

/** Several lists as one. A new item goes into the last, or else into the empty one. */
export function joined<Item extends Node>(
  lists: EditableList<Item>[],
  empty: EditableList<Item>,
): EditableList<Item> {
  const listWith = (item: Item): EditableList<Item> => lists.find(({ items }) => items.includes(item))!;
  return {
    items: lists.flatMap(({ items }) => items),
    add: (lists.at(-1) ?? empty).add,
    change: (item, text) => listWith(item).change(item, text),
    remove: (item) => listWith(item).remove(item),
  };
}

/** The assignments of a keyword that may be written several times, by the keyword that each follows. */
export function byClause(file: ParsedFile, assignments: readonly Assignment[]): Assignment[][] {
  const groups: Assignment[][] = [];
  for (const assignment of assignments) {
    if (tokenBefore(file, assignment).text !== ',') groups.push([]);
    groups.at(-1)!.push(assignment);
  }
  return groups;
}

/** The last condition takes its `for` with it. */
export function guardOf(file: ParsedFile, transition: Transition): EditableList<Expression> {
  const { guard, held, after, event, target } = transition;
  const offset = Math.max((event?.at(-1) ?? target).span.end, after?.span.end ?? 0);
  const { create, clear } = clausePlace(file, 'when', offset);
  return conjunctList(file, {
    condition: guard,
    create,
    clear: (last) => [last, held].flatMap((clause) => (clause ? clear(clause) : [])),
  });
}

export function assignmentsOf(file: ParsedFile, { assignments, span }: Transition): EditableList<Assignment> {
  return commaList(file, assignments, parseAssignments, clausePlace(file, 'do', span.end));
}
