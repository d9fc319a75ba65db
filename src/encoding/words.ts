import type { Poll } from '../solvers/limit.ts';
import { type Circuit, HIGH, inputWire, invert, LOW, type Wire } from '../solvers/circuit/circuit.ts';
import type { Field } from './field.ts';
import type { Numbers } from './numbers.ts';
import { eliminate } from '../solvers/circuit/to-bdd.ts';

/** An integer in two's complement, lowest bit first. It is as wide as its bounds need, so it never wraps. */
export interface Word {
  bits: Wire[];
  min: bigint;
  max: bigint;
}

const least = (values: bigint[]): bigint => values.reduce((a, b) => (a < b ? a : b));
const greatest = (values: bigint[]): bigint => values.reduce((a, b) => (a > b ? a : b));

/** Counts the sign bit. */
export function widthFor(min: bigint, max: bigint): number {
  const magnitude = greatest([max, -min - 1n]);
  return magnitude <= 0n ? 1 : magnitude.toString(2).length + 1;
}

function constantWord(value: bigint): Word {
  const width = widthFor(value, value);
  const digits = BigInt.asUintN(width, value).toString(2);
  const bits: Wire[] = [];
  for (let i = 1; i <= width; i++) bits.push(digits.at(-i) === '1' ? HIGH : LOW);
  return { bits, min: value, max: value };
}

const ZERO = constantWord(0n);

function signOf({ bits }: Word): Wire {
  return bits[bits.length - 1];
}

function resized(word: Word, width: number): Wire[] {
  const bits = word.bits.slice(0, width);
  while (bits.length < width) bits.push(signOf(word));
  return bits;
}

/** A word known to lie within the bounds, from a way to compute it at any width. */
function bounded(min: bigint, max: bigint, compute: (width: number) => Wire[]): Word {
  if (min === max) return constantWord(min);
  const width = widthFor(min, max);
  return { bits: min >= 0n ? [...compute(width - 1), LOW] : compute(width), min, max };
}

function spanning(bits: Wire[]): Word {
  const limit = 1n << BigInt(bits.length - 1);
  return { bits, min: bits.at(-1) === LOW ? 0n : -limit, max: limit - 1n };
}

export class Arithmetic implements Numbers<Word> {
  private readonly circuit: Circuit;

  constructor(circuit: Circuit) {
    this.circuit = circuit;
  }

  constant(value: bigint): Word {
    return constantWord(value);
  }

  truth(wire: Wire): Word {
    return { bits: [wire, LOW], min: 0n, max: 1n };
  }

  isTrue({ bits }: Word): Wire {
    return bits[0];
  }

  valueOf(field: Field): Word {
    return { ...this.contentOf(field), min: BigInt(field.min), max: BigInt(field.max) };
  }

  contentOf({ inputs, min }: Field): Word {
    const bits = inputs.toReversed().map(inputWire);
    if (min >= 0) bits.push(LOW);
    const limit = 1n << BigInt(bits.length - 1);
    return { bits, min: min < 0 ? -limit : 0n, max: limit - 1n };
  }

  fits(field: Field): Wire {
    const word = this.contentOf(field);
    const isBelow = this.less(word, constantWord(BigInt(field.min)));
    const isAbove = this.less(constantWord(BigInt(field.max)), word);
    return invert(this.circuit.or(isBelow, isAbove));
  }

  forSome(fields: readonly Field[], wire: Wire, poll: Poll): Wire {
    return eliminate(
      this.circuit,
      wire,
      fields.flatMap(({ inputs }) => inputs),
      poll,
    );
  }

  slice(word: Word, low: number, width: number, isSigned: boolean): Word {
    const bits = resized(word, low + width).slice(low);
    const whole = spanning(isSigned ? bits : [...bits, LOW]);
    return low === 0 && whole.min <= word.min && word.max <= whole.max ? word : whole;
  }

  equal(a: Word, b: Word): Wire {
    if (a.max < b.min || b.max < a.min) return LOW;
    const width = Math.max(a.bits.length, b.bits.length);
    const others = resized(b, width);
    return this.circuit.all(resized(a, width).map((bit, i) => invert(this.circuit.xor(bit, others[i]))));
  }

