import { isTimed } from '../encoding/timeline.ts';
import type { Evidence, Verdict } from '../engines/checking/findings.ts';
import { eventsTriedBy, type Subject } from '../engines/coverage/aim.ts';
import type { Solution } from '../engines/goals/solve.ts';
import { type TraceStep, withOwnRules } from '../engines/replay.ts';
import { findWitness, type Witness } from '../engines/witness/witness.ts';
import { type Cause, type Diagnostic, type Span, warning } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { quoted } from '../model/wording.ts';
import { buildTest, type Built, type Material } from '../suites/build.ts';
import { assertsSomething } from '../suites/concrete.ts';
import { withoutBeginnings } from '../suites/merge.ts';
import type { Placement } from '../suites/numbers.ts';
import { Refined } from '../suites/refined.ts';
import { withRefusalsMarked } from '../suites/refusals.ts';
import { familyOf, type Suite, SUITE_FORMAT, type SuiteGoal, type Test } from '../suites/suite.ts';
import { runAsJson } from '../suites/verdicts.ts';
import type { Tour } from './cover-aims.ts';
import type { Question } from './questions.ts';

export type { TraceStep };

export interface GenerateResult {
  suite: Suite;
  /** For each of the suite's goals: where it is declared, what its reason points to, and what breaks it. */
  places: { span: Span; causes: Cause[]; counterexample?: Evidence; subject?: Subject }[];
  /** For each of the suite's tests: one run of the model that passes it, and numbers that behave so. */
  traces: TraceStep[][];
  witnesses: (Witness | undefined)[];
  warnings: Diagnostic[];
  isTimedOut: boolean;
  /** An error in the model, with the steps that lead to it. The suite is then empty. */
  flaw?: { diagnostic: Diagnostic; trace: TraceStep[] };
}

export interface Answered extends Solution {
  question: Question;
  task?: Material['task'];
  /** For a goal on a tour, which has no test of its own. */
  step?: number;
  /** For a property, which has its tests in its ways. */
  verdict?: Verdict;
  ways?: AnsweredWay[];
}

export interface AnsweredWay extends Solution {
  task: Material['task'];
  /** Absent where it is the only one. */
  label?: string;
}

export interface Presentation {
  /** Lists every variable in each step, in the model's own values. */
  abstract?: boolean;
  /** Where in an open interval an input is set. `boundary` gives a test for each end. */
  values?: 'middle' | 'boundary';
}

interface Entry extends Pick<Built, 'obstacle'> {
  question: Pick<Question, 'name' | 'span'>;
  test: Test;
  trace: TraceStep[];
  witness?: Witness;
  isMergeable: boolean;
  isTelling: boolean;
}

/** A partial result is put together again and again, and a search for a witness is too slow for that. */
const knownWitnesses = new WeakMap<TraceStep[], Witness | undefined>();

export function assemble(
  model: Model,
  all: readonly Answered[],
  presentation: Presentation,
  tour?: Tour,
): GenerateResult {
  const refined = new Refined(model);
  const answered = all.filter(({ question, answer }) => answer.status !== question.droppedIf);
  const entries = [
    ...withoutBeginnings(
      answered.flatMap((each) => (each.step === undefined ? entriesOf(each, refined, presentation) : [])),
      ({ isMergeable }) => isMergeable,
    ),
    ...(tour ? entriesOfTour(tour, answered, refined, presentation) : []),
  ];
  const misfits = answered.flatMap(({ question, answer }) =>
    question.kind === 'test' && answer.status === 'unreachable'
      ? [warning('misfit', question.span, answer.reason.text)]
      : [],
  );
  const warnings = [
    ...refined.warnings,
    ...(refined.problem ? [refined.problem.diagnostic] : []),
    ...entries.flatMap(warningsAbout),
    ...misfits,
  ];
  return {
    suite: {
      generator: 'telltale',
      format: SUITE_FORMAT,
      model: model.name,
      goals: answered.map((each) => suiteGoal(model, each)),
      tests: entries.map(({ test }) => test),
      tour: tour && {
        steps: tour.legs.reduce((sum, { steps }) => sum + steps.length, -1),
        shortest: tour.isShortest,
      },
    },
    places: answered.map(({ question, answer, verdict }) => ({
      span: question.span,
      causes: answer.reason?.causes ?? [],
      subject: question.aim?.subject,
      counterexample: verdict?.verdict === 'fails' ? verdict.evidence : undefined,
    })),
    traces: entries.map(({ trace }) => withOwnRules(model, trace)),
    witnesses: entries.map(({ witness }) => witness),
    warnings: [...new Map(warnings.map((each) => [`${each.span.start} ${each.message}`, each])).values()],
    isTimedOut: false,
  };
}

