import type { Poll } from '../solvers/limit.ts';
import type { Wire } from '../solvers/circuit/circuit.ts';
import type { Field } from './field.ts';

/** Exact integers, whose comparisons are wires of a circuit. A `Word` is a row of bits, or a term of Z3's. */
export interface Numbers<Word> {
  constant(value: bigint): Word;
  /** 1 where the wire is high, and 0 elsewhere. */
  truth(wire: Wire): Word;
  isTrue(truth: Word): Wire;

  /** Takes the field to be within its bounds. */
  valueOf(field: Field): Word;
  /** Whatever the field spells, within its bounds or not. */
  contentOf(field: Field): Word;
  fits(field: Field): Wire;
  /** High where some values of the fields make the wire high. */
  forSome(fields: readonly Field[], wire: Wire, poll: Poll): Wire;

  equal(a: Word, b: Word): Wire;
  less(a: Word, b: Word): Wire;
  add(a: Word, b: Word): Word;
  subtract(a: Word, b: Word): Word;
  multiply(a: Word, b: Word): Word;
  /** Truncates towards zero, as in C. The result means nothing where the divisor is zero. */
  divide(a: Word, b: Word): { quotient: Word; remainder: Word };
  extreme(op: 'min' | 'max', a: Word, b: Word): Word;
  choose(condition: Wire, ifHigh: Word, ifLow: Word): Word;
  bitwise(op: '&' | '|' | '^', a: Word, b: Word): Word;
  slice(word: Word, low: number, width: number, isSigned: boolean): Word;
}
