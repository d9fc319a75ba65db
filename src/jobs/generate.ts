import { lower } from '../encoding/lower.ts';
import { monotoneHints } from '../encoding/qualitative/monotone.ts';
import { Solver } from '../engines/goals/solve.ts';
import type { Task } from '../engines/goals/task.ts';
import { playable } from '../engines/scenarios/playable.ts';
import { causeGraphOf, isGraph } from '../model/cause-graph.ts';
import type { Model } from '../model/model.ts';
import { usualLayout } from '../suites/criteria.ts';
import { type Answered, assemble, type GenerateResult, type Presentation } from './assemble.ts';
import { clock, type Progress } from './control.ts';
import { coverAims } from './cover-aims.ts';
import { type TabledResult, withDecisionTable } from './cover-causes.ts';
import { HazardCoverage } from './cover-hazards.ts';
import { PropertyTests } from './property-tests.ts';
import {
  declaredNames,
  hazardsToCover,
  obstacleIn,
  type Question,
  questionsFor,
  type Selection,
} from './questions.ts';

export interface GenerateRequest extends Selection, Presentation {
  model: Model;
  timeoutSeconds?: number;
}

type ProgressListener = (progress: Progress, resultSoFar: () => GenerateResult) => void;

/** Tests for a model's goals and properties. It runs to the end without yielding, so a page calls it in a worker. */
export function generate(request: GenerateRequest, onProgress?: ProgressListener): TabledResult {
  const graph = request.cover === 'causes' ? causeGraphOf(request.model) : undefined;
  if (!graph || !isGraph(graph)) return answerQuestions(request, onProgress);

  const { model, goals = [] } = request;
  let progress: Progress = { goal: 'the decision table', depth: 0, answered: 0, total: 0 };
  const poll = clock(request.timeoutSeconds, () => onProgress?.(progress, () => declared));
  const asksMore = (goals === 'all' ? declaredNames(model) : goals).length > 0;
  const declared = asksMore ? answerQuestions(request, onProgress) : assemble(model, [], request);
  return withDecisionTable(declared, graph, request, poll, (answered, total) => {
    progress = { ...progress, answered, total };
  });
}

function answerQuestions(request: GenerateRequest, onProgress?: ProgressListener): GenerateResult {
  const model = playable(request.model);
  let depth = 0;
  let report = (): void => {};
  const poll = clock(request.timeoutSeconds, () => report());
  const monitor = { poll, reachDepth: (reached: number) => (depth = reached) };
  const lowered = lower(model);
  const questions = questionsFor(model, lowered, request, poll);
  const aimed = coverAims(questions, request.tests ?? usualLayout(model, request.cover), poll.share(3 / 4));
  const taskOf = (question: Question): Task | undefined => question.task ?? aimed.tasks.get(question);
  const tasks = questions.flatMap((question) => taskOf(question) ?? []);
  const solver = new Solver(model.allowsDeadlock || aimed.isDetermined ? undefined : lowered, tasks, monitor);
  const properties = new PropertyTests(request.model, model);

  function answerTo(question: Question): Answered {
    const { obstacle } = question;
    if (obstacle) return { question, answer: { status: 'undecided', reason: obstacle }, traces: [] };
    const task = taskOf(question);
    const searched = task && { question, task, ...solver.solutionTo(task) };
    if (searched && searched.answer.status !== 'undecided') return searched;
    return aimed.answers.get(question) ?? searched ?? properties.answerTo(question);
  }
  const resultSoFar = (): GenerateResult =>
    solver.flaw
      ? assemble(model, [], request)
      : assemble(model, questions.map(answerTo), request, aimed.tour);

  report = () => {
    const answered = questions.filter((question) => answerTo(question).answer.status !== 'undecided').length;
    const { current } = properties.solver ?? solver;
    const goal = current && ('goal' in current ? current.goal : current.kept).name;
    onProgress?.({ goal, depth, answered, total: questions.length }, resultSoFar);
  };
  if (!obstacleIn(model)) solver.run();
  const names = questions.flatMap(({ kind, name, obstacle }) =>
    kind === 'property' && !obstacle ? name : [],
  );
  if (names.length > 0 && !solver.flaw) {
    // A property that is too hard to verify must leave time for the tests of the others.
    properties.verify(names, poll.share(2 / 3));
    properties.search(monitor);
  }
  const result = resultSoFar();
  const warnings = [...solver.warnings, ...properties.warnings, ...monotoneHints(model), ...result.warnings];
  const isTimedOut = solver.isTimedOut || properties.isTimedOut;
  const declared = { ...result, warnings, flaw: solver.flaw, isTimedOut };

  const hazards = hazardsToCover(model, request).filter((name) =>
    questions.some((each) => each.name === name),
  );
  const coverage = new HazardCoverage(model, declared, hazards);
  report = () => onProgress?.({ ...coverage.progress, depth }, () => coverage.result());
  coverage.run(request, monitor);
  return coverage.result();
}
