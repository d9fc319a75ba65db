import type { StateSpace } from '../../encoding/state-space.ts';
import type { Call } from '../../model/model.ts';
import { favouriteInputs } from '../../model/queries.ts';
import { FALSE, type Predicate } from '../../solvers/logic.ts';
import type { Arena } from './arena.ts';
import { chooseArguments } from './arguments.ts';
import { EFFORT_PER_ROUND, type Layers } from './layers.ts';
import type { Move } from './task.ts';

/** The fewest moves that reach the target if the system is obliging, or else the proof that there are none. */
export function shortestRoute(
  arena: Arena,
  assumed: Predicate,
  target: Predicate,
): { route?: Move[]; barrier?: Predicate } {
  let layers = arena.layers(assumed, target);
  let onRoute = statesOnRoute(layers, target);
  if (onRoute && arena.space.logic.isEmpty(onRoute[0])) {
    // A forgotten variable has a say after all where it leaves its range, because that step has no outcome.
    layers = arena.layers(assumed);
    onRoute = statesOnRoute(layers, target);
  }
  return onRoute ? { route: movesAlong(arena.space, onRoute) } : { barrier: layers.barrier };
}

/** For each step, the states on the shortest ways. The first set is empty if only forgetting made a way. */
function statesOnRoute(layers: Layers, target: Predicate): Predicate[] | undefined {
  const { space } = layers;
  const { logic, sets } = space;
  const distance = layers.distanceTo(target);
  if (distance === undefined) return undefined;

  const onRoute: Predicate[] = [];
  for (let depth = distance; depth >= 0; depth--) {
    sets.spend(EFFORT_PER_ROUND);
    logic.tidy();
    const layer = depth === 0 ? logic.and(layers.layers[0], space.initial) : layers.layers[depth];
    onRoute.push(
      sets.hold(depth === distance ? logic.and(layer, target) : space.predecessors(onRoute.at(-1)!, layer)),
    );
  }
  return onRoute.reverse();
}

/** Of several ways, it takes the earliest declared call, the smallest arguments and the quietest inputs. */
function movesAlong(space: StateSpace, onRoute: readonly Predicate[]): Move[] {
  const { logic, sets, encoding } = space;
  const inputFields = encoding.fieldsOf('input');
  const moves: Move[] = [];
  let here = FALSE;
  for (const wanted of onRoute) {
    sets.spend(EFFORT_PER_ROUND);
    logic.tidy([here]);
    const { call, states } =
      moves.length === 0 ? { call: undefined, states: wanted } : firstCall(space, here, wanted);
    const inputs = sets.choose(states, inputFields, favouriteInputs(encoding.model, moves.at(-1)?.inputs));
    here = logic.and(states, sets.having(inputFields, inputs));
    moves.push({ call, inputs });
  }
  return moves;
}

function firstCall(space: StateSpace, from: Predicate, to: Predicate): { call: Call; states: Predicate } {
  const { logic, sets } = space;
  for (const relation of new Set([...space.moves, ...space.calls])) {
    const outcomes = logic.and(space.after(relation, from), to);
    if (logic.isEmpty(outcomes)) continue;
    const args = chooseArguments(space, relation, outcomes, from);
    const states = logic.cofactor(outcomes, sets.having(relation.parameters, args));
    return { call: { action: relation.action, args }, states };
  }
  throw new Error('A state on the route has no successor on it.');
}
