import type { Unrolling } from '../../encoding/unrolling.ts';
import { causeOf, describeCall } from '../../model/queries.ts';
import { quoted, quotedTexts } from '../../model/wording.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import { type Answer, unreachable } from '../answer.ts';
import { type KeptTask, stagesOfKept } from './task.ts';

/** Extends the facts of a start along a kept test. If no run does what the test says, it answers where they part. */
export function followKept(solver: Unrolling, facts: Lit[], task: KeptTask): Answer | undefined {
  const { encoding } = solver;
  const isStillPossible = (...more: Lit[]): boolean => {
    facts.push(...more);
    return solver.isPossible(facts);
  };
  for (const [time, { call, inputs, required }] of stagesOfKept(task).entries()) {
    const place = { text: call ? `step ${time}` : 'the start', span: task.kept.steps[time].span };
    const mismatch = (detail: string, causes = [place]): Answer =>
      unreachable({ text: `The test parts from the model at ${place.text}: ${detail}.`, causes });

    if (call) {
      const name = quoted(describeCall(task.model, call));
      const permitted = solver.at(time - 1, encoding.call(call.action).permitted);
      if (!isStillPossible(...solver.calling(time - 1, call), permitted)) {
        return mismatch(`${name} is not permitted there`);
      }
      if (!isStillPossible(solver.stepsFrom(time - 1), solver.isStateAt(time))) {
        return mismatch(`${name} has no outcome`);
      }
    }
    if (!isStillPossible(...solver.having(time, encoding.fieldsOf('input'), inputs))) {
      return mismatch('the model rules those inputs out');
    }
    const conflict = solver.conflictAmong(facts, required, ({ expr }) =>
      solver.at(time, encoding.holds(expr)),
    );
    if (conflict) return mismatch(`the model does not allow ${quotedTexts(conflict)}`, conflict.map(causeOf));
    facts.push(solver.at(time, encoding.allHold(required)));
  }
  return undefined;
}
