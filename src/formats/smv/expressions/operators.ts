import { problem } from '../../../language/problem.ts';
import type { Comparison, Expr } from '../../../model/expr.ts';
import { quoted } from '../../../model/wording.ts';
import { calculation, comparison, connection, inverse } from '../build.ts';
import { anyFault, type Fault, faultUnder, isUndecided } from '../faults.ts';
import type { Node } from '../syntax.ts';
import {
  NO,
  type Scalar,
  type Truth,
  truth,
  type Value,
  type Whole,
  whole,
  wholeConstant,
  YES,
} from '../values.ts';
import { wordConstant } from '../words.ts';
import { arrayOf, caseOf } from './choices.ts';
import { onWholes } from './integers.ts';
import { equal, isAmong, rangeOf, unionOf } from './sets.ts';
import { checkComparable, mismatch, wholeNumber } from './typing.ts';
import { onWords } from './word-operators.ts';

const COMPARISONS = new Set(['=', '!=', '<', '<=', '>', '>=']);

/** Applies an operator, a function or a keyword to the values of its operands. */
export function apply(node: Node, operands: Value[]): Value {
  const { op, span } = node;
  const spans = node.operands.map((operand) => operand.span);
  switch (op) {
    case 'TRUE':
      return YES;
    case 'FALSE':
      return NO;
    case 'number':
      return wholeConstant(Number(node.text));
    case 'word':
      return wordConstant(node);
    case 'next':
      return operands[0];
    case 'set':
    case 'union':
      return unionOf(span, operands);
    case '..':
      return rangeOf(span, wholeNumber(node, operands[0]), wholeNumber(node, operands[1]));
    case 'array':
      return arrayOf(span, operands);
    case '?':
      return caseOf(span, spans, operands.toSpliced(2, 0, YES));
    case 'case':
      return caseOf(span, spans, operands);
    default:
      return calculated(node, operands);
  }
}

function calculated(node: Node, operands: Value[]): Value {
  const { op, span } = node;
  const isAll = (kind: Value['kind']): boolean => operands.every((operand) => operand.kind === kind);
  if (isAll('boolean') && (op === '&' || op === '|' || op === '->')) {
    return connected(op, operands as Truth[]);
  }

  const result =
    comparisonOf(node, operands) ??
    (isAll('boolean') ? onTruths(op, operands as Truth[]) : undefined) ??
    (isAll('integer') ? onWholes(node, operands as Whole[]) : undefined) ??
    onWords(node, operands);
  if (!result) {
    const odd = operands.slice(1).find(({ kind }) => kind !== operands[0].kind) ?? operands.at(1);
    throw mismatch(span, quoted(op === 'negate' ? '-' : op), operands[0], ...(odd ? [odd] : []));
  }
  const fault = anyFault([result.fault, ...operands.map((operand) => operand.fault)]);
  return fault ? { ...result, fault } : result;
}

function comparisonOf({ op, span }: Node, [a, b]: Value[]): Value | undefined {
  if (op === 'in' && a.kind !== 'word') {
    checkComparable(span, quoted(op), a, b);
    return truth(isAmong(a, b));
  }
  if (!COMPARISONS.has(op)) return undefined;
  if (a.kind === 'set' || b.kind === 'set') {
    throw problem('type', span, `${quoted(op)} cannot take a set. ‘in’ asks whether a value is in one.`);
  }
  checkComparable(span, quoted(op), a, b);
  if (op === '=') return truth(equal(a as Scalar, b as Scalar));
  if (op === '!=') return truth(inverse(equal(a as Scalar, b as Scalar)));
  const isOrdered = (a.kind === 'integer' || a.kind === 'word') && b.kind === a.kind;
  return isOrdered ? truth(comparison(op as Comparison, a.expr, b.expr)) : undefined;
}

/** An operand that has no value does no harm where another decides. */
function connected(op: '&' | '|' | '->', operands: (Truth & { fault?: Fault })[]): Value {
  const exprs = operands.map(({ expr }, i) => (op === '->' && i === 0 ? inverse(expr) : expr));
  const result = truth(connection(op === '&' ? 'and' : 'or', exprs));
  if (!operands.some(({ fault }) => fault)) return result;
  const faults = operands.map(({ fault }) => fault);
  const conjuncts = exprs.map((expr, i) => ({ expr: op === '&' ? expr : inverse(expr), fault: faults[i] }));
  return { ...result, fault: faultUnder(isUndecided(conjuncts), anyFault(faults)) };
}

function onTruths(op: string, operands: Truth[]): Value | undefined {
  const [a, b] = operands.map(({ expr }) => expr);
  switch (op) {
    case '!':
      return truth(inverse(a));
    case '<->':
    case 'xnor':
      return truth(comparison('==', a, b));
    case 'xor':
      return truth(comparison('!=', a, b));
    case 'bool':
      return truth(a);
    case 'toint':
    case 'count':
      return whole(sumOf(operands.map(({ expr }) => expr)), 0, operands.length);
    default:
      return undefined;
  }
}

function sumOf(exprs: readonly Expr[]): Expr {
  const middle = exprs.length >> 1;
  return middle === 0
    ? exprs[0]
    : calculation('+', sumOf(exprs.slice(0, middle)), sumOf(exprs.slice(middle)));
}
