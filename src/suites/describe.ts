import type { Condition } from '../model/condition.ts';
import type { Model } from '../model/model.ts';
import { countOf, describeDuration, listOf, quoted, withCommas } from '../model/wording.ts';
import { isBarrierGoal } from './barriers.ts';
import { CAUSES } from './describe-trace.ts';
import { describeCondition } from './dialect.ts';
import {
  canFail,
  type Expected,
  isBounds,
  type Suite,
  type SuiteGoal,
  type SuiteStep,
  type Test,
} from './suite.ts';

// Suites in words, for the terminal and the page alike.

export function describeExpected(expected: Expected): string {
  if (isBounds(expected)) return `${expected.min ?? '-inf'}..${expected.max ?? 'inf'}`;
  if (!Array.isArray(expected)) return String(expected);
  const isRun = expected.length > 2 && expected.every((value, i) => value === Number(expected[0]) + i);
  return isRun ? `${expected[0]}..${expected.at(-1)}` : listOf(expected.map(String), 'or');
}

export function describeValues(values: Record<string, Expected>): string {
  return Object.entries(values)
    .map(([name, expected]) => `${name} = ${describeExpected(expected)}`)
    .join(', ');
}

export function describeStimulus({ call, cause = 'start' }: SuiteStep): string {
  const args = Object.values(call?.args ?? {});
  return !call ? CAUSES[cause] : args.length === 0 ? call.name : `${call.name}(${args.join(', ')})`;
}

function allowsEveryValue({ variables }: Model, name: string, expected: Expected): boolean {
  if (typeof expected !== 'object') return false;
  const type = variables.find((variable) => variable.name === name)?.type;
  return type !== undefined && type.kind !== 'quantity' && !canFail(expected, type);
}

/** What a step reads, sets and checks, leaving out whatever the step before had too, and checks that cannot fail. */
export function describeChanges(model: Model, step: SuiteStep, before?: SuiteStep): string[] {
  // With quantities, what a step waits for is what it expects.
  const waits = model.timing === 'real-time';
  const deciding = waits && step.expect ? {} : (step.when ?? {});
  const isResult = (name: string): boolean => model.variables.some(({ result }) => result?.name === name);
  const changed = (part: 'set' | 'expect' | 'state'): Record<string, Expected> =>
    Object.fromEntries(
      Object.entries(step[part] ?? {}).filter(
        ([name, now]) =>
          (isResult(name) || JSON.stringify(now) !== JSON.stringify(before?.[part]?.[name])) &&
          !(part === 'expect' && Object.hasOwn(deciding, name)),
      ),
    );
  const expected = Object.entries(changed('expect'));
  const free = new Set(
    expected.flatMap(([name, values]) => (allowsEveryValue(model, name, values) ? name : [])),
  );
  const textOf = (condition?: Condition): string => (condition ? describeCondition(condition) : '');
  const { assume, need, forbid } = step.conditions ?? {};
  const parts = {
    given: describeValues(step.given ?? {}),
    assume: textOf(assume),
    [step.ramp ? 'ramp to' : 'set']: describeValues(changed('set')),
    [waits ? 'wait for' : 'if']: describeValues(deciding),
    expect: describeValues(Object.fromEntries(expected.filter(([name]) => !free.has(name)))),
    // Otherwise the earlier value would seem to be expected still.
    'stop checking': [...free].filter((name) => before?.expect?.[name] !== undefined).join(', '),
    keep: Object.entries(step.capture ?? {})
      .map(([result, handle]) => `${result} as ${handle}`)
      .join(', '),
    check: step.check,
    need: textOf(need),
    never: textOf(forbid) === textOf(before?.conditions?.forbid) ? '' : textOf(forbid),
    state: describeValues(changed('state')),
    for: step.seconds === undefined ? '' : describeDuration(step.seconds),
  };
  const words = Object.entries(parts).flatMap(([verb, text]) => (text ? [`${verb} ${text}`] : []));
  if (step.stays) words.push('watch it stay so');
  if (step.refused) words.unshift('may be refused');
  const doubt = step.cause === 'time' ? 'a quantity may pass its last landmark' : 'may not be permitted';
  return step.unsure ? [doubt, ...words] : words;
}

const UNREACHABLE: Partial<Record<SuiteGoal['kind'], string>> = {
  test: 'does not fit the model',
  hazard: 'cannot happen',
  fault: 'no test reveals it',
};

