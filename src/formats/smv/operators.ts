import { problem } from '../../language/problem.ts';
import { type Comparison, constant, type Expr, share } from '../../model/expr.ts';
import { quoted } from '../../model/wording.ts';
import { bitsOf, calculation, choice, comparison, connection, inverse } from './build.ts';
import { equal, isAmong, mismatch } from './choices.ts';
import { anyFault, type Fault, faultAt, faultUnder, prefixesOf } from './faults.ts';
import type { Node } from './syntax.ts';
import { truth, type Truth, type Value, type Whole, whole, wholeConstant } from './values.ts';
import { onWords } from './words.ts';

const ZERO = constant(0);

/** Applies an operator or a function to the values of its operands. */
export function apply(node: Node, operands: Value[]): Value {
  const { op, span } = node;
  const what = quoted(op === 'negate' ? '-' : op);
  const isAll = (kind: Value['kind']): boolean => operands.every((operand) => operand.kind === kind);
  if (isAll('boolean') && (op === '&' || op === '|' || op === '->')) {
    return connected(op, operands as Truth[]);
  }

  const result =
    comparisonOf(node, operands) ??
    (isAll('boolean') ? onTruths(op, operands as Truth[]) : undefined) ??
    (isAll('integer') ? onWholes(node, operands as Whole[]) : undefined) ??
    onWords(node, operands);
  if (!result) throw mismatch(span, what, ...operands.slice(0, 2));
  const fault = anyFault([result.fault, ...operands.map((operand) => operand.fault)]);
  return fault ? { ...result, fault } : result;
}

function comparisonOf({ op, span }: Node, [a, b]: Value[]): Value | undefined {
  if (op === 'in') return truth(isAmong(span, a, b));
  if (op === '=') return truth(equal(span, a, b, '‘=’'));
  if (op === '!=') return truth(inverse(equal(span, a, b, '‘!=’')));
  if (!/^[<>]=?$/.test(op) || (a.kind !== 'integer' && a.kind !== 'word') || b.kind !== a.kind) {
    return undefined;
  }
  if (a.kind === 'word') equal(span, a, b, quoted(op));
  return truth(comparison(op as Comparison, a.expr, (b as Whole).expr));
}

/** An operand that has no value does no harm where another decides. */
function connected(op: '&' | '|' | '->', operands: (Truth & { fault?: Fault })[]): Value {
  const exprs = operands.map(({ expr }, i) => (op === '->' && i === 0 ? inverse(expr) : expr));
  const result = truth(connection(op === '&' ? 'and' : 'or', exprs));
  if (!operands.some(({ fault }) => fault)) return result;
  const leavesItOpen = exprs.map((expr, i) =>
    connection('or', [
      op === '&' ? expr : inverse(expr),
      ...(operands[i].fault ? [operands[i].fault.when] : []),
    ]),
  );
  const fault = faultUnder(
    prefixesOf(leavesItOpen).at(-1)!,
    anyFault(operands.map((operand) => operand.fault)),
  );
  return { ...result, fault };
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

function onWholes(node: Node, [a, b]: Whole[]): Value | undefined {
  const { op } = node;
  const magnitude = Math.max(-a.min, a.max);
  const between = (operator: '+' | '-' | '*' | 'min' | 'max', ...ends: number[]): Whole =>
    whole(calculation(operator, a.expr, b.expr), Math.min(...ends), Math.max(...ends));
  switch (op) {
    case '+':
      return between(op, a.min + b.min, a.max + b.max);
    case '-':
      return between(op, a.min - b.max, a.max - b.min);
    case '*':
      return between(op, a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max);
    case 'min':
    case 'max':
      return between(op, Math[op](a.min, b.min), Math[op](a.max, b.max));
    case 'negate':
      return onWholes({ ...node, op: '-' }, [wholeConstant(0), a]);
    case 'abs':
      return whole(absolute(a.expr), 0, magnitude);
    case 'toint':
      return a;
    case 'bool':
      return truth(comparison('!=', a.expr, ZERO));
    case '/':
    case 'mod': {
      const most = op === '/' ? magnitude : Math.min(magnitude, Math.max(-b.min, b.max, 1) - 1);
      const mayBeNegative = a.min < 0 || (op === '/' && b.min < 0);
      const { expr, fault } = divided(node, a.expr, b.expr, b.min <= 0 && b.max >= 0);
      return { ...whole(bitsOf(expr, 33, true), mayBeNegative ? -most : 0, most), fault };
    }
    default:
      return undefined;
  }
}

export function absolute(operand: Expr): Expr {
  const expr = share(operand);
  return choice(comparison('<', expr, ZERO), calculation('-', ZERO, expr), expr);
}

export function divided(
  { op, span }: Node,
  a: Expr,
  b: Expr,
  mayBeZero: boolean,
): { expr: Expr; fault?: Fault } {
  const fault = mayBeZero ? faultAt(span, 'This divides by zero', comparison('==', b, ZERO)) : undefined;
  return { expr: calculation(op === '/' ? '/' : '%', a, b), fault };
}

export function wholeNumber({ span }: Node, value: Value): number {
  if (value.kind === 'integer' && value.expr.kind === 'constant' && !value.fault) return value.expr.value;
  throw problem('type', span, 'This must be a constant whole number.');
}
