import type { Condition } from '../model/condition.ts';
import { countOf, listOf } from '../model/wording.ts';
import { describeCondition } from './dialect.ts';
import { type Expected, isBounds, type SuiteGoal, type SuiteStep, type Test } from './suite.ts';

// Suites in words, for the terminal and the page alike.

function describeExpected(expected: Expected): string {
  if (isBounds(expected)) return `${expected.min}..${expected.max}`;
  if (!Array.isArray(expected)) return String(expected);
  const isRun = expected.length > 2 && expected.every((value, i) => value === Number(expected[0]) + i);
  return isRun ? `${expected[0]}..${expected.at(-1)}` : listOf(expected.map(String), 'or');
}

export function describeValues(values: Record<string, Expected>): string {
  return Object.entries(values)
    .map(([name, expected]) => `${name} = ${describeExpected(expected)}`)
    .join(', ');
}

export function describeStimulus({ call }: SuiteStep): string {
  const args = Object.values(call?.args ?? {});
  return !call ? 'start' : args.length === 0 ? call.name : `${call.name}(${args.join(', ')})`;
}

/** What a step reads, sets and checks, leaving out whatever the step before had too. */
export function describeChanges(step: SuiteStep, before?: SuiteStep): string[] {
  const changed = (part: 'set' | 'expect' | 'state'): Record<string, Expected> =>
    Object.fromEntries(
      Object.entries(step[part] ?? {}).filter(
        ([name, now]) =>
          JSON.stringify(now) !== JSON.stringify(before?.[part]?.[name]) &&
          !(part === 'expect' && step.when && Object.hasOwn(step.when, name)),
      ),
    );
  const textOf = (condition?: Condition): string => (condition ? describeCondition(condition) : '');
  const { assume, need, forbid } = step.conditions ?? {};
  const parts = {
    given: describeValues(step.given ?? {}),
    assume: textOf(assume),
    set: describeValues(changed('set')),
    if: describeValues(step.when ?? {}),
    expect: describeValues(changed('expect')),
    check: step.check,
    need: textOf(need),
    never: textOf(forbid) === textOf(before?.conditions?.forbid) ? '' : textOf(forbid),
    state: describeValues(changed('state')),
  };
  const words = Object.entries(parts).flatMap(([verb, text]) => (text ? [`${verb} ${text}`] : []));
  return step.unsure ? ['may not be permitted', ...words] : words;
}

const UNREACHABLE: Partial<Record<SuiteGoal['kind'], string>> = {
  test: 'does not fit the model',
  hazard: 'cannot happen',
};

export function describeStatus(goal: SuiteGoal, tests: readonly Test[]): string {
  if (goal.status === 'undecided') return goal.status;
  if (goal.status === 'unreachable') return (!goal.vacuous && UNREACHABLE[goal.kind]) || goal.status;
  const host = tests.find((test) => test.covers[0] !== goal.name);
  if (host) return `${goal.certainty}, on the way to ${host.name}`;
  const calls = countOf(Math.max(...tests.map((test) => test.steps.length - 1)), 'call');
  const size = tests.length > 1 ? `${countOf(tests.length, 'branch', 'branches')} of up to ${calls}` : calls;
  return `${goal.kind === 'hazard' ? 'can happen: ' : ''}${goal.certainty}, ${size}`;
}

export const BETTER_NOT_EXCLUDED = 'A limit ended the search, so a better test may exist.';

export function testsByGoal(tests: readonly Test[]): Map<string, Test[]> {
  const byGoal = new Map<string, Test[]>();
  for (const test of tests) {
    for (const name of test.covers) byGoal.set(name, [...(byGoal.get(name) ?? []), test]);
  }
  return byGoal;
}
