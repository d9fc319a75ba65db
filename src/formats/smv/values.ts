import type { Span } from '../../model/diagnostic.ts';
import { ALWAYS, constant, type Expr, NEVER, share } from '../../model/expr.ts';
import type { Bounds } from '../../model/types.ts';
import { bitsOf, comparison, firstOf, selection } from './build.ts';
import type { Fault } from './faults.ts';

export type Member = string | number;

export interface Truth {
  kind: 'boolean';
  expr: Expr;
}

export interface Whole {
  kind: 'integer';
  expr: Expr;
  min: number;
  max: number;
}

export interface Word {
  kind: 'word';
  expr: Expr;
  width: number;
  isSigned: boolean;
}

/** One of some names, and perhaps numbers. It has no code of its own, because enums overlap. */
export interface Symbolic {
  kind: 'symbolic';
  /** The names that it can be. */
  members: readonly Member[];
  hasNumbers: boolean;
  /** Its position in a list, or -1. */
  codeIn: (list: readonly Member[]) => Expr;
}

export type Scalar = Truth | Whole | Word | Symbolic;

/** All the values from one number to another; all those of its parts; or those of the first part whose condition holds. */
export interface Choices {
  kind: 'set';
  /** A value of the type of its elements. */
  sample: Scalar;
  range?: Bounds & { span: Span };
  parts: Value[];
  conditions?: Expr[];
}

export interface Row {
  kind: 'array';
  low: number;
  high: number;
  at: (index: number) => Value;
}

export type Value = (Scalar | Choices | Row) & {
  fault?: Fault;
  /** Of the values that a symbolic one, a set or an array is made from. Using it takes that much stack. */
  depth?: number;
};

export const ABSENT = constant(-1);
const INT32 = { min: -(2 ** 31), max: 2 ** 31 - 1 };

export function truth(expr: Expr): Truth {
  return { kind: 'boolean', expr };
}

export const YES = truth(ALWAYS);
export const NO = truth(NEVER);

/** Integers wrap at 32 bits. */
export function whole(expr: Expr, min: number, max: number): Whole {
  if (min < INT32.min || max > INT32.max) return whole(bitsOf(expr, 32, true), INT32.min, INT32.max);
  return expr.kind === 'constant'
    ? { kind: 'integer', expr, min: expr.value, max: expr.value }
    : { kind: 'integer', expr, min, max };
}

export function wholeConstant(value: number): Whole {
  return whole(constant(value), value, value);
}

export function wrapped(expr: Expr, width: number, isSigned: boolean): Word {
  return { kind: 'word', expr: bitsOf(expr, width, isSigned), width, isSigned };
}

function remembered(codeIn: Symbolic['codeIn']): Symbolic['codeIn'] {
  const known = new Map<unknown, Expr>();
  return (list) => {
    const key = list.length === 1 ? list[0] : list;
    if (!known.has(key)) known.set(key, share(codeIn(list)));
    return known.get(key)!;
  };
}

export function symbol(name: string): Symbolic {
  return {
    kind: 'symbolic',
    members: [name],
    hasNumbers: false,
    codeIn: (list) => constant(list.indexOf(name)),
  };
}

/** `code` is a position among the members. */
export function enumerated(code: Expr, members: readonly Member[]): Symbolic {
  const codeIn: Symbolic['codeIn'] = (list) =>
    list.length === members.length && list.every((member, i) => member === members[i])
      ? code
      : selection(
          code,
          members.map((member) => constant(list.indexOf(member))),
        );
  return {
    kind: 'symbolic',
    members,
    hasNumbers: members.some((member) => typeof member === 'number'),
    codeIn: remembered(codeIn),
  };
}

export function asSymbolic(value: Whole | Symbolic): Symbolic {
  if (value.kind === 'symbolic') return value;
  const codeIn: Symbolic['codeIn'] = (list) => {
    const positions = [...list.keys()].filter((i) => typeof list[i] === 'number');
    const tests = positions.map((i) => comparison('==', value.expr, constant(list[i] as number)));
    return firstOf(tests, [...positions.map(constant), ABSENT]);
  };
  const count = Math.min(value.max - value.min + 1, MOST_LISTED_NUMBERS);
  const members = Array.from({ length: count }, (_, i) => value.min + i);
  return { kind: 'symbolic', members, hasNumbers: true, codeIn };
}

export const MOST_LISTED_NUMBERS = 1 << 16;

export function firstSymbolic(conditions: readonly Expr[], results: readonly Symbolic[]): Symbolic {
  const widest = results.reduce((a, b) => (b.members.length > a.members.length ? b : a)).members;
  const members = [...new Set([...widest, ...results.flatMap((result) => result.members)])];
  return {
    kind: 'symbolic',
    members: members.length === widest.length ? widest : members,
    hasNumbers: results.some(({ hasNumbers }) => hasNumbers),
    codeIn: remembered((list) =>
      firstOf(
        conditions,
        results.map((result) => result.codeIn(list)),
      ),
    ),
  };
}

export function describeKind(value: Value): string {
  if (value.kind === 'word') return `${value.isSigned ? 'a signed' : 'an unsigned'} word[${value.width}]`;
  return {
    boolean: 'a boolean',
    integer: 'an integer',
    symbolic: 'a symbolic constant',
    set: 'a set',
    array: 'an array',
  }[value.kind];
}