const COVERED: Partial<Record<SuiteGoal['kind'], string>> = { hazard: 'can happen: ', property: 'holds: ' };

export function describeStatus(goal: SuiteGoal, tests: readonly Test[]): string {
  if (goal.status === 'undecided') return goal.status;
  if (goal.status === 'unreachable' && isBarrierGoal(goal)) return 'nothing to test';
  if (goal.status === 'unreachable' && goal.kind === 'property') {
    return `${goal.vacuous ? 'vacuous' : goal.verdict}, with no test`;
  }
  if (goal.status === 'unreachable') return (!goal.vacuous && UNREACHABLE[goal.kind]) || goal.status;
  if (goal.step !== undefined) return `${goal.certainty}, at step ${goal.step} of ${tests[0].name}`;
  const host = tests.find((test) => test.covers[0] !== goal.name);
  const quality = goal.discrimination ?? goal.certainty;
  if (host && isBarrierGoal(goal)) return `${quality}, by the test for ${host.covers[0]}`;
  if (host) {
    return `${quality}, ${goal.discrimination ? 'by the test for' : 'on the way to'} ${host.covers[0]}`;
  }
  return `${COVERED[goal.kind] ?? ''}${quality}, ${describeSize(goal, tests)}`;
}

function describeSize(goal: SuiteGoal, tests: readonly Test[]): string {
  const isTimed = tests[0].steps[0].cause !== undefined;
  const longest = Math.max(...tests.map((test) => test.steps.length));
  const several =
    tests[0].branch && !goal.ways
      ? countOf(tests.length, 'branch', 'branches')
      : countOf(tests.length, 'test');
  if (goal.discrimination && longest === 1) return tests.length > 1 ? several : 'one pattern';
  const length = isTimed ? countOf(longest, 'state') : countOf(longest - 1, 'call');
  return tests.length > 1 ? `${several} of up to ${length}` : length;
}

/** What there is to say of one test among several of a goal. */
export function describeStanding({ certainty, accepted, witnessed, abstract }: Test): string {
  const notes = [
    certainty,
    accepted && 'accepted',
    witnessed !== undefined && (witnessed ? 'with a numeric witness' : 'with no witness'),
    abstract && 'abstract',
  ];
  return notes.filter(Boolean).join(', ');
}

/** The ways of a property that have no test. */
export function describeMissingWays({ ways = [] }: SuiteGoal): string[] {
  return ways.flatMap(({ way, status, reason }) =>
    status === 'covered' ? [] : `No test for ${quoted(way)}. ${reason}`,
  );
}

/** How much of what a criterion asks is covered, and how long the tour is. */
export function describeCoverage({ goals: all, tests, tour }: Suite): string {
  // That a hazard cannot happen, or that a property fails, is no gap in the coverage.
  const goals = all.filter(({ kind }) => kind !== 'hazard' && kind !== 'property');
  const count = (status: SuiteGoal['status']): number =>
    goals.filter((goal) => goal.status === status).length;
  const others = (['unreachable', 'undecided'] as const)
    .filter(count)
    .map((status) => `, ${withCommas(count(status))} ${status}`);
  const covered = `${withCommas(count('covered'))} of ${countOf(goals.length, 'goal')} covered${others.join('')}.`;
  if (!tour) return covered;
  const rest = tests.filter((test) => !test.tour).length;
  const restarts = tests.filter((test) => test.tour).length - 1;
  const including = restarts > 0 ? `, counting ${countOf(restarts, 'restart')}` : '';
  const quality = tour.shortest ? 'None is shorter.' : 'A shorter one may exist.';
  return `${covered} The tour has ${countOf(tour.steps, 'step')}${including}. ${quality}${rest > 0 ? ` Other goals take ${countOf(rest, 'more test')}.` : ''}`;
}

export const NO_WITNESS =
  'Having no witness does not prove that a behaviour is spurious: sampling misses whatever needs a coincidence.';

export const BETTER_NOT_EXCLUDED = 'A limit ended the search, so a better test may exist.';

export function testsByGoal(tests: readonly Test[]): Map<string, Test[]> {
  const byGoal = new Map<string, Test[]>();
  for (const test of tests) {
    for (const name of test.covers) byGoal.set(name, [...(byGoal.get(name) ?? []), test]);
  }
  return byGoal;
}
