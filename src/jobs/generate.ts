import { Solver } from '../engines/goals/solve.ts';
import { type Diagnostic, warning } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { type Answered, assemble, type GenerateResult } from './assemble.ts';
import { clock, type Progress } from './control.ts';
import { obstacleIn, questionsFor, type Selection } from './questions.ts';

export interface GenerateRequest extends Selection {
  model: Model;
  /** Adds every variable's value to each step. */
  abstract?: boolean;
  timeoutSeconds?: number;
}

/** Tests for a model's goals. It runs to the end without yielding, so a page calls it in a worker. */
export function generate(
  request: GenerateRequest,
  onProgress?: (progress: Progress, resultSoFar: () => GenerateResult) => void,
): GenerateResult {
  const { model } = request;
  const questions = questionsFor(model, request);
  const asked = questions.filter((question) => question.task);
  let depth = 0;
  const poll = clock(request.timeoutSeconds, () => {
    const answered = solver.solutions.filter(({ answer }) => answer.status !== 'undecided').length;
    const goal = asked.find(({ task }) => task === solver.current)?.name;
    onProgress?.({ goal, depth, answered, total: asked.length }, resultSoFar);
  });
  const monitor = { poll, reachDepth: (reached: number) => (depth = reached) };
  const solver = new Solver(
    model,
    asked.map(({ task }) => task!),
    monitor,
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
    return assemble(model, solver.flaw ? [] : answered, request.abstract ?? false);
  }

  if (obstacleIn(model)) return resultSoFar();
  solver.run();
  const result = resultSoFar();
  const warnings = [...solver.warnings, ...unappliedRefinements(model), ...result.warnings];
  return { ...result, warnings, flaw: solver.flaw, isTimedOut: solver.isTimedOut };
}

function unappliedRefinements({ refinements }: Model): Diagnostic[] {
  return refinements.map(({ span }) =>
    warning('unsupported', span, '‘refine’ is not applied yet: tests use the values of the model.'),
  );
}
