import type { Cause } from '../../model/diagnostic.ts';
import {
  allOf,
  type Expr,
  implication,
  negation,
  qualitativesIn,
  type QualitativeExpr,
  type Term,
} from '../../model/expr.ts';
import type { Clause } from '../../model/model.ts';

/** A relation between quantities that a constraint asserts, wherever the conditions hold. */
export interface Law extends Cause {
  node: QualitativeExpr;
  conditions: Expr[];
}

/** Splits constraints into laws, and the rest, which only ask how quantities stand. */
export function splitConstraints(constraints: readonly Clause[]): { laws: Law[]; rest: Clause[] } {
  const laws: Law[] = [];
  const rest: Clause[] = [];

  function visit(expr: Expr, conditions: Expr[], clause: Clause): void {
    const { text, span } = clause;
    const hasQuantities = qualitativesIn([expr]).length > 0;
    if (expr.kind === 'qualitative') laws.push({ node: expr, conditions, text, span });
    else if (hasQuantities && expr.kind === 'shared') visit(expr.value, conditions, clause);
    else if (hasQuantities && expr.kind === 'and') {
      expr.operands.forEach((operand) => visit(operand, conditions, clause));
    } else if (hasQuantities && expr.kind === 'choice') {
      visit(expr.ifTrue, [...conditions, expr.condition], clause);
      visit(expr.ifFalse, [...conditions, negation(expr.condition)], clause);
    } else if (hasQuantities && isImplication(expr)) {
      visit(expr.operands[1], [...conditions, negation(expr.operands[0])], clause);
    } else {
      rest.push({ ...clause, expr: conditions.length > 0 ? implication(allOf(conditions), expr) : expr });
    }
  }

  for (const clause of constraints) visit(clause.expr, [], clause);
  return { laws, rest };
}

/** A constant premise has been folded. */
function isImplication(expr: Expr): expr is Expr & { kind: 'or' } {
  return (
    expr.kind === 'or' && expr.operands.length === 2 && ['not', 'constant'].includes(expr.operands[0].kind)
  );
}

const NOTHING: Term = { kind: 'landmark', name: '0' };

/** The laws with one of the signs, such as `I+` and `I-`, in groups that act on the same thing. */
export function byEffect(laws: readonly Law[], letter: 'I' | 'P'): Law[][] {
  const groups = new Map<string, Law[]>();
  for (const law of laws.filter(({ node }) => node.op.startsWith(letter))) {
    const key = JSON.stringify(law.node.operands[1]);
    groups.set(key, [...(groups.get(key) ?? []), law]);
  }
  return [...groups.values()];
}

/** The signed sum of the causes that are active. */
export function totalOf(group: readonly Law[]): Term {
  const parts = group.map(({ node: { op, operands }, conditions }): Term => {
    const signed: Term = op.endsWith('+') ? operands[0] : { kind: 'negate', operands: [operands[0]] };
    return conditions.length === 0
      ? signed
      : { kind: 'either', condition: allOf(conditions), operands: [signed, NOTHING] };
  });
  return parts.reduce((total, part) => ({ kind: '+', operands: [total, part] }));
}

export function causeOfGroup(group: readonly Law[]): Cause {
  return { text: group.map(({ text }) => text).join(', '), span: group[0].span };
}

/** Replaces the influences on each quantity by the equation for its rate. */
export function withRateEquations(laws: readonly Law[]): Law[] {
  const groups = new Map(byEffect(laws, 'I').map((group) => [group[0], group]));
  return laws.flatMap((law): Law[] => {
    const group = groups.get(law);
    if (!group) return law.node.op.startsWith('I') ? [] : [law];
    const rate: Term = { kind: 'rate', operands: [law.node.operands[1]] };
    const node: QualitativeExpr = {
      kind: 'qualitative',
      op: '==',
      operands: [rate, totalOf(group)],
      through: [],
    };
    return [{ node, conditions: [], ...causeOfGroup(group) }];
  });
}
