import { Problem } from '../../language/problem.ts';
import { parseExpression } from '../../language/syntax/expressions.ts';
import { readName } from '../../language/syntax/lexer.ts';
import { parseFragment } from '../../language/syntax/parse.ts';
import { type Expression, joinPath } from '../../language/syntax/tree.ts';
import { oneLine } from './chart.ts';
import { type Assignment, joined, levelOf, negated, operation, type Term } from './terms.ts';

// Guards and actions are parsed, never run. What does not parse is prose.

const SPELLINGS = new Map(
  Object.entries({
    and: '&&',
    '&': '&&',
    or: '||',
    '|': '||',
    not: '!',
    '=': '==',
    '===': '==',
    '!==': '!=',
    '<>': '!=',
    '≠': '!=',
    '≤': '<=',
    '≥': '>=',
    true: 'true',
    false: 'false',
  }),
);
const TOKEN = /`[^`]*`|"[^"]*"|'([^'"]*)'|[\p{L}\w]+|[=!]==?|<[=>]|>=|&&?|\|\|?|[=≠≤≥]/gu;
const VARIABLE = '`(?:[^`]|``)+`|[\\p{L}_][\\p{L}\\w.]*';
const ASSIGNMENT = new RegExp(`^(?:set )?(${VARIABLE}) ?(?::=|([-+*]?)=(?!=))(.+)$`, 'iu');
const COUNTING = new RegExp(`^(?:(\\+\\+|--)(${VARIABLE})|(${VARIABLE}) ?(\\+\\+|--))$`, 'u');
/** Up to a comma or semicolon that is not inside brackets or quotes. */
const STATEMENT = /(?:`[^`]*`|"[^"]*"|\((?:[^()]|\([^()]*\))*\)|[^;,])+/g;
const FUNCTIONS = new Map(Object.entries({ min: 2, max: 2, abs: 1 }));

export interface Effect {
  assignments: Assignment[];
  /** The actions that assign nothing. */
  prose: string[];
}

/** Each piece of prose becomes a name, and is passed to `onProse`. */
export function readGuard(text: string, onProse: (prose: string) => void): Term {
  const parsed = parseTerm(text);
  if (parsed) return parsed;
  if (!/[()]/.test(text)) {
    for (const [op, separator] of [
      ['||', /\|\|| or /i],
      ['&&', /&&| and /i],
    ] as const) {
      const parts = text.split(separator).map(oneLine);
      if (parts.length === 1 || parts.includes('')) continue;
      return joined(
        op,
        parts.map((part) => readGuard(part, onProse)),
      );
    }
    const denied = /^(?:! ?|not )(.+)$/i.exec(text);
    if (denied) return negated(readGuard(denied[1], onProse));
  }
  onProse(text);
  return { kind: 'name', name: text };
}

export function readEffect(actions: readonly (string | undefined)[]): Effect {
  const effect: Effect = { assignments: [], prose: [] };
  for (const statement of actions.flatMap((action) => action?.match(STATEMENT) ?? []).map(oneLine)) {
    const assignment = readAssignment(statement);
    if (assignment) effect.assignments.push(assignment);
    else if (statement) effect.prose.push(statement.replace(/(?<=\w)\(\)$/, ''));
  }
  return effect;
}

export function looksLikeAssignment(statement: string): boolean {
  return ASSIGNMENT.test(statement);
}

function readAssignment(statement: string): Assignment | undefined {
  const counting = COUNTING.exec(statement);
  if (counting) return readAssignment(`${counting[2] ?? counting[3]} ${(counting[1] ?? counting[4])[0]}= 1`);
  const [, written, op, right] = ASSIGNMENT.exec(statement) ?? [];
  const value = written ? parseTerm(right) : undefined;
  if (!value) return undefined;
  const name = readName(written);
  return [name, op ? operation(op, { kind: 'name', name }, value) : value];
}

function parseTerm(text: string): Term | undefined {
  const respelt = text.replace(TOKEN, (token, singleQuoted?: string) =>
    singleQuoted === undefined ? (SPELLINGS.get(token.toLowerCase()) ?? token) : `"${singleQuoted}"`,
  );
  try {
    return termOf(parseFragment(respelt, parseExpression));
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

/** Throws for whatever the types of the variables could not be told from. */
function termOf(node: Expression): Term {
  if (node.kind === 'boolean') return { kind: 'boolean', value: node.value };
  if (node.kind === 'number' && Number.isSafeInteger(node.value + 1)) {
    return { kind: 'number', value: node.value };
  }
  if (node.kind === 'string') return { kind: 'value', name: oneLine(node.value) || '(empty)' };
  if (node.kind === 'path') return { kind: 'name', name: joinPath(node.path).text };
  if (node.kind === 'logic') return joined(node.op, node.operands.map(termOf));
  if (node.kind === 'binary' && levelOf(node.op) >= 0) {
    return operation(node.op, termOf(node.left), termOf(node.right));
  }
  if (node.kind === 'unary') {
    const operand = termOf(node.operand);
    if (node.op === '!') return negated(operand);
    if (operand.kind === 'number') return { kind: 'number', value: -operand.value };
    return operation('-', { kind: 'number', value: 0 }, operand);
  }
  if (node.kind === 'call' && node.args.length === 0) return { kind: 'name', name: node.callee.text };
  if (node.kind === 'call' && FUNCTIONS.get(node.callee.text) === node.args.length) {
    return operation(node.callee.text, ...node.args.map(termOf));
  }
  throw new Problem();
}
