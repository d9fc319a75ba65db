import type { Answer } from '../engines/answer.ts';
import type { Solution } from '../engines/goals/solve.ts';
import type { TraceStep } from '../engines/replay.ts';
import { type Cause, type Diagnostic, type Span, warning } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { quoted } from '../model/wording.ts';
import { assertsSomething, concreteTest } from '../suites/concrete.ts';
import { forbiddenAlong } from '../suites/hazard.ts';
import { withoutBeginnings } from '../suites/merge.ts';
import { type Suite, SUITE_FORMAT, type SuiteGoal, type Test } from '../suites/suite.ts';
import type { Question } from './questions.ts';

export type { TraceStep };

export interface GenerateResult {
  suite: Suite;
  /** For each of the suite's goals: where it is declared, and what its reason points to. */
  places: { span: Span; causes: Cause[] }[];
  /** For each of the suite's tests: one run of the model that passes it. */
  traces: TraceStep[][];
  warnings: Diagnostic[];
  isTimedOut: boolean;
  /** An error in the model, with the steps that lead to it. The suite is then empty. */
  flaw?: { diagnostic: Diagnostic; trace: TraceStep[] };
}

export interface Answered extends Solution {
  question: Question;
}

export function assemble(model: Model, answered: readonly Answered[], withStates: boolean): GenerateResult {
  const everyTest = answered.flatMap((each) => testsOf(each, withStates));
  const tests = withoutBeginnings(
    everyTest,
    ({ question, isCertain }) => question.kind === 'transition' && isCertain,
  );
  const warnings = tests.flatMap(({ question: { name, span }, test, isTelling }) => {
    if (isTelling || (test.branch ?? 1) > 1) return [];
    const message = test.abstract
      ? `No output shows whether ${quoted(name)} occurs, so its test stays abstract and is not exported as code.`
      : `The test for ${quoted(name)} asserts nothing: no value of an output would fail it.`;
    return [warning(test.abstract ? 'abstract' : 'asserts-nothing', span, message)];
  });
  for (const { question, answer } of answered) {
    if (question.kind === 'test' && answer.status === 'unreachable') {
      warnings.push(warning('misfit', question.span, answer.reason.text));
    }
  }
  return {
    suite: {
      generator: 'telltale',
      format: SUITE_FORMAT,
      model: model.name,
      goals: answered.map(({ question, answer }) => suiteGoal(question, answer)),
      tests: tests.map(({ test }) => test),
    },
    places: answered.map(({ question, answer }) => ({
      span: question.span,
      causes: answer.reason?.causes ?? [],
    })),
    traces: tests.map(({ trace }) => trace),
    warnings,
    isTimedOut: false,
  };
}

interface BuiltTest {
  question: Question;
  test: Test;
  trace: TraceStep[];
  isCertain: boolean;
  isTelling: boolean;
}

function testsOf({ question, answer, traces }: Answered, withStates: boolean): BuiltTest[] {
  if (answer.status !== 'covered') return [];
  const { name, kind, task } = question;
  const { model } = task!;
  const { branches, certainty } = answer;
  const hazard = kind === 'hazard' && 'goal' in task! ? task : undefined;
  const tells = hazard !== undefined || branches.some((steps) => assertsSomething(model, steps));
  return branches.map((steps, i) => {
    const branch = branches.length > 1 ? i + 1 : undefined;
    const test = {
      name: branch ? `${name} #${branch}` : name,
      covers: [name],
      branch,
      ...concreteTest(model, steps, { forbidden: hazard && forbiddenAlong(hazard, steps), withStates }),
    };
    return {
      question,
      test,
      trace: traces[i],
      isCertain: certainty === 'certain',
      isTelling: tells && !test.abstract,
    };
  });
}

function suiteGoal({ name, kind, requirements }: Question, answer: Answer): SuiteGoal {
  const covered = answer.status === 'covered' ? answer : undefined;
  return {
    name,
    kind,
    status: answer.status,
    certainty: covered?.certainty,
    reason: answer.reason?.text,
    betterNotExcluded: covered?.betterNotExcluded || undefined,
    vacuous: (answer.status === 'unreachable' && answer.vacuous) || undefined,
    requirements: requirements.length > 0 ? requirements : undefined,
  };
}