  less(a: Word, b: Word): Wire {
    if (a.max < b.min) return HIGH;
    if (a.min >= b.max) return LOW;
    const width = Math.max(a.bits.length, b.bits.length);
    const others = resized(b, width);
    // The highest bit that differs decides; for the sign bit, the other way round.
    return resized(a, width).reduce(
      (below, bit, i) =>
        this.circuit.mux(this.circuit.xor(bit, others[i]), i === width - 1 ? bit : others[i], below),
      LOW,
    );
  }

  add(a: Word, b: Word): Word {
    return bounded(a.min + b.min, a.max + b.max, (width) =>
      this.sum(resized(a, width), resized(b, width), LOW),
    );
  }

  subtract(a: Word, b: Word): Word {
    return bounded(a.min - b.max, a.max - b.min, (width) =>
      this.sum(resized(a, width), resized(b, width).map(invert), HIGH),
    );
  }

  multiply(a: Word, b: Word): Word {
    if (a.min === a.max && b.min !== b.max) return this.multiply(b, a);
    if (b.min === b.max && b.min < 0n) return this.subtract(ZERO, this.multiply(a, constantWord(-b.min)));
    const corners = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max];
    return bounded(least(corners), greatest(corners), (width) => {
      const factor = resized(a, width);
      return resized(b, width).reduce(
        (product, bit, shift) => {
          const row = factor.map((_, i) => (i < shift ? LOW : this.circuit.and(factor[i - shift], bit)));
          return this.sum(product, row, LOW);
        },
        resized(ZERO, width),
      );
    });
  }

  divide(a: Word, b: Word): { quotient: Word; remainder: Word } {
    const dividend = this.magnitude(a);
    const divisor = this.magnitude(b);
    const largestRemainder = greatest([divisor.max - 1n, 0n]);
    const digits: Wire[] = [];
    let rest = ZERO;
    for (let i = dividend.bits.length - 2; i >= 0; i--) {
      const shifted = { bits: [dividend.bits[i], ...rest.bits], min: 0n, max: 2n * rest.max + 1n };
      digits[i] = invert(this.less(shifted, divisor));
      const reduced = this.choose(digits[i], this.subtract(shifted, divisor), shifted);
      rest = bounded(0n, least([shifted.max, largestRemainder]), (width) => resized(reduced, width));
    }
    const quotient = bounded(0n, dividend.max / greatest([divisor.min, 1n]), (width) =>
      digits.slice(0, width),
    );
    return {
      quotient: this.negatedIf(this.circuit.xor(signOf(a), signOf(b)), quotient),
      remainder: this.negatedIf(signOf(a), rest),
    };
  }

  bitwise(op: '&' | '|' | '^', a: Word, b: Word): Word {
    const gate = ({ '&': 'and', '|': 'or', '^': 'xor' } as const)[op];
    const width = Math.max(a.bits.length, b.bits.length);
    const others = resized(b, width);
    return spanning(resized(a, width).map((bit, i) => this.circuit[gate](bit, others[i])));
  }

  extreme(op: 'min' | 'max', a: Word, b: Word): Word {
    const pick = op === 'min' ? least : greatest;
    const chosen = this.choose(op === 'min' ? this.less(a, b) : this.less(b, a), a, b);
    return bounded(pick([a.min, b.min]), pick([a.max, b.max]), (width) => resized(chosen, width));
  }

  choose(condition: Wire, ifHigh: Word, ifLow: Word): Word {
    if (condition === HIGH || condition === LOW) return condition === HIGH ? ifHigh : ifLow;
    return bounded(least([ifHigh.min, ifLow.min]), greatest([ifHigh.max, ifLow.max]), (width) => {
      const others = resized(ifLow, width);
      return resized(ifHigh, width).map((bit, i) => this.circuit.mux(condition, bit, others[i]));
    });
  }

  private negatedIf(condition: Wire, word: Word): Word {
    return condition === LOW ? word : this.choose(condition, this.subtract(ZERO, word), word);
  }

  private magnitude(word: Word): Word {
    if (word.min >= 0n) return word;
    const positive = this.negatedIf(signOf(word), word);
    return bounded(greatest([-word.max, 0n]), greatest([word.max, -word.min]), (width) =>
      resized(positive, width),
    );
  }

  private sum(a: Wire[], b: Wire[], carryIn: Wire): Wire[] {
    let carry = carryIn;
    return a.map((bit, i) => {
      const differ = this.circuit.xor(bit, b[i]);
      const digit = this.circuit.xor(differ, carry);
      carry = this.circuit.mux(differ, carry, bit);
      return digit;
    });
  }
}
