import { isHandle } from '../../model/queries.ts';
import { isBounds, type Range } from '../suite.ts';
import { block, javaTypeOf, writeValue } from './java-syntax.ts';
import type { JavaTerms } from './java-terms.ts';
import type { Requirement } from './statements.ts';

/** The checks that JUnit lacks. Each uses only those after it. */
const HELPERS: Record<string, [head: string, ...body: string[]]> = {
  assertBetween: [
    'void assertBetween(double min, double max, double actual)',
    'assertAtLeast(min, actual);',
    'assertAtMost(max, actual);',
  ],
  assertAtLeast: [
    'void assertAtLeast(double min, double actual)',
    'assertTrue(actual >= min, () -> "expected at least <" + min + "> but was <" + actual + ">");',
  ],
  assertAtMost: [
    'void assertAtMost(double max, double actual)',
    'assertTrue(actual <= max, () -> "expected at most <" + max + "> but was <" + actual + ">");',
  ],
  assertFinite: [
    'void assertFinite(double actual)',
    'assertTrue(Double.isFinite(actual), () -> "expected a number but was <" + actual + ">");',
  ],
  assertOneOf: [
    'void assertOneOf(Object actual, Object... values)',
    'assertTrue(isOneOf(actual, values), () -> "expected one of " + List.of(values) + " but was <" + actual + ">");',
  ],
  isOneOf: [
    'boolean isOneOf(Object actual, Object... values)',
    'return List.of(values).stream().anyMatch(value -> value instanceof Number a && actual instanceof Number b',
    '        ? a.doubleValue() == b.doubleValue()',
    '        : value.equals(actual));',
  ],
};

export const HELPER_NAMES = Object.keys(HELPERS);

/** The definitions of the helpers that the code calls. */
export function helpersFor(code: readonly string[]): string[][] {
  const definitions: string[][] = [];
  for (const [name, [head, ...body]] of Object.entries(HELPERS)) {
    const callsIt = (line: string): boolean => line.includes(`${name}(`);
    if (code.some(callsIt) || definitions.flat().some(callsIt)) {
      definitions.push(block(`private static ${head}`, body));
    }
  }
  return definitions;
}

export function writeCheck(subject: string, { variable, expected }: Requirement, terms: JavaTerms): string {
  if (isBounds(expected)) return writeBoundsCheck(subject, expected);
  const type = javaTypeOf(variable.type);
  const values = terms.values(variable, [expected].flat());
  if (Array.isArray(expected) || (type === 'Object' && !isHandle(variable.type))) {
    return `assertOneOf(${values ? `${subject}, ${values}` : subject});`;
  }
  if (type === 'boolean') return `${expected ? 'assertTrue' : 'assertFalse'}(${subject});`;
  // Without a delta, JUnit tells 0.0 from -0.0.
  return `assertEquals(${values}, ${subject}${type === 'double' ? ', 0.0' : ''});`;
}

function writeBoundsCheck(subject: string, { min, max }: Range): string {
  const args = [...[min, max].flatMap((end) => (end === undefined ? [] : writeValue(end))), subject].join(
    ', ',
  );
  if (min === undefined) return `${max === undefined ? 'assertFinite' : 'assertAtMost'}(${args});`;
  return `${max === undefined ? 'assertAtLeast' : 'assertBetween'}(${args});`;
}
