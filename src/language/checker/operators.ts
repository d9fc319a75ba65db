import { evaluate } from '../../model/evaluate.ts';
import {
  allOf,
  anyOf,
  type Arithmetic,
  childrenOf,
  type Comparison,
  constant,
  equality,
  type Expr,
  negation,
  nodesOf,
  share,
  type Term,
} from '../../model/expr.ts';
import { isHandle } from '../../model/queries.ts';
import { INT } from '../../model/types.ts';
import { problem } from '../problem.ts';
import type { Node } from '../syntax/tree.ts';
import { type Env, mismatch } from './env.ts';
import { isNumeric, leavesOf, quantity, scalar, type Scalar, type Typed, withLeaves } from './typed.ts';

/** Works out an operation on constants, unless the result is undefined or too large to store. */
export function folded(expr: Expr): Expr {
  if (childrenOf(expr).some((child) => child.kind !== 'constant')) return expr;
  const value = Number(evaluate(expr, { state: [] }));
  return Number.isSafeInteger(value) ? constant(value) : expr;
}

const VARYING = new Set<Expr['kind']>(['variable', 'argument', 'enabled', 'qualitative']);

export function constantOf({ context }: Env, node: Node, value: Typed): number {
  if (value.kind !== 'scalar' || nodesOf([value.expr]).some((part) => VARYING.has(part.kind))) {
    throw problem('not-constant', node.span, `${context.quote(node)} must be a constant here.`);
  }
  const code = Number(evaluate(value.expr, { state: [] }));
  if (Number.isSafeInteger(code)) return code;
  throw problem(
    'not-constant',
    node.span,
    `${context.quote(node)} is undefined, or beyond the limit of ±2⁵³.`,
  );
}

export function shared(value: Typed): Typed {
  return withLeaves(value, (leaf) => (leaf.kind === 'scalar' ? { ...leaf, expr: share(leaf.expr) } : leaf));
}

/** The operands have compatible types. */
export function comparison(env: Env, node: Node, op: Comparison, left: Typed, right: Typed): Expr {
  const isEquality = op === '==' || op === '!=';
  if (!isEquality && (left.kind === 'list' || left.type.kind === 'bool' || isHandle(left.type))) {
    const message = `Only numbers, enum values and quantities have an order, so ${env.context.quote(node)} has no meaning.`;
    throw problem('type', node.span, message);
  }
  if (left.kind === 'scalar' && right.kind === 'scalar') {
    if (left.inner || right.inner) return comparisonWithGroup(node, op, left, right);
    return folded({ kind: 'compare', op, left: left.expr, right: right.expr });
  }
  if (left.kind === 'quantity' && right.kind === 'quantity') {
    return { kind: 'qualitative', op, operands: [left.term, right.term], through: [] };
  }
  const others = leavesOf(right);
  env.context.spend(node.span, others.length);
  const allEqual = allOf(leavesOf(left).map((leaf, i) => comparison(env, node, '==', leaf, others[i])));
  return op === '==' ? allEqual : negation(allEqual);
}

/** A machine is in a state that holds others where it is in any of those. */
function comparisonWithGroup(node: Node, op: Comparison, left: Scalar, right: Scalar): Expr {
  if ((op !== '==' && op !== '!=') || (left.inner && right.inner)) {
    throw problem(
      'type',
      node.span,
      'A state that holds others can only be compared with a machine, by == or !=.',
    );
  }
  const subject = share(left.inner ? right.expr : left.expr);
  const isInside = anyOf((left.inner ?? right.inner)!.map((code) => equality(subject, constant(code))));
  return op === '==' ? isInside : negation(isInside);
}

/** Halving keeps the expression shallow however many terms there are. */
export function total(terms: readonly Expr[]): Expr {
  if (terms.length < 2) return terms[0] ?? constant(0);
  const half = terms.length >> 1;
  return folded({
    kind: 'arithmetic',
    op: '+',
    left: total(terms.slice(0, half)),
    right: total(terms.slice(half)),
  });
}

/** The operands have compatible types; `leftNode` takes the blame if that is not a type to calculate with. */
export function arithmetic(env: Env, leftNode: Node, op: Arithmetic, left: Typed, right: Typed): Typed {
  if (left.kind === 'quantity' && right.kind === 'quantity' && (op === '+' || op === '-' || op === '*')) {
    return quantity({ kind: op, operands: [left.term, right.term] });
  }
  if (left.kind !== 'scalar' || right.kind !== 'scalar') throw mismatch(env, leftNode, left, 'a number');
  const picksEnumValue = (op === 'min' || op === 'max') && left.type.kind === 'enum';
  if (!picksEnumValue && !isNumeric(left.type)) throw mismatch(env, leftNode, left, 'a number');
  const expr = folded({ kind: 'arithmetic', op, left: left.expr, right: right.expr });
  return scalar(picksEnumValue ? left.type : INT, expr);
}

/** The branches have compatible types. */
export function choice(condition: Expr, ifTrue: Typed, ifFalse: Typed): Typed {
  if (condition.kind === 'constant') return condition.value === 1 ? ifTrue : ifFalse;
  const common = share(condition);
  return merge([ifTrue, ifFalse], {
    scalars: ([yes, no]) => ({ kind: 'choice', condition: common, ifTrue: yes, ifFalse: no }),
    quantities: (operands) => ({ kind: 'either', condition: common, operands }),
  });
}

export function selection(node: Node, index: Expr, elements: Typed[]): Typed {
  if (index.kind === 'constant' && index.value in elements) return elements[index.value];
  const common = share(index);
  return merge(elements, {
    scalars: (options) => ({ kind: 'select', index: common, options }),
    quantities: () => {
      throw problem('type', node.span, 'An array of quantities needs a constant index within its length.');
    },
  });
}

interface Merger {
  scalars: (alternatives: Expr[]) => Expr;
  quantities: (alternatives: Term[]) => Term;
}

/** Makes one value of several alternatives of one shape, element by element. */
function merge(alternatives: Typed[], merger: Merger): Typed {
  const [first] = alternatives;
  if (first.kind === 'list') {
    const lists = alternatives.filter((each) => each.kind === 'list');
    const column = (i: number): Typed[] => lists.map((list) => list.elements[i]);
    return { ...first, elements: first.elements.map((_, i) => merge(column(i), merger)) };
  }
  if (first.kind === 'quantity') {
    const terms = alternatives.flatMap((each) => (each.kind === 'quantity' ? [each.term] : []));
    return quantity(merger.quantities(terms), first.type);
  }
  const exprs = alternatives.flatMap((each) => (each.kind === 'scalar' ? [each.expr] : []));
  return scalar(isNumeric(first.type) ? INT : first.type, merger.scalars(exprs));
}
