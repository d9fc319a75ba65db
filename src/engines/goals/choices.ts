import type { CallRelation, StateSpace } from '../../encoding/state-space.ts';
import { type Bdd, FALSE, not } from '../../solvers/bdd/index.ts';
import type { Arrival } from './arena.ts';
import type { Level } from './game.ts';

/** One thing that the tester can do, and everything that may come of it. */
export interface Choice {
  /** Absent where the codes are inputs and not arguments. */
  action?: number;
  codes: number[];
  outcomes: Bdd;
  /** From where this choice is safe and leads only into the given set. */
  domain: (covered: Bdd) => Bdd;
}

/** Hands out one choice of each class that behaves alike, so that a wide argument is never enumerated. */
export interface Chooser {
  isEmpty: () => boolean;
  /** A new choice that can still win at this level, if there is one. */
  next: (level: Level) => Choice | undefined;
}

export function argumentChooser(space: StateSpace, call: CallRelation, belief: Bdd, offers: Bdd): Chooser {
  const { bdd, sets } = space;
  const stored = space.variables('stored');
  let untried = not(bdd.andExists(belief, not(call.sure), space.everyVariable));
  const results = untried === FALSE ? FALSE : space.after(call, belief);

  function next(level: Level): Choice | undefined {
    const promising = sets.minus(untried, bdd.andExists(results, not(level.stored), stored));
    if (promising === FALSE) return undefined;
    const args = sets.choose(promising, call.parameters);
    const result = bdd.cofactor(results, sets.having(call.parameters, args));
    // Arguments that may do all that these do, and perhaps more, are no better.
    untried = bdd.and(untried, bdd.andExists(result, not(results), stored));

    function domain(covered: Bdd): Bdd {
      const relation = space.fixed({ action: call.action, args });
      const uncovered = bdd.andExists(offers, not(covered), space.variables('uncontrolled'));
      return sets.minus(relation.sure, space.before(relation, uncovered));
    }
    return { action: call.action, codes: args, outcomes: bdd.and(result, offers), domain };
  }
  return { next, isEmpty: () => untried === FALSE };
}

/** `conditions` are those of the goal; inputs that differ in one of them are not alike. */
export function inputChooser(
  space: StateSpace,
  arrival: Arrival,
  belief: Bdd,
  conditions: readonly Bdd[],
  favourites: number[][],
): Chooser {
  const { bdd, sets, encoding } = space;
  const fields = encoding.fieldsOf('input');
  const others = space.variables('stored', 'uncontrolled', 'derived');
  const results = bdd.and(belief, arrival.states);
  let untried = not(bdd.andExists(belief, arrival.refusals, others));

  function differingFrom(cube: Bdd): Bdd {
    const differences = (f: Bdd): Bdd => bdd.and(results, bdd.xor(f, bdd.cofactor(f, cube)));
    const inCalls = space.calls.map(({ pairs, sure, args, frame }) => {
      const inOutcomes = bdd.exists(differences(pairs), frame.next);
      return bdd.exists(bdd.or(inOutcomes, differences(sure)), args);
    });
    const inStates = bdd.xor(results, bdd.cofactor(results, cube));
    return sets.union(
      [inStates, ...conditions.map(differences), ...inCalls].map((f) => bdd.exists(f, others)),
    );
  }

  function next(level: Level): Choice | undefined {
    const promising = sets.minus(untried, bdd.andExists(results, not(level.states), others));
    if (promising === FALSE) return undefined;
    const codes = sets.choose(promising, fields, favourites);
    const cube = sets.having(fields, codes);
    untried = sets.minus(untried, cube);
    if (untried !== FALSE) untried = bdd.and(untried, differingFrom(cube));

    function domain(covered: Bdd): Bdd {
      const uncovered = bdd.andExists(arrival.states, not(covered), space.variables('derived'));
      return not(bdd.cofactor(bdd.or(arrival.refusals, uncovered), cube));
    }
    return { codes, outcomes: bdd.and(results, cube), domain };
  }
  return { next, isEmpty: () => untried === FALSE };
}
