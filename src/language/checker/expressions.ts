import {
  type Arithmetic,
  type Comparison,
  constant,
  type Expr,
  implication,
  negation,
  plus,
  termsIn,
} from '../../model/expr.ts';
import type { Clause } from '../../model/model.ts';
import { BOOL, boundsOf, INT } from '../../model/types.ts';
import { listOf } from '../../model/wording.ts';
import { Problem, problem } from '../problem.ts';
import { conjunctsOf, type Expression, type ExpressionOf } from '../syntax/tree.ts';
import { type Env, mismatch } from './env.ts';
import { checkCall } from './functions.ts';
import { arithmetic, choice, comparison, constantOf, folded, selection } from './operators.ts';
import { checkPath, rankOf, valueIn, valueNames } from './paths.ts';
import { primed } from './primes.ts';
import { checkRecord, fieldOf } from './records.ts';
import { checkMembership, checkQuantifier, checkTable } from './sets.ts';
import {
  areCompatible,
  describeKind,
  leavesOf,
  quantity,
  scalar,
  type Type,
  type Typed,
  typeOf,
} from './typed.ts';

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);
const NAMING = new Set<Expression['kind']>(['path', 'index', 'field']);

/** `expected` only resolves enum values and landmarks; `checkAs` also insists on it. */
export function checkExpression(env: Env, syntax: Expression, expected?: Type): Typed {
  env.context.descend(syntax);
  const value = checkNode(env, syntax, expected);
  env.context.depth -= 1;
  // A name may stand for a whole term, and terms of quantities are never shared.
  if (value.kind === 'quantity' && NAMING.has(syntax.kind)) {
    env.context.spend(syntax.span, termsIn(value.term).length - 1);
  }
  if (value.kind === 'scalar' && value.inner && !env.sides?.includes(syntax)) {
    const message = `${env.context.quote(syntax)} holds other states, so it is no single value. Compare the machine with it.`;
    throw problem('type', syntax.span, message);
  }
  return value;
}

export function checkAs(env: Env, syntax: Expression, type: Type): Typed {
  const value = checkExpression(env, syntax, type);
  if (areCompatible(typeOf(value), type)) return value;
  throw mismatch(env, syntax, value, type.kind === 'bool' ? 'a condition' : describeKind(type));
}

export function checkScalar(env: Env, syntax: Expression, type: typeof BOOL): Expr {
  const value = checkAs(env, syntax, type);
  if (value.kind !== 'scalar') throw mismatch(env, syntax, value, describeKind(type));
  return value.expr;
}

export function checkCondition(env: Env, syntax: Expression): Expr {
  return checkScalar(env, syntax, BOOL);
}

export function checkConstant(env: Env, syntax: Expression, type: Type = INT): number {
  return constantOf(env, syntax, checkAs(env, syntax, type));
}

export function checkClause(env: Env, syntax: Expression): Clause {
  return { expr: checkCondition(env, syntax), text: env.context.textOf(syntax), span: syntax.span };
}

/** One clause per operand of a top-level `&&`, so that explanations can point at the one that matters. */
export function checkClauses(env: Env, syntax: Expression | undefined): Clause[] {
  return env.context.attemptEach(syntax ? conjunctsOf(syntax) : [], (conjunct) => checkClause(env, conjunct));
}

/** Operands that must have one type. The one that needs least help from its context sets that type. */
export function checkAlike(env: Env, operands: readonly Expression[], expected?: Type): Typed[] {
  const ranks = operands.map((operand) => rankOf(env, operand));
  const leader = ranks.indexOf(ranks.reduce((a, b) => Math.min(a, b)));
  const first = checkExpression(env, operands[leader], expected);
  return operands.map((operand, i) => (i === leader ? first : checkAs(env, operand, typeOf(first))));
}

/** For an array or record that is about to be copied, element by element. */
export function counted({ context }: Env, { span }: Expression, value: Typed): Typed {
  if (value.kind === 'list') context.spend(span, leavesOf(value).length);
  return value;
}

