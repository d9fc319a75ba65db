import { lower } from '../../encoding/lower.ts';
import type { TimedModel } from '../../encoding/timeline.ts';
import { type Expr, withoutPrimes } from '../../model/expr.ts';
import type { Call, Model } from '../../model/model.ts';
import { LimitReached } from '../../solvers/limit.ts';
import type { Predicate } from '../../solvers/logic.ts';
import type { Monitor } from '../answer.ts';
import { Board } from '../durations/board.ts';
import { underTest } from '../faults/rival.ts';
import { BUDGETS } from '../faults/teller.ts';
import { areSame } from './direct-player.ts';
import type { Player } from './play.ts';
import { looksBack, type ScriptStep } from './script.ts';
import { permissionFor } from './unrolled-player.ts';

/** Makes players for a model with durations, one after another. The runs are a set of settled states. */
export function timedPlayers(
  model: Model,
  monitor: Monitor,
): (steps: readonly ScriptStep[]) => Player<Predicate> {
  const board = new Board(
    lower(underTest(model)) as TimedModel,
    { ...BUDGETS.thorough, planEffort: 0 },
    monitor,
  );
  const { space, game } = board;
  const { logic, sets, encoding } = space;
  const { happenings } = game.timeline;
  const unlessEmpty = (states: Predicate): Predicate | undefined =>
    logic.isEmpty(states) ? undefined : states;

  function setOf(condition: Expr, kept: Predicate): Predicate {
    // Making a set has safe points.
    sets.hold(kept);
    return sets.of(encoding.holds(condition));
  }

  function after(from: Predicate, { call, happening, inputs }: ScriptStep, last: ScriptStep): Predicate {
    const environment: Call = { action: happenings.environment!, args: [] };
    let states = from;
    if (typeof happening === 'number') states = board.waiting(from, happening).at(-1)!.states;
    else if (call ?? happening) states = board.after(from, call ?? environment);
    return areSame(inputs, last.inputs)
      ? states
      : board.after(states, { action: happenings.change!, args: inputs });
  }

  return (steps) => {
    if (looksBack(steps)) {
      throw new LimitReached('effort', 'With durations, a test that compares two readings cannot be scored.');
    }
    board.arena.forgetLastTask();
    return {
      move(from, time) {
        monitor.poll();
        const start = { action: game.start.action, args: steps[0].inputs };
        return unlessEmpty(
          from === undefined ? board.after(space.initial, start) : after(from, steps[time], steps[time - 1]),
        );
      },
      where: (states, condition) => unlessEmpty(logic.and(states, setOf(withoutPrimes(condition), states))),
      permits: (states, time) =>
        logic.implies(states, setOf(permissionFor(model, steps[time].call!), states)),
    };
  };
}
