import { OPPOSITES } from '../model/expr.ts';
import { type Suite, SUITE_FORMAT } from './suite.ts';

/** Gives the path from a value to the first part of it that is not as it should be. */
type Shape = (value: unknown) => string | undefined;

const OPERAND_COUNTS = new Map<unknown, number>([
  ['!', 1],
  ['?:', 3],
  ...[...Object.keys(OPPOSITES), '+', '-', '*', '/', '%', 'min', 'max'].map((op) => [op, 2] as const),
]);

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function such(test: (value: unknown) => boolean): Shape {
  return (value) => (test(value) ? undefined : '');
}

function optional(shape: Shape): Shape {
  return (value) => (value === undefined ? undefined : shape(value));
}

function firstAmiss(parts: [label: string, value: unknown, shape: Shape][]): string | undefined {
  for (const [label, value, shape] of parts) {
    const path = shape(value);
    if (path !== undefined) return label + path;
  }
  return undefined;
}

function listOf(shape: Shape, least = 0): Shape {
  return (value) =>
    Array.isArray(value) && value.length >= least
      ? firstAmiss(value.map((each, i) => [`[${i}]`, each, shape]))
      : '';
}

function byName(shape: Shape): Shape {
  return (value) =>
    isObject(value) ? firstAmiss(Object.entries(value).map(([key, each]) => [`.${key}`, each, shape])) : '';
}

function fields(shapes: Record<string, Shape>): Shape {
  return (value) =>
    isObject(value)
      ? firstAmiss(Object.entries(shapes).map(([key, shape]) => [`.${key}`, value[key], shape]))
      : '';
}

const TEXT = such((value) => typeof value === 'string');
const NUMBER = optional(such(Number.isFinite));
const VALUE = such((value) => ['string', 'number', 'boolean'].includes(typeof value));
const RANGE = fields({ min: NUMBER, max: NUMBER });
const READINGS = optional(
  byName((value) => (Array.isArray(value) ? listOf(VALUE) : isObject(value) ? RANGE : VALUE)(value)),
);

function condition(value: unknown): string | undefined {
  if (!isObject(value)) return '';
  const { kind, op, operands } = value;
  if (kind === 'value') {
    return typeof value.value === 'boolean' || Number.isSafeInteger(value.value) ? undefined : '';
  }
  if (kind === 'read') return fields({ name: TEXT })(value);
  if (kind === 'among') return fields({ name: TEXT, values: listOf(VALUE) })(value);
  const isWhole =
    op === '&&' || op === '||' || (Array.isArray(operands) && OPERAND_COUNTS.get(op) === operands.length);
  return kind === 'operator' && isWhole ? fields({ operands: listOf(condition) })(value) : '';
}

const STEP = fields({
  call: optional(fields({ name: TEXT, args: byName(VALUE) })),
  set: byName(VALUE),
  given: READINGS,
  expect: READINGS,
  when: READINGS,
  allowed: READINGS,
  seconds: NUMBER,
  deadline: NUMBER,
  conditions: optional(byName(condition)),
});

const SUITE = fields({
  goals: listOf(fields({ name: TEXT, kind: TEXT, status: TEXT })),
  tests: listOf(fields({ name: TEXT, covers: listOf(TEXT, 1), steps: listOf(STEP, 1) })),
});

/** A suite from its JSON, or why it is none. */
export function readSuite(text: string): Suite | string {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return `This is not JSON: ${(error as Error).message}.`;
  }
  if (!isObject(json) || json.generator !== 'telltale') return 'This is not a suite of Telltale’s.';
  if (json.format !== SUITE_FORMAT) return `This suite is not in format ${SUITE_FORMAT}.`;
  const path = SUITE(json);
  return path === undefined
    ? (json as unknown as Suite)
    : `In this suite, ${path.slice(1)} is missing or wrong.`;
}
