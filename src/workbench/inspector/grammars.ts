import { bareSourceOf } from '../../language/edits/clauses.ts';
import { sourceOf } from '../../language/edits/text.ts';
import type { Assignment, Expression, Node, ParsedFile } from '../../language/syntax/tree.ts';
import type { Option } from '../shell/fields.tsx';
import type { Grammar } from './rows.tsx';
import { plainestValue, type Subject, valueOptions } from './subjects.ts';

const EQUALITIES: Option[] = [
  ['==', 'is'],
  ['!=', 'is not'],
];

const ORDERINGS: Option[] = [
  ['<', 'is below'],
  ['<=', 'is at most'],
  ['>', 'is above'],
  ['>=', 'is at least'],
];

/** The operator that says the same with its operands swapped. */
function mirrored(op: string): string {
  return { '<': '>', '<=': '>=', '>': '<', '>=': '<=' }[op] ?? op;
}

/** Finds the operators that bind no tighter than a comparison. */
const LOOSE_OPERATOR = /[&|?<>=]|\bin\b/;

const STEPS: Option[] = [
  ['+', 'rises by'],
  ['-', 'falls by'],
];

function subjectAt(file: ParsedFile, node: Node, subjects: readonly Subject[]): Subject | undefined {
  const text = bareSourceOf(file, node);
  return subjects.find((subject) => subject.text === text);
}

function isNumber({ type }: Subject): boolean {
  return valueOptions(type) === undefined;
}

function usualValue({ type }: Subject): string {
  return type.kind === 'bool' ? 'true' : plainestValue(type);
}

export const CONDITION: Grammar<Expression> = {
  noun: 'a condition',
  valueLabel: 'Value',
  accepts: () => true,
  first: (subject) => ({ subject, verb: '==', value: usualValue(subject) }),
  verbs: (subject) => (subject.type.kind === 'bool' ? EQUALITIES : [...EQUALITIES, ...ORDERINGS]),

  read(file, item, subjects) {
    const isNegated = item.kind === 'unary' && item.op === '!';
    const flag = subjectAt(file, isNegated ? item.operand : item, subjects);
    if (flag?.type.kind === 'bool') return { subject: flag, verb: '==', value: String(!isNegated) };
    if (item.kind !== 'binary' || ![...EQUALITIES, ...ORDERINGS].some(([op]) => op === item.op)) {
      return undefined;
    }
    const [left, right] = [item.left, item.right].map((side) => subjectAt(file, side, subjects));
    if (left) return { subject: left, verb: item.op, value: bareSourceOf(file, item.right) };
    return (
      right && {
        subject: right,
        verb: mirrored(item.op),
        value: bareSourceOf(file, item.left),
        isMirrored: true,
      }
    );
  },

  write({ subject: { text }, verb, value, isMirrored }) {
    if (value === 'true' || value === 'false') {
      return (verb === '==') === (value === 'true') ? text : `!${text}`;
    }
    const operand = LOOSE_OPERATOR.test(value) ? `(${value})` : value;
    return isMirrored ? `${operand} ${mirrored(verb)} ${text}` : `${text} ${verb} ${operand}`;
  },
};

/** A condition on a value after the call, whichever side that is on. Its subjects come from `beforeAndAfter`. */
export const POST_CONDITION: Grammar<Expression> = {
  ...CONDITION,
  noun: 'a post-condition',
  accepts: (subject) => subject.isWritable,
  read: (file, item, subjects) => CONDITION.read(file, item, subjects.filter(POST_CONDITION.accepts)),
};

export const EFFECT: Grammar<Assignment> = {
  noun: 'an effect',
  valueLabel: 'New value',
  accepts: (subject) => subject.isWritable,
  first: (subject) => ({ subject, verb: ':=', value: usualValue(subject) }),
  verbs: (subject) => [[':=', 'becomes'], ...(isNumber(subject) ? STEPS : [])],

  read(file, { target, value }, subjects) {
    const subject = subjectAt(file, target, subjects);
    const isStep =
      value.kind === 'binary' &&
      STEPS.some(([op]) => op === value.op) &&
      subjectAt(file, value.left, subjects) === subject;
    if (isStep) return subject && { subject, verb: value.op, value: bareSourceOf(file, value.right) };
    return subject && { subject, verb: ':=', value: sourceOf(file, value) };
  },

  write({ subject: { text }, verb, value }) {
    if (verb === ':=') return `${text} := ${value}`;
    const amount = value === '0' ? '1' : /^[\w.]*$/.test(value) ? value : `(${value})`;
    return `${text} := ${text} ${verb} ${amount}`;
  },
};