function checkNode(env: Env, syntax: Expression, expected?: Type): Typed {
  switch (syntax.kind) {
    case 'number':
      return checkNumber(env, syntax, expected);
    case 'boolean':
      return scalar(BOOL, constant(Number(syntax.value)));
    case 'string':
      throw problem('type', syntax.span, 'Text in quotes is not a value. Use an enum, such as {low, high}.');
    case 'path':
      return checkPath(env, syntax.path, expected);
    case 'index':
      return checkIndex(env, syntax);
    case 'prime':
      return primed(env, syntax.operand, checkExpression(env, syntax.operand));
    case 'unary':
      if (syntax.op === '-') return checkMinus(env, syntax, expected);
      return scalar(BOOL, negation(checkCondition(env, syntax.operand)));
    case 'binary':
      return checkBinary(env, syntax);
    case 'logic': {
      const operands = env.context.attemptEach(syntax.operands, (operand) => checkCondition(env, operand));
      if (operands.length < syntax.operands.length) throw new Problem();
      return scalar(BOOL, folded({ kind: syntax.op === '&&' ? 'and' : 'or', operands }));
    }
    case 'conditional': {
      const condition = checkCondition(env, syntax.condition);
      const [ifTrue, ifFalse] = checkAlike(env, [syntax.ifTrue, syntax.ifFalse], expected);
      return choice(condition, counted(env, syntax, ifTrue), ifFalse);
    }
    case 'list': {
      if (syntax.elements.length === 0) {
        throw problem('type', syntax.span, 'An array needs at least one element.');
      }
      const { element, over } = expected?.kind === 'array' ? expected : {};
      const elements = checkAlike(env, syntax.elements, element).map((each) => counted(env, syntax, each));
      return { kind: 'list', elements, over };
    }
    case 'record':
      return counted(env, syntax, checkRecord(env, syntax, expected));
    case 'field':
      return fieldOf(env, syntax.record, checkExpression(env, syntax.record), syntax.field);
    case 'call':
      return checkCall(env, syntax, expected);
    case 'in':
      return scalar(BOOL, checkMembership(env, syntax));
    case 'quantifier':
      return checkQuantifier(env, syntax);
    case 'table':
      return scalar(BOOL, checkTable(env, syntax));
    case 'temporal':
      throw problem('type', syntax.span, 'A temporal formula cannot be part of this kind of expression.');
  }
}

function checkNumber(env: Env, { value, span }: ExpressionOf<'number'>, expected?: Type): Typed {
  if (expected?.kind === 'quantity') {
    const landmark = valueIn(env.context, expected, { text: String(value), span });
    if (landmark) return landmark;
    const landmarks = listOf(valueNames(env.context, expected));
    throw problem('type', span, `${value} is not a landmark of this quantity, which has ${landmarks}.`);
  }
  if (Number.isSafeInteger(value)) return scalar(INT, constant(value));
  const message =
    value % 1 ? 'Numbers here are whole. Scale the unit instead.' : 'This is beyond the limit of ±2⁵³.';
  throw problem('type', span, message);
}

function checkMinus(env: Env, { operand, span }: ExpressionOf<'unary'>, expected?: Type): Typed {
  if (expected?.kind === 'quantity') {
    const landmark = valueIn(env.context, expected, { text: `-${env.context.textOf(operand)}`, span });
    if (landmark) return landmark;
  }
  const value = checkExpression(env, operand, expected);
  if (value.kind === 'quantity') return quantity({ kind: 'negate', operands: [value.term] });
  return arithmetic(env, operand, '*', value, scalar(INT, constant(-1)));
}

function checkBinary(env: Env, syntax: ExpressionOf<'binary'>): Typed {
  const { op } = syntax;
  if (op === '->') {
    return scalar(BOOL, implication(checkCondition(env, syntax.left), checkCondition(env, syntax.right)));
  }
  const operands = [syntax.left, syntax.right];
  const [left, right] = checkAlike(COMPARISONS.has(op) ? { ...env, sides: operands } : env, operands);
  if (COMPARISONS.has(op)) return scalar(BOOL, comparison(env, syntax, op as Comparison, left, right));
  if ((op === '/' || op === '%') && syntax.right.kind === 'number' && syntax.right.value === 0) {
    throw problem('undefined', syntax.span, 'This divides by zero.');
  }
  return arithmetic(env, syntax.left, op as Arithmetic, left, right);
}

function checkIndex(env: Env, syntax: ExpressionOf<'index'>): Typed {
  const array = checkExpression(env, syntax.array);
  if (array.kind !== 'list' || array.fields) throw mismatch(env, syntax.array, array, 'an array');
  const { length } = array.elements;
  const { min, max } = array.over ? boundsOf(array.over) : { min: 0, max: length - 1 };
  const key = checkScalar(env, syntax.index, array.over ?? INT);
  const index = min === 0 ? key : plus(key, -min);
  // A computed index may be out of range where it is not needed, as in `i < 3 -> a[i + 1]`.
  if (syntax.index.kind === 'number' && (syntax.index.value < min || syntax.index.value > max)) {
    const message = `${env.context.quote(syntax.array)} has ${length} elements, numbered from ${min} to ${max}.`;
    throw problem('undefined', syntax.index.span, message);
  }
  if (index.kind !== 'constant') counted(env, syntax, array);
  return selection(syntax, index, array.elements);
}
