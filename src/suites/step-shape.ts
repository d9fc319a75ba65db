import {
  byName,
  fields,
  isObject,
  listOf,
  oneOf,
  optional,
  type Shape,
  such,
  TEXT,
} from '../formats/json/shapes.ts';
import { OPPOSITES } from '../model/expr.ts';
import { CAUSES } from './describe-trace.ts';

// A step as a stored suite or the result of a run must have it.

const OPERAND_COUNTS = new Map<unknown, number>([
  ['!', 1],
  ['?:', 3],
  ...[...Object.keys(OPPOSITES), '+', '-', '*', '/', '%', 'min', 'max'].map((op) => [op, 2] as const),
]);

export const FLAG = optional(oneOf(true, false));
export const AMOUNT = optional(such((value) => Number.isFinite(value) && Number(value) >= 0));

const NUMBER = such(Number.isFinite);
const VALUE = such((value) => ['string', 'number', 'boolean'].includes(typeof value));
const RANGE = fields({ min: optional(NUMBER), max: optional(NUMBER) });
const EXPECTED: Shape = (value) =>
  (Array.isArray(value) ? listOf(VALUE) : isObject(value) ? RANGE : VALUE)(value);
const READINGS = optional(byName(EXPECTED));

const CONDITION: Shape = (value) => {
  if (!isObject(value)) return [];
  const { kind, op, operands } = value;
  if (kind === 'value') {
    return typeof value.value === 'boolean' || Number.isSafeInteger(value.value) ? undefined : ['value'];
  }
  if (kind === 'read') return fields({ name: TEXT })(value);
  if (kind === 'among') return fields({ name: TEXT, values: listOf(VALUE) })(value);
  const isWhole =
    op === '&&' || op === '||' || (Array.isArray(operands) && OPERAND_COUNTS.get(op) === operands.length);
  return kind === 'operator' && isWhole ? fields({ operands: listOf(CONDITION) })(value) : [];
};

const DEADLINES = { deadline: AMOUNT, nextDeadline: AMOUNT };

export const STEP_FIELDS = {
  cause: optional(oneOf(...Object.keys(CAUSES))),
  call: optional(fields({ name: TEXT, args: byName(VALUE) })),
  refused: FLAG,
  capture: optional(byName(TEXT)),
  set: byName(VALUE),
  ramp: optional(byName(NUMBER)),
  given: READINGS,
  expect: READINGS,
  when: READINGS,
  allowed: READINGS,
  state: READINGS,
  links: optional(listOf(fields({ given: byName(EXPECTED), allowed: byName(EXPECTED) }))),
  seconds: AMOUNT,
  expires: AMOUNT,
  ...DEADLINES,
  parts: optional(listOf(fields({ outputs: listOf(TEXT), calls: listOf(TEXT), ...DEADLINES }))),
  check: optional(TEXT),
  conditions: optional(byName(CONDITION)),
};
