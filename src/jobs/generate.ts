import { lower } from '../encoding/qualitative/lower.ts';
import { monotoneHints } from '../encoding/qualitative/monotone.ts';
import { Solver } from '../engines/goals/solve.ts';
import type { Model } from '../model/model.ts';
import { type Answered, assemble, type GenerateResult, type Presentation } from './assemble.ts';
import { clock, type Progress } from './control.ts';
import { obstacleIn, questionsFor, type Selection } from './questions.ts';

export interface GenerateRequest extends Selection, Presentation {
  model: Model;
  timeoutSeconds?: number;
}

/** Tests for a model's goals. It runs to the end without yielding, so a page calls it in a worker. */
export function generate(
  request: GenerateRequest,
  onProgress?: (progress: Progress, resultSoFar: () => GenerateResult) => void,
): GenerateResult {
  const { model } = request;
  let report = (): void => {};
  const poll = clock(request.timeoutSeconds, () => report());
  const lowered = lower(model);
  const questions = questionsFor(model, lowered, request, poll);
  const asked = questions.filter((question) => question.task);
  let depth = 0;
  const solver = new Solver(
    lowered,
    asked.map(({ task }) => task!),
    { poll, reachDepth: (reached) => (depth = reached) },
  );

  function resultSoFar(): GenerateResult {
    const solutions = new Map(asked.map((question, i) => [question, solver.solutions[i]]));
    const answered = questions.map((question): Answered => ({
      question,
      ...(solutions.get(question) ?? {
        answer: { status: 'undecided', reason: question.obstacle! },
        traces: [],
      }),
    }));
    return assemble(model, solver.flaw ? [] : answered, request);
  }

  report = () => {
    const answered = solver.solutions.filter(({ answer }) => answer.status !== 'undecided').length;
    const goal = asked.find(({ task }) => task === solver.current)?.name;
    onProgress?.({ goal, depth, answered, total: asked.length }, resultSoFar);
  };
  if (!obstacleIn(model)) solver.run();
  const result = resultSoFar();
  const warnings = [...solver.warnings, ...monotoneHints(model), ...result.warnings];
  return { ...result, warnings, flaw: solver.flaw, isTimedOut: solver.isTimedOut };
}
