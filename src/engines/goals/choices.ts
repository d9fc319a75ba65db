import type { CallRelation, StateSpace } from '../../encoding/state-space.ts';
import { FALSE, not, type Predicate } from '../../solvers/logic.ts';
import type { Arrival } from './arena.ts';
import { chooseArguments } from './arguments.ts';
import type { Level } from './game.ts';
import { weakestForCall, weakestForInputs } from './weakest.ts';

/** One thing that the tester can do, and everything that may come of it. */
export interface Choice {
  /** Absent where the codes are inputs and not arguments. */
  action?: number;
  codes: number[];
  outcomes: Predicate;
  /** From where this choice is safe and leads only into the given set. */
  domain: (covered: Predicate) => Predicate;
}

/** Hands out one choice of each class that behaves alike, so that a wide argument is never enumerated. */
export interface Chooser {
  isEmpty: () => boolean;
  /** A new choice that can still win at this level, if there is one. */
  next: (level: Level) => Choice | undefined;
}

export function argumentChooser(
  space: StateSpace,
  call: CallRelation,
  belief: Predicate,
  offers: Predicate,
): Chooser {
  const { logic, sets } = space;
  const stored = space.variables('stored');
  let untried = not(logic.andExists(belief, not(call.sure), space.everyVariable));
  const results = logic.isEmpty(untried) ? FALSE : space.after(call, belief);

  function next(level: Level): Choice | undefined {
    const promising = sets.minus(untried, logic.andExists(results, not(level.stored), stored));
    if (logic.isEmpty(promising)) return undefined;
    const args = chooseArguments(space, call, promising, belief);
    const result = logic.cofactor(results, sets.having(call.parameters, args));
    // Arguments that may do all that these do, and perhaps more, are no better.
    untried = logic.compact(logic.and(untried, logic.andExists(result, not(results), stored)));

    const domain = (covered: Predicate): Predicate =>
      weakestForCall(space, offers, { action: call.action, args }, covered);
    return { action: call.action, codes: args, outcomes: logic.and(result, offers), domain };
  }
  return { next, isEmpty: () => logic.isEmpty(untried) };
}

/** `conditions` are those of the goal; inputs that differ in one of them are not alike. */
export function inputChooser(
  space: StateSpace,
  arrival: Arrival,
  belief: Predicate,
  conditions: readonly Predicate[],
  favourites: number[][],
): Chooser {
  const { logic, sets, encoding } = space;
  const fields = encoding.fieldsOf('input');
  const others = space.variables('stored', 'uncontrolled', 'derived');
  const results = logic.and(belief, arrival.states);
  let untried = not(logic.andExists(belief, arrival.refusals, others));

  function differingFrom(cube: Predicate): Predicate {
    const differences = (f: Predicate): Predicate =>
      logic.and(results, logic.xor(f, logic.cofactor(f, cube)));
    const inCalls = space.calls.map(({ pairs, sure, args, frame }) => {
      const inOutcomes = logic.exists(differences(pairs), frame.next);
      return logic.exists(logic.or(inOutcomes, differences(sure)), args);
    });
    const inStates = logic.xor(results, logic.cofactor(results, cube));
    return sets.union(
      [inStates, ...conditions.map(differences), ...inCalls].map((f) => logic.exists(f, others)),
    );
  }

  function next(level: Level): Choice | undefined {
    const promising = sets.minus(untried, logic.andExists(results, not(level.states), others));
    if (logic.isEmpty(promising)) return undefined;
    const codes = sets.choose(promising, fields, favourites);
    const cube = sets.having(fields, codes);
    untried = sets.minus(untried, cube);
    if (!logic.isEmpty(untried)) untried = logic.and(untried, differingFrom(cube));

    const domain = (covered: Predicate): Predicate => weakestForInputs(space, arrival, cube, covered);
    return { codes, outcomes: logic.and(results, cube), domain };
  }
  return { next, isEmpty: () => logic.isEmpty(untried) };
}
