import type { StateSpace } from '../../encoding/state-space.ts';
import { type Predicate, not } from '../../solvers/logic.ts';
import type { Arrival } from './arena.ts';
import { EFFORT_PER_ROUND } from './layers.ts';

/** Where the goal can be forced within some number of calls, at each point of a step. */
export interface Level {
  states: Predicate;
  /** Stored and uncontrolled values, before the inputs are set. */
  arrivals: Predicate;
  /** Stored values, before the environment moves. */
  stored: Predicate;
}

/** The game of a tester who sees everything. No real tester does better, so it bounds and guides their search. */
export class Game {
  private readonly space: StateSpace;
  private readonly arrival: Arrival;
  private readonly playable: Predicate;
  private readonly levels: Level[] = [];
  private isSolved = false;

  /** A run must stay among the playable states. */
  constructor(space: StateSpace, arrival: Arrival, playable: Predicate, goal: Predicate) {
    this.space = space;
    this.arrival = arrival;
    this.playable = playable;
    this.addLevel(goal);
  }

  within(calls: number): Level {
    while (!this.isSolved && this.levels.length <= calls) this.extend();
    return this.levels[Math.min(calls, this.levels.length - 1)];
  }

  /** Whether more calls than these would win nowhere else. */
  isFinal(calls: number): boolean {
    return this.isSolved && calls >= this.levels.length - 1;
  }

  /** The fewest calls for a set that is known to be won within `most`. */
  distance(set: Predicate, point: keyof Level, most: number): number {
    let [low, high] = [0, Math.min(most, this.levels.length - 1)];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.space.logic.implies(set, this.levels[middle][point])) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private extend(): void {
    const { space } = this;
    const { logic, sets } = space;
    sets.spend(EFFORT_PER_ROUND);
    const { states, stored } = this.levels.at(-1)!;
    const candidates = sets.minus(this.playable, states);
    const won = space.moves.map((call) => {
      const safe = sets.minus(call.sure, space.before(call, not(stored)));
      return logic.andExists(safe, candidates, call.args);
    });
    const wider = logic.compact(sets.union([states, ...won]));
    this.isSolved = logic.areSame(wider, states);
    if (!this.isSolved) this.addLevel(wider);
  }

  private addLevel(states: Predicate): void {
    const { space, arrival } = this;
    const { logic, sets } = space;
    const mayLose = logic.andExists(arrival.states, not(states), space.variables('derived'));
    const arrivals = logic.andExists(not(arrival.refusals), not(mayLose), space.variables('input'));
    const stored = not(logic.andExists(arrival.offers, not(arrivals), space.variables('uncontrolled')));
    this.levels.push({ states: sets.hold(states), arrivals: sets.hold(arrivals), stored: sets.hold(stored) });
  }
}
