import type { StateSpace } from '../../encoding/state-space.ts';
import type { Call } from '../../model/model.ts';
import { favouriteInputs } from '../../model/queries.ts';
import { type Bdd, FALSE } from '../../solvers/bdd/index.ts';
import { EFFORT_PER_ROUND, type Layers } from './layers.ts';
import type { Move } from './task.ts';

/**
 * The fewest moves that reach the target if the system is obliging; undefined if there are none.
 * Of several, it takes the earliest declared call, the smallest arguments and the quietest inputs.
 */
export function shortestRoute(layers: Layers, target: Bdd): Move[] | undefined {
  const { space } = layers;
  const { bdd, sets, encoding } = space;
  const distance = layers.distanceTo(target);
  if (distance === undefined) return undefined;

  const onRoute: Bdd[] = [];
  for (let depth = distance; depth >= 0; depth--) {
    sets.spend(EFFORT_PER_ROUND);
    bdd.tidy();
    const layer = layers.layers[depth];
    onRoute.push(
      sets.hold(depth === distance ? bdd.and(layer, target) : space.predecessors(onRoute.at(-1)!, layer)),
    );
  }

  const inputFields = encoding.fieldsOf('input');
  const moves: Move[] = [];
  let here = FALSE;
  for (const wanted of onRoute.toReversed()) {
    sets.spend(EFFORT_PER_ROUND);
    bdd.tidy([here]);
    const { call, states } =
      moves.length === 0 ? { call: undefined, states: wanted } : firstCall(space, here, wanted);
    const inputs = sets.choose(states, inputFields, favouriteInputs(encoding.model, moves.at(-1)?.inputs));
    here = bdd.and(states, sets.having(inputFields, inputs));
    moves.push({ call, inputs });
  }
  return moves;
}

function firstCall(space: StateSpace, from: Bdd, to: Bdd): { call: Call; states: Bdd } {
  const { bdd, sets } = space;
  for (const relation of space.calls) {
    const outcomes = bdd.and(space.after(relation, from), to);
    if (outcomes === FALSE) continue;
    const args = sets.choose(outcomes, relation.parameters);
    const states = bdd.cofactor(outcomes, sets.having(relation.parameters, args));
    return { call: { action: relation.action, args }, states };
  }
  throw new Error('A state on the route has no successor on it.');
}
