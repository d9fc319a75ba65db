import { pastLimit } from '../../language/limits.ts';
import {
  allOf,
  anyOf,
  childrenOf,
  conjunctsIn,
  constant,
  type Expr,
  nodesOf,
  rewriter,
} from '../../model/expr.ts';
import type { Action, Rule, Slot } from '../../model/model.ts';
import { conjunction } from '../../model/queries.ts';
import { boundsOf, everyCode, sizeOf } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { calculation, comparison } from '../smv/build.ts';

// SMV has no quantifiers, so "some arguments satisfy the guard" is written out.

const MOST_TERMS = 200_000;

function isArgument(expr: Expr, index: number): boolean {
  return expr.kind === 'argument' && expr.index === index;
}

function mentions(expr: Expr, index: number): boolean {
  return nodesOf([expr]).some((node) => isArgument(node, index));
}

/** If an argument is only ever compared with other things, nothing changes but at those and just above them. */
function turningPoints(condition: Expr, index: number): Expr[] | undefined {
  const points: Expr[] = [];
  for (const node of nodesOf([condition])) {
    if (!childrenOf(node).some((child) => isArgument(child, index))) continue;
    const other = childrenOf(node).find((child) => !mentions(child, index));
    if (node.kind !== 'compare' || !other) return undefined;
    points.push(other, calculation('+', other, constant(1)));
  }
  return points;
}

function withoutArgument(condition: Expr, index: number, { type }: Slot, action: Action): Expr {
  const conjuncts = conjunctsIn(condition);
  const about = conjuncts.filter((conjunct) => mentions(conjunct, index));
  if (about.length === 0) return condition;
  const body = allOf(about);
  const { min, max } = boundsOf(type);
  const points = type.kind === 'range' ? turningPoints(body, index) : undefined;
  const count = Math.min(points ? points.length + 1 : Infinity, sizeOf(type));
  if (count * nodesOf([body]).length > MOST_TERMS) {
    throw pastLimit(
      action.span,
      MOST_TERMS,
      `terms in ${quoted(`enabled(${action.name})`)}, written out for all arguments`,
    );
  }
  const values = count < sizeOf(type) ? [constant(min), ...points!] : everyCode(type).map(constant);
  const cases = values.map((value): Expr => {
    const instance = rewriter((node) => (isArgument(node, index) ? value : undefined))(body);
    const fits = [comparison('>=', value, constant(min)), comparison('<=', value, constant(max))];
    return { kind: 'holds', operand: allOf([...fits, instance]) };
  });
  return allOf([...conjuncts.filter((conjunct) => !about.includes(conjunct)), anyOf(cases)]);
}

/** Whether the action can be called, as a condition on the state alone. */
export function enabledCondition(action: Action, rules: readonly Rule[]): Expr {
  if (action.kind === 'tick') return constant(1);
  return anyOf(
    rules.map(({ guards }) => ({
      kind: 'holds',
      operand: action.parameters.reduce(
        (condition, parameter, index) => withoutArgument(condition, index, parameter, action),
        conjunction(guards),
      ),
    })),
  );
}
