import { lower } from '../../encoding/lower.ts';
import type { TimedModel } from '../../encoding/timeline.ts';
import { type Expr, variable } from '../../model/expr.ts';
import type { Goal, Model } from '../../model/model.ts';
import { LimitReached } from '../../solvers/limit.ts';
import type { Monitor, TestStep } from '../answer.ts';
import type { Solution } from '../goals/solve.ts';
import { goalTask } from '../goals/task.ts';
import { rampedInputsOf, segmentsOf } from '../qualitative/observations.ts';
import { tolerating } from './attempts.ts';
import type { Drive } from './drive.ts';
import { isRuledOutInEveryRun, solve } from './hazard.ts';
import { Script } from './script.ts';

/**
 * Drives a model with quantities by the jumps of a weakened one's run, each made on the same readings. Undefined if the
 * correct model never shows those, or is not sure to keep clear of the hazard's condition after the last.
 */
export function driveInRealTime(
  correct: Model,
  weakened: TimedModel,
  theirs: readonly TestStep[],
  monitor: Monitor,
): Drive | undefined {
  const { model: tolerant, refused } = tolerating(correct);
  const script = new Script(lower(tolerant) as TimedModel, weakened, theirs);
  const reach = (goals: Goal[], model = script.loose): Solution[] => {
    const solutions = solve(
      goals.map((goal) => goalTask(model, goal)),
      monitor,
    );
    const open = solutions.find(({ answer }) => answer.status === 'undecided');
    if (open) throw new LimitReached('effort', open.answer.reason!.text);
    return solutions;
  };
  const canHappen = (conditions: Expr[][]): boolean[] =>
    reach(conditions.map((each) => script.goalOf(each))).map(({ answer }) => answer.status === 'covered');

  const isProved = isRuledOutInEveryRun(correct);
  if (!isProved) {
    // A real ramp stops and starts on its way, which the script does not cover.
    if (rampedInputsOf(weakened.timeline).length > 0) return undefined;
    const [mayOccur] = canHappen([
      [script.hasJumped(), ...script.loose.goals[0].target.map(({ expr }) => expr)],
    ]);
    if (mayOccur) return undefined;
  }
  // The correct system may come to rest sooner than the weakened one comes to harm.
  for (let intervals = script.intervals; intervals >= 0; intervals--) {
    const [{ answer, traces }] = reach([script.wholeRun(intervals)], script.strict);
    if (answer.status !== 'covered') continue;
    const [steps] = answer.branches;
    if (!script.waitsAlike(steps)) continue;
    const refusals = canHappen(script.jumps.map((_, k) => [script.hasJumped(k + 1), variable(refused)]));
    const segments = segmentsOf(script.strict.timeline, steps);
    const segmentOf = segments.flatMap((segment, k) => segment.map(() => k));
    return {
      model: script.strict,
      steps,
      trace: traces[0],
      mayBeRefused: traces[0].map(({ call }, i) => call !== undefined && refusals[segmentOf[i] - 1]),
      isSafe: segmentOf.map((k) => isProved || k === segments.length - 1),
      patience: Math.ceil(Math.max(1, script.intervals) / Math.max(1, intervals)),
    };
  }
  return undefined;
}
