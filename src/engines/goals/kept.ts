import type { Unrolling } from '../../encoding/unrolling.ts';
import { causeOf, describeCall } from '../../model/queries.ts';
import { quoted, quotedTexts } from '../../model/wording.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import { type Answer, unreachable } from '../answer.ts';
import { type KeptTask, type Stage, stagesOfKept } from './task.ts';

/** Extends the facts of a start along a kept test. If no run does what the test says, it answers where they part. */
export function followKept(solver: Unrolling, facts: Lit[], task: KeptTask): Answer | undefined {
  const { encoding } = solver;
  const stages = stagesOfKept(task);
  const factsAt = (time: number): Lit[] => [
    ...demandsOf(solver, stages[time], time).flatMap((demand) => demand.facts),
    solver.at(time, encoding.allHold(stages[time].required)),
  ];
  const time = solver.firstImpossible(facts, stages.length, factsAt);
  for (let before = 0; before < (time ?? stages.length); before++) facts.push(...factsAt(before));
  if (time === undefined) return undefined;

  const { call, required } = stages[time];
  const place = { text: call ? `step ${time}` : 'the start', span: task.kept.steps[time].span };
  const mismatch = (detail: string, causes = [place]): Answer =>
    unreachable({ text: `The test parts from the model at ${place.text}: ${detail}.`, causes });
  for (const demand of demandsOf(solver, stages[time], time)) {
    facts.push(...demand.facts);
    if (!solver.isPossible(facts)) return mismatch(demand.otherwise);
  }
  const conflict = solver.conflictAmong(facts, required, ({ expr }) =>
    solver.at(time, encoding.holds(expr)),
  )!;
  return mismatch(`the model does not allow ${quotedTexts(conflict)}`, conflict.map(causeOf));
}

/** What a step needs before its expectations are looked at, in turn. */
function demandsOf(
  solver: Unrolling,
  { call, inputs }: Stage,
  time: number,
): { facts: Lit[]; otherwise: string }[] {
  const { encoding } = solver;
  const setting = {
    facts: solver.having(time, encoding.fieldsOf('input'), inputs),
    otherwise: 'the model rules those inputs out',
  };
  if (!call) return [setting];
  const name = quoted(describeCall(encoding.model, call));
  const permitted = solver.at(time - 1, encoding.call(call.action).permitted);
  return [
    { facts: [...solver.calling(time - 1, call), permitted], otherwise: `${name} is not permitted there` },
    { facts: [solver.stepsFrom(time - 1), solver.isStateAt(time)], otherwise: `${name} has no outcome` },
    setting,
  ];
}
