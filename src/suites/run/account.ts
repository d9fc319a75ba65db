import type { Value } from '../../model/types.ts';
import { type Expected, isBounds, type SuiteStep, type Test } from '../suite.ts';
import type { Finding, Outcome } from './outcome.ts';
import type { Account } from './result.ts';

type Readings = Outcome['readings'];

/** Puts a finding among the steps of the branch that the run has taken. */
export function accountOf(branches: readonly Test[], finding: Finding, readings: Readings): Account {
  const { steps, sampling } = branches.find((test) => wasTaken(test, readings)) ?? branches[0];
  // With quantities, a script goes by the tester's moves, and the states between them are one stretch.
  const starts = [...steps.keys()].filter((i) => !sampling || isTestersMove(steps[i]));
  const actuals = new Map(readings.map((actual, move) => [starts[move], actual]));
  const end = starts[Math.min(readings.length, starts.length) - 1];
  return { finding, steps: steps.slice(0, end + 1).map((step, i) => ({ ...step, actual: actuals.get(i) })) };
}

function isTestersMove({ cause }: SuiteStep): boolean {
  return cause === 'start' || cause === 'call' || cause === 'inputs';
}

/** In the last step, the outputs may be those of no branch. */
function wasTaken({ steps }: Test, readings: Readings): boolean {
  if (steps.length < readings.length) return false;
  return readings.every((actual, i) => {
    const { call, given, when } = steps[i];
    const needed = Object.entries({ ...given, ...(i < readings.length - 1 && when) });
    return needed.every(([name, expected]) => {
      const value = actual[`${call?.name}.${name}`] ?? actual[name];
      return value === undefined || isAsExpected(value, expected);
    });
  });
}

function isAsExpected(value: unknown, expected: Expected): boolean {
  if (!isBounds(expected)) return [expected].flat().includes(value as Value);
  return (expected.min ?? -Infinity) <= Number(value) && Number(value) <= (expected.max ?? Infinity);
}
