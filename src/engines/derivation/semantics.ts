import { not, type Predicate } from '../../solvers/logic.ts';
import type { Arena, Arrival } from '../goals/arena.ts';
import type { GoalTask } from '../goals/task.ts';
import { weakestForCall, weakestForInputs } from '../goals/weakest.ts';
import { type Act, ACTS_PER_STEP } from './acts.ts';

/** What the acts of a test mean, forwards and backwards. Each is known by its position. All results are held. */
export class Semantics {
  readonly assumed: Predicate;
  readonly goal: Predicate;
  private readonly arena: Arena;

  constructor(arena: Arena, { goal, target }: GoalTask) {
    this.arena = arena;
    this.assumed = arena.where(goal.assuming);
    this.goal = arena.where(target);
  }

  arrivalAt(position: number): Arrival {
    return this.arena.arrival(position < ACTS_PER_STEP, this.assumed);
  }

  /** The strongest post-condition. */
  after(act: Act, position: number, known: Predicate): Predicate {
    const { space } = this.arena;
    const { logic, sets } = space;
    const { offers, states } = this.arrivalAt(position);
    const held = (set: Predicate): Predicate => sets.hold(logic.compact(set));
    switch (act.kind) {
      case 'start':
        return offers;
      case 'call':
        return held(logic.and(space.after(space.fixed(act.call), known), offers));
      case 'setting':
        return held(logic.and(logic.and(known, this.inputsOf(act)), states));
      case 'observation':
        return held(logic.and(known, this.seenIn(act)));
    }
  }

  /** The weakest pre-condition. */
  before(act: Act, position: number, wanted: Predicate): Predicate {
    const { space } = this.arena;
    const { logic, sets } = space;
    const arrival = this.arrivalAt(position);
    switch (act.kind) {
      case 'start':
        return wanted;
      case 'call':
        return sets.hold(weakestForCall(space, arrival.offers, act.call, wanted));
      case 'setting':
        return sets.hold(
          weakestForInputs(space, arrival, this.inputsOf(act), logic.and(wanted, this.assumed)),
        );
      case 'observation':
        return sets.hold(logic.or(not(this.seenIn(act)), wanted));
    }
  }

  /** This has safe points. */
  seenIn({ seen }: Pick<Act & { kind: 'observation' }, 'seen'>): Predicate {
    const { sets, encoding } = this.arena.space;
    return sets.of(encoding.holds(seen));
  }

  private inputsOf({ inputs }: Act & { kind: 'setting' }): Predicate {
    const { sets, encoding } = this.arena.space;
    return sets.having(encoding.fieldsOf('input'), inputs);
  }
}
