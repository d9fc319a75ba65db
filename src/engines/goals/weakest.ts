import type { StateSpace } from '../../encoding/state-space.ts';
import type { Call } from '../../model/model.ts';
import { not, type Predicate } from '../../solvers/logic.ts';
import type { Arrival } from './arena.ts';

// Weakest pre-conditions: where a move is safe and leads only into the wanted set, whatever the system chooses.

/** `wanted` is over stored and uncontrolled values, as `offers` is. */
export function weakestForCall(
  space: StateSpace,
  offers: Predicate,
  call: Call,
  wanted: Predicate,
): Predicate {
  const relation = space.fixed(call);
  const unwanted = space.logic.andExists(offers, not(wanted), space.variables('uncontrolled'));
  return space.sets.minus(relation.sure, space.before(relation, unwanted));
}

/** `inputs` gives each of them a value. */
export function weakestForInputs(
  space: StateSpace,
  arrival: Arrival,
  inputs: Predicate,
  wanted: Predicate,
): Predicate {
  const { logic } = space;
  const unwanted = logic.andExists(arrival.states, not(wanted), space.variables('derived'));
  return not(logic.cofactor(logic.or(arrival.refusals, unwanted), inputs));
}
