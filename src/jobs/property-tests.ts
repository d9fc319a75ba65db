import { type Answer, type Certainty, type Monitor, undecided, unreachable } from '../engines/answer.ts';
import { type Solution, Solver } from '../engines/goals/solve.ts';
import { type Trial, trialsOf } from '../engines/scenarios/trial.ts';
import { type Diagnostic, type Explanation, warning } from '../model/diagnostic.ts';
import { boundOnHandles } from '../model/handle-supply.ts';
import type { Model } from '../model/model.ts';
import { listOf, quoted } from '../model/wording.ts';
import type { Poll } from '../solvers/limit.ts';
import { describeEnd } from '../suites/verdicts.ts';
import { describeWays } from '../suites/ways.ts';
import type { Answered, AnsweredWay } from './assemble.ts';
import { checkAlone, type Verdict } from './check.ts';
import type { Question } from './questions.ts';

const CERTAINTIES: Certainty[] = ['possible', 'adaptive', 'certain'];

/** Tests from properties: each is verified first, and only one that holds is tried in each way that its assumption has. */
export class PropertyTests {
  readonly warnings: Diagnostic[] = [];
  isTimedOut = false;
  solver?: Solver;
  /** Tries the assumptions of the ways that have no test. */
  private explainer?: Solver;
  private readonly model: Model;
  private readonly game: Model;
  private readonly verdicts = new Map<string, Verdict>();
  private readonly trials = new Map<string, Trial[] | Explanation>();

  /** `game` is the model as a tester plays it. */
  constructor(model: Model, game: Model) {
    this.model = model;
    this.game = game;
  }

  verify(names: readonly string[], poll: Poll): void {
    const { model } = this;
    const { verdicts, warnings, deadlock, isTimedOut } = checkAlone({ model, properties: names }, poll);
    for (const verdict of verdicts) this.verdicts.set(verdict.name, verdict);
    this.warnings.push(...warnings, ...warningsOnHandles(model, verdicts));
    if (model.allowsDeadlock && typeof deadlock === 'object') {
      const message = `${describeEnd(model)} Checking the properties shows the way there.`;
      this.warnings.push(warning('deadlock', model.actions[0].span, message));
    }
    this.isTimedOut = isTimedOut;
  }

  search(monitor: Monitor): void {
    for (const property of this.model.properties) {
      const verdict = this.verdicts.get(property.name);
      if (verdict?.verdict === 'holds') this.trials.set(property.name, trialsOf(this.game, property));
    }
    const all = [...this.trials.values()].flatMap((trials) => ('text' in trials ? [] : trials));
    const solver = new Solver(
      undefined,
      all.flatMap(({ tasks }) => tasks),
      monitor,
    );
    this.solver = solver;
    solver.run();
    const assumptions = all.filter((trial) => this.hasNoTest(trial)).map(({ assumption }) => assumption);
    this.explainer = new Solver(undefined, assumptions, monitor);
    this.explainer.run();
    this.isTimedOut ||= solver.isTimedOut || this.explainer.isTimedOut;
  }

  answerTo(question: Question): Answered {
    const verdict = this.verdicts.get(question.name);
    const trials = this.trials.get(question.name);
    if (!trials) return { question, verdict, answer: answerWithoutProof(verdict), traces: [] };
    if ('text' in trials) return { question, verdict, answer: unreachable(trials), traces: [] };
    const labels = describeWays(
      this.game,
      trials.map(({ way }) => way),
    );
    const ways = trials.map((trial, i) => ({
      ...this.bestOf(trial),
      ...(this.hasNoTest(trial) && { answer: this.whyNone([trial], ' in this way') }),
      label: trials.length > 1 ? labels[i] : undefined,
    }));
    return { question, verdict, ways, answer: summaryOf(ways) ?? this.whyNone(trials), traces: [] };
  }

  private hasNoTest(trial: Trial): boolean {
    return this.bestOf(trial).answer.status === 'unreachable';
  }

  private whyNone(trials: readonly Trial[], how = ''): Answer {
    const isIdle = trials.every(
      ({ assumption }) => this.explainer?.solutionTo(assumption).answer.status === 'unreachable',
    );
    const hasFairness = this.model.properties.some(({ kind }) => kind === 'fair');
    const text = isIdle
      ? `No run makes the assumption true${how}.`
      : `Any run that makes the assumption true${how} ends${hasFairness ? ', or is unfair,' : ''} before a test could see the expectation.`;
    return unreachable({ text, causes: [] });
  }

  private bestOf({ tasks }: Trial): AnsweredWay {
    const solutions = tasks.map((task) => ({ task, ...this.solver!.solutionTo(task) }));
    const rankOf = ({ answer }: Solution): number =>
      answer.status !== 'covered' ? 0 : answer.certainty === 'possible' ? 1 : 2;
    const [first, last] = [solutions[0], solutions.at(-1)!];
    return rankOf(first) > 0 && rankOf(first) >= rankOf(last) ? first : last;
  }
}

/** A test has no place for the reason of the verdict that it rests on. */
function warningsOnHandles(model: Model, verdicts: readonly Verdict[]): Diagnostic[] {
  const bound = boundOnHandles(model);
  const decided = verdicts.flatMap(({ name, verdict }) =>
    verdict === 'holds' || verdict === 'fails' ? `${quoted(name)} ${verdict}` : [],
  );
  if (!bound || decided.length === 0) return [];
  return [warning('handle-bound', bound.causes[0].span, `${listOf(decided)}. ${bound.text}`)];
}

function answerWithoutProof(verdict?: Verdict): Answer {
  if (verdict?.verdict === 'fails') {
    return unreachable({
      text: 'Correct the model or the property first: a test would ask for what the model does not do.',
      causes: [],
    });
  }
  if (verdict?.verdict === 'vacuous') {
    return { status: 'unreachable', reason: verdict.reason!, vacuous: true };
  }
  return undecided(
    `It is not verified. ${verdict?.reason?.text ?? 'The search has not ended.'}`,
    verdict?.reason?.causes,
  );
}

/** It is as good as its worst way. One that cannot happen does not count, and there is no answer if none can. */
function summaryOf(ways: readonly AnsweredWay[]): Answer | undefined {
  const answers = ways.map(({ answer }) => answer);
  const covered = answers.filter((answer) => answer.status === 'covered');
  const open = answers.find(({ status }) => status === 'undecided');
  const [worst] = covered.sort((a, b) => CERTAINTIES.indexOf(a.certainty) - CERTAINTIES.indexOf(b.certainty));
  return open ?? worst;
}