function warningsAbout({ question: { name, span }, obstacle, isTelling }: Entry): Diagnostic[] {
  if (obstacle === 'unobservable') {
    return [
      warning(
        'abstract',
        span,
        `The outputs do not show whether ${quoted(name)} occurs, or from when on it counts, so its test stays abstract and is not exported as code.`,
      ),
    ];
  }
  if (obstacle) return [obstacle];
  return isTelling
    ? []
    : [
        warning(
          'asserts-nothing',
          span,
          `The test for ${quoted(name)} asserts nothing: no value of an output would fail it.`,
        ),
      ];
}

function entriesOfTour(
  { model, legs }: Tour,
  answered: readonly Answered[],
  refined: Refined,
  { abstract = false }: Presentation,
): Entry[] {
  const { span } = answered.find(({ step }) => step !== undefined)!.question;
  const isTelling = legs.some(({ steps }) => assertsSomething(model, steps));
  return legs.map(({ steps, trace, met }, i) => {
    const name = legs.length > 1 ? `Tour ${i + 1}` : 'Tour';
    const { body, obstacle } = buildTest({
      task: { model },
      steps,
      trace,
      refined,
      placement: 'middle',
      wantsAbstract: abstract,
    });
    const test: Test = {
      name,
      covers: [...met.keys()],
      tour: true,
      ...withRefusalsMarked(body, model, trace),
    };
    return { question: { name: 'the tour', span }, test, trace, obstacle, isMergeable: false, isTelling };
  });
}

function entriesOf(answered: Answered, refined: Refined, presentation: Presentation): Entry[] {
  const { question, ways = [{ ...answered, task: answered.task ?? question.task! }] } = answered;
  return ways.flatMap((way) => entriesOfWay(question, way, refined, presentation));
}

function entriesOfWay(
  question: Question,
  { task, label, answer, traces }: AnsweredWay,
  refined: Refined,
  presentation: Presentation,
): Entry[] {
  if (answer.status !== 'covered') return [];
  const { branches, certainty, alternatives } = answer;
  const { kind } = question;
  const name = familyOf({ covers: [question.name], way: label });
  const { model } = task;
  const isTelling = kind === 'hazard' || branches.some((steps) => assertsSomething(model, steps));
  const placements: Placement[] = presentation.values === 'boundary' ? ['low', 'high'] : ['middle'];

  // A search describes one run, and in another the event that it tries may be refused earlier.
  const tried = 'goal' in task && question.aim ? eventsTriedBy(question.coverage!, question.aim) : [];

  const entries = branches.flatMap((steps, i) => {
    const trace = traces[i];
    if (isTimed(model) && !knownWitnesses.has(trace)) knownWitnesses.set(trace, findWitness(model, trace));
    const witness = knownWitnesses.get(trace);
    const about = alternatives
      ? { ...alternatives[i], witnessed: witness !== undefined }
      : { branch: branches.length > 1 ? i + 1 : undefined, certainty: label ? certainty : undefined };
    const built = placements.map((placement) =>
      buildTest({ task, steps, trace, refined, placement, wantsAbstract: presentation.abstract ?? false }),
    );
    const different =
      built.length > 1 && JSON.stringify(built[0]) === JSON.stringify(built[1]) ? built.slice(1) : built;
    const isMergeable = question.aim !== undefined && certainty === 'certain' && !alternatives;
    return different.map(({ body, obstacle }): Entry => ({
      question,
      test: {
        name,
        covers: [question.name],
        way: label,
        ...about,
        ...withRefusalsMarked(body, model, trace, tried),
      },
      trace,
      witness,
      obstacle,
      isMergeable,
      isTelling,
    }));
  });
  const rankOf = ({ test }: Entry): number => (test.accepted ? 0 : test.witnessed ? 1 : 2);
  entries.sort((a, b) => rankOf(a) - rankOf(b));
  return entries.map((entry, i) =>
    entries.length > 1 ? { ...entry, test: { ...entry.test, name: `${name} #${i + 1}` } } : entry,
  );
}

function suiteGoal(model: Model, { question, answer, verdict, step, ways = [] }: Answered): SuiteGoal {
  const { name, kind, requirements } = question;
  const covered = answer.status === 'covered' ? answer : undefined;
  return {
    name,
    kind,
    status: answer.status,
    certainty: covered?.certainty,
    reason: answer.reason?.text,
    betterNotExcluded: covered?.betterNotExcluded || undefined,
    vacuous: (answer.status === 'unreachable' && answer.vacuous) || undefined,
    invariant: answer.status === 'unreachable' ? answer.invariant : undefined,
    requirements: requirements.length > 0 ? requirements : undefined,
    step,
    verdict: verdict?.verdict,
    counterexample:
      verdict?.verdict === 'fails' && verdict.evidence ? runAsJson(model, verdict.evidence) : undefined,
    ways: ways.length > 1 ? ways.map(suiteWay) : undefined,
  };
}

function suiteWay({ label, answer }: AnsweredWay): NonNullable<SuiteGoal['ways']>[number] {
  const { status } = answer;
  const reason = answer.reason?.text;
  return { way: label!, status, certainty: status === 'covered' ? answer.certainty : undefined, reason };
}
