import { lower } from '../../encoding/lower.ts';
import type { Model, Property } from '../../model/model.ts';
import { unboundedIn } from '../../model/queries.ts';
import { quoted } from '../../model/wording.ts';
import type { Monitor } from '../answer.ts';
import type { Verdict } from '../checking/findings.ts';
import { Solver } from '../goals/solve.ts';
import { breachTask, evidenceOfBreach, invariantOf } from './breach.ts';

/** Over unbounded integers the search for tests decides invariants. Nothing decides the rest. */
export function checkUnbounded(
  model: Model,
  properties: readonly Property[],
  monitor: Monitor,
): { verdicts: Verdict[]; isTimedOut: boolean } {
  const lowered = model.timing === 'durations' ? lower(model) : model;
  const invariants = properties.map((property) =>
    invariantOf(model, lowered.properties[model.properties.indexOf(property)]),
  );
  const tasks = invariants.map((invariant) => invariant && breachTask(lowered, invariant));
  const solver = new Solver(
    undefined,
    tasks.flatMap((task) => task ?? []),
    monitor,
  );
  solver.run();

  const verdicts = properties.map(({ name, kind, span }, i): Verdict => {
    const named = { name, kind, span };
    const [task, invariant] = [tasks[i], invariants[i]];
    if (!task || !invariant) {
      const cause = unboundedIn(model)!;
      const text = `${cause.text}, and over those only invariants are checked.`;
      return { ...named, verdict: 'undecided', reason: { text, causes: [cause] } };
    }
    const { answer, traces } = solver.solutionTo(task);
    if (answer.status === 'covered') {
      // With durations it may break within the last chain of transitions, which is no step of the trace.
      const evidence =
        lowered === model ? evidenceOfBreach(model, invariant, traces[0]) : { steps: traces[0] };
      return { ...named, verdict: 'fails', evidence };
    }
    if (answer.status === 'undecided') return { ...named, verdict: 'undecided', reason: answer.reason };
    if (answer.vacuous) return { ...named, verdict: 'vacuous', reason: answer.reason };
    const proof =
      answer.invariant &&
      `It follows from ${quoted(answer.invariant)}, which holds at the start and which every call keeps.`;
    return { ...named, verdict: 'holds', reason: proof ? { text: proof, causes: [] } : undefined };
  });
  return { verdicts, isTimedOut: solver.isTimedOut };
}
