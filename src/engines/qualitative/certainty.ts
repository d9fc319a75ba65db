import type { Relation } from '../../encoding/state-space.ts';
import type { Step } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { type Predicate, FALSE } from '../../solvers/logic.ts';
import type { Dynamics } from './dynamics.ts';
import { observablesOf, rampsIn, segmentsOf } from './observations.ts';
import type { Ground } from './paths.ts';

/** A goal as sets of states. */
export interface Aim {
  /** The first states, with the environment keeping to the assumption. */
  start: Predicate;
  /** What can be reached while the assumption holds. */
  playable: Predicate;
  /** Where the system, and not the tester or the environment, has broken the assumption. */
  lost: Predicate;
  goal: Predicate;
}

/**
 * The fewest jumps with which a tester who sees everything can force the goal, where that can be done, and
 * the first states from which. No test that is certain has fewer.
 */
export function forcing(
  dynamics: Dynamics,
  { start, playable, lost, goal }: Aim,
): { jumps: number; ground: Ground; start: Predicate } | undefined {
  const { logic, sets, encoding } = dynamics.space;
  const others = sets.variablesOf(encoding.layout.current.filter((_, id) => !dynamics.inputs.includes(id)));
  const wins: Predicate[] = [];
  for (let target = goal; ;) {
    const win = sets.minus(playable, dynamics.avoiding(target, playable, lost));
    if (win === wins.at(-1)) return undefined;
    wins.push(win);
    const sureStart = sets.minus(start, logic.exists(sets.minus(start, win), others));
    const ground: Ground = {
      states: (jumps) => wins[jumps],
      allows: (jump, jumps) => dynamics.surelyInto(jump, wins[jumps - 1]),
    };
    if (sureStart !== FALSE) return { jumps: wins.length - 1, ground, start: sureStart };
    target = sets.union([
      goal,
      ...dynamics.jumps.map((jump) => logic.andExists(dynamics.surelyInto(jump, win), playable, jump.args)),
    ]);
  }
}

/**
 * A test is certain if every run reaches the goal when the tester makes this run's jumps on seeing what this run
 * shows. If it is not, this is the number of its first states that are enough to spoil it.
 */
export function doubtfulStart(
  dynamics: Dynamics,
  { start, playable, lost, goal }: Aim,
  steps: readonly Step[],
): number | undefined {
  const { space, timeline } = dynamics;
  const { logic, sets } = space;
  const mustMeet = (from: Predicate, target: Predicate, last: Step): boolean =>
    logic.implies(from, playable) &&
    !logic.intersects(from, dynamics.avoiding(target, playable, lost, stopsOfRamps(dynamics, last)));
  const onward = (states: Predicate): Predicate => logic.and(dynamics.after(states), playable);
  const observables = observablesOf(timeline);
  const segments = segmentsOf(timeline, steps);

  let runs = logic.and(start, dynamics.like(steps[0], dynamics.inputs));
  for (const segment of segments.slice(0, -1)) {
    let sight = FALSE;
    for (const i of segment) {
      const isLast = i === segment.at(-1);
      const seen = dynamics.like(steps[i], observables);
      if (seen === sight && !isLast) continue;
      sight = isLast ? logic.and(seen, dynamics.mayJump) : seen;
      if (!mustMeet(runs, sight, steps[segment.at(-1)!])) return i + 2;
      runs = logic.and(
        dynamics.closure(runs, (states) => onward(sets.minus(states, sight))),
        sight,
      );
    }
    // The tester cannot tell how long things have looked so.
    runs = dynamics.closure(runs, onward, sight);
    const landing = segment.at(-1)! + 1;
    const jump = space.fixed(steps[landing].call!);
    if (!logic.implies(runs, jump.sure)) return landing + 1;
    runs = dynamics.after(runs, [jump]);
    if (logic.intersects(runs, lost)) return landing + 1;
    runs = logic.and(runs, playable);
  }
  return mustMeet(runs, goal, steps.at(-1)!) ? undefined : steps.length;
}

/** A real ramp ends somewhere in the interval that the test takes it to, whether or not all has happened by then. */
function stopsOfRamps(dynamics: Dynamics, last: Step): Relation[] {
  const { space, timeline } = dynamics;
  const ramps = rampsIn(timeline, last).map(({ id }) => id);
  if (ramps.length === 0) return [];
  const args = idsWithRole(timeline.source, 'input').map((id) =>
    timeline.quantities.some((each) => each.id === id) ? 0 : last.state[id],
  );
  const stop = space.fixed({ action: timeline.happenings.change!, args });
  const hasArrived = space.sets.having(
    dynamics.fieldsOf(ramps),
    ramps.map((id) => last.state[id]),
  );
  return [{ ...stop, pairs: space.logic.and(stop.pairs, hasArrived) }];
}
