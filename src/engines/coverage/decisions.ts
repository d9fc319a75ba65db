import { timelineOf } from '../../encoding/timeline.ts';
import { isWithin } from '../../model/diagnostic.ts';
import { allOf, type Expr, fails, negation, variablesIn } from '../../model/expr.ts';
import type { Clause, Rule } from '../../model/model.ts';
import { LAST_CALL } from '../../model/queries.ts';
import type { Ways } from './aim.ts';
import type { Trials } from './trials.ts';

/** A condition of a guard, with a value by which it alone decides the guard. */
export interface Deciding {
  rule: number;
  /** Without `&&`, `||` or `!`. */
  condition: Expr;
  value: boolean;
  /** How a test shows that it decides so, while something more holds. */
  shown: (besides: Expr[]) => Ways;
}

interface Part {
  condition: Expr;
  /** It makes the whole true by being false. */
  isNegated: boolean;
  /** What keeps the other conditions from masking it. */
  others: Expr[];
}

/** A pre-condition without `else` promises nothing where it fails, so it only ever decides for its operation. */
export function decidingConditions(trials: Trials): Deciding[] {
  return trials.source.rules.flatMap((rule, position) => [
    ...inGuards(trials, rule, position),
    ...inRefusals(rule, position),
  ]);
}

function inGuards(
  { source, model, sideRulesOf }: Trials,
  { action, transition, span, deadlines }: Rule,
  rule: number,
): Deciding[] {
  const guards = model.rules[rule].guards.slice(0, source.rules[rule].guards.length);
  const readsBookkeeping = ({ expr }: Clause): boolean =>
    [...variablesIn([expr])].some(
      (id) => model.variables[id].role === 'bookkeeping' && model.variables[id].name !== LAST_CALL,
    );
  const written = guards
    .slice(transition ? 1 : 0)
    .filter((guard) => isWithin(guard.span, span) && !readsBookkeeping(guard));
  // A condition that must hold for a time stops its clock by failing, so it has to fail for as long.
  const held = deadlines?.find(({ unbroken }) => unbroken !== undefined);
  const context = guards
    .filter((guard) => !written.includes(guard) && !(held && readsBookkeeping(guard)))
    .map(({ expr }) => expr);

  function against(conditions: Expr[]): Ways {
    const condition = allOf([...context, ...conditions]);
    if (held && action === null) {
      return { steps: [], lasting: { condition, milliseconds: held.milliseconds } };
    }
    if (action === null) {
      return { steps: [], state: allOf([condition, negation(timelineOf(model)!.isUrgent)]) };
    }
    return { steps: sideRulesOf(action).map((side) => ({ rule: side, condition })) };
  }
  return partsOf({ kind: 'and', operands: written.map(({ expr }) => expr) }).flatMap((part) => [
    deciding(rule, part, true, (conditions) => ({ steps: [{ rule, condition: allOf(conditions) }] })),
    ...(transition ? [deciding(rule, part, false, against)] : []),
  ]);
}

function inRefusals({ refusals = [] }: Rule, rule: number): Deciding[] {
  return refusals.flatMap(({ expr }, i) => {
    const earlier = refusals.slice(0, i).map((refusal) => refusal.expr);
    const shown = (conditions: Expr[]): Ways => ({
      steps: [{ rule, condition: allOf([...earlier, ...conditions]) }],
    });
    return partsOf(expr).flatMap((part) =>
      [true, false].map((outcome) => deciding(rule, part, outcome, shown)),
    );
  });
}

function deciding(
  rule: number,
  { condition, isNegated, others }: Part,
  outcome: boolean,
  shown: Deciding['shown'],
): Deciding {
  const value = outcome !== isNegated;
  return {
    rule,
    condition,
    value,
    shown: (besides) => shown([...others, value ? condition : negation(condition), ...besides]),
  };
}

/** A neighbour that is undefined, as an index out of range may be, masks nothing. */
function partsOf(expr: Expr): Part[] {
  if (expr.kind === 'constant') return [];
  if (expr.kind === 'not') {
    return partsOf(expr.operand).map((part) => ({ ...part, isNegated: !part.isNegated }));
  }
  // A definition is a condition of its own: unfolding those that are used twice would have no end.
  if (expr.kind !== 'and' && expr.kind !== 'or') return [{ condition: expr, isNegated: false, others: [] }];
  const isNeutral = expr.operands.map((operand) => fails(expr.kind === 'and' ? negation(operand) : operand));
  return expr.operands.flatMap((operand, i) =>
    partsOf(operand).map((part) => ({ ...part, others: [...isNeutral.toSpliced(i, 1), ...part.others] })),
  );
}
