import { holds } from './evaluate.ts';
import { nodesOf, primedIn } from './expr.ts';
import type { Clause, Model, Rule, State, Step } from './model.ts';
import { idsWhere } from './queries.ts';
import { boundsOf } from './types.ts';

/** A step, with the positions of the model's own rules that it took. */
type TakenStep = Step & { rules?: readonly number[] };

/**
 * The results that mean nothing after a step: those of other calls, those that this call leaves open, and the fresh
 * handles of a call that was refused. The state has a code for each all the same.
 */
export function voidResults(model: Model, step: TakenStep, before: State = step.state): number[] {
  const { call, state } = step;
  const contracts = call ? contractsOf(model, call.action, step.rules) : [];
  // What `enabled` says is not known here, so a clause that asks it counts as one that settles the result.
  const allows = (next: State, { expr }: Clause): boolean | undefined =>
    nodesOf([expr]).some(({ kind }) => kind === 'enabled')
      ? undefined
      : holds(expr, { state: before, args: call!.args, next });

  function isOpen(id: number, { effects, refusals = [] }: Rule): boolean {
    const { type, result } = model.variables[id];
    if (result!.isFresh) return refusals.some((refusal) => allows(state, refusal) === false);
    const { min, max } = boundsOf(type);
    const ends = [Math.max(min, Number.MIN_SAFE_INTEGER), Math.min(max, Number.MAX_SAFE_INTEGER)];
    const about = effects.filter(({ expr }) => primedIn(expr).includes(id));
    return min < max && ends.every((code) => about.every((effect) => allows(state.with(id, code), effect)));
  }

  return idsWhere(model, ({ result }) => result !== undefined).filter(
    (id) => model.variables[id].result!.action !== call?.action || contracts.some((rule) => isOpen(id, rule)),
  );
}

/** A call that took none of the model's own rules took that of an injected fault. */
function contractsOf({ rules, faults }: Model, action: number, taken?: readonly number[]): Rule[] {
  const isOfCall = (rule: Rule): boolean => rule.action === action;
  const own = (taken?.map((position) => rules[position]) ?? rules).filter(isOfCall);
  return own.length > 0 ? own : faults.flatMap(({ added }) => added.rules.filter(isOfCall));
}
