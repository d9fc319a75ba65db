import { type Expr, fails } from '../../model/expr.ts';
import type { ScriptStep } from './script.ts';

/** All the runs of a model along one branch of a test. `Runs` stands for some of them, and undefined for none. */
export interface Player<Runs> {
  /** Without `from`, it is the first step. A call that the model does not enable changes nothing. */
  move(from: Runs | undefined, time: number): Runs | undefined;
  where(runs: Runs, condition: Expr, time: number): Runs | undefined;
  /** Whether each of the runs permits the call of the step at that time, which comes next. */
  permits(runs: Runs, time: number): boolean;
  /** Leaves out steps from `time` on that are known to pass. It gives the next to be played, and the runs before that. */
  skip?(runs: Runs, time: number): [runs: Runs, time: number];
}

/** What can come of a branch. Each but `passes` is the first time at which it can. */
export interface Outcomes {
  passes: boolean;
  fails?: number;
  /** No run has a next state. */
  isStuck?: number;
  /** No run shows what the test needs to go on. */
  strays?: number;
  /** The call may not be permitted. It is looked for only if that is asked. */
  isRefused?: number;
}

export function play<Runs>(
  player: Player<Runs>,
  steps: readonly ScriptStep[],
  asksPermission: boolean,
): Outcomes {
  const outcomes: Outcomes = { passes: false };
  let runs: Runs | undefined;
  for (let time = 0; time < steps.length; time++) {
    if (runs !== undefined && player.skip) [runs, time] = player.skip(runs, time);
    if (time === steps.length) break;
    const { call, given, check, need, isUnsure, isVentured } = steps[time];
    const narrowed = (some: Runs | undefined, condition?: Expr): Runs | undefined =>
      some !== undefined && condition ? player.where(some, condition, time) : some;
    if (asksPermission && call && !isVentured && !player.permits(runs!, time)) {
      return { ...outcomes, isRefused: time };
    }
    const arrived = narrowed(player.move(runs, time), given);
    if (arrived === undefined) return { ...outcomes, isStuck: time };
    const mayFailFirst = check && !isUnsure && outcomes.fails === undefined;
    if (mayFailFirst && narrowed(arrived, fails(check)) !== undefined) outcomes.fails = time;
    runs = narrowed(narrowed(arrived, check), need);
    if (runs === undefined) return { ...outcomes, strays: time };
  }
  return { ...outcomes, passes: true };
}
