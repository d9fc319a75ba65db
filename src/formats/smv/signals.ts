import { LIMITS, pastLimit } from '../../language/limits.ts';
import type { Span } from '../../model/diagnostic.ts';
import { constant, type Expr, share, variable } from '../../model/expr.ts';
import type { Variable } from '../../model/model.ts';
import { BOOL, type ScalarType } from '../../model/types.ts';
import { bitsOf, calculation, selection, shiftedUp } from './build.ts';
import type { Section } from './syntax.ts';
import {
  asSymbolic,
  enumerated,
  type Member,
  type Scalar,
  type Symbolic,
  truth,
  type Whole,
  whole,
} from './values.ts';

export type SignalType =
  | { kind: 'boolean' }
  | { kind: 'range'; min: number; max: number }
  | { kind: 'enum'; members: Member[] }
  | { kind: 'word'; width: number; isSigned: boolean };

/** A variable of an SMV file. A word that is too wide for a number is several of the model's, the lowest bits first. */
export interface Signal {
  name: string;
  section: Section;
  type: SignalType;
  ids: number[];
}

const WIDEST_WHOLE = 48;
export const PART_WIDTH = 32;

function partsOf({
  width,
  isSigned,
}: SignalType & { kind: 'word' }): { low: number; width: number; isSigned: boolean }[] {
  if (width <= WIDEST_WHOLE) return [{ low: 0, width, isSigned }];
  return Array.from({ length: Math.ceil(width / PART_WIDTH) }, (_, i) => {
    const low = i * PART_WIDTH;
    return { low, width: Math.min(PART_WIDTH, width - low), isSigned: isSigned && low + PART_WIDTH >= width };
  });
}

function typesOf(type: SignalType): { suffix: string; type: ScalarType }[] {
  if (type.kind === 'boolean') return [{ suffix: '', type: BOOL }];
  if (type.kind === 'range') return [{ suffix: '', type }];
  if (type.kind === 'enum') {
    const refined = type.members.some((member) => typeof member === 'number') ? type.members : undefined;
    return [{ suffix: '', type: { kind: 'enum', values: type.members.map(String), refined } }];
  }
  return partsOf(type).map(({ low, width, isSigned }, _, all) => {
    const min = isSigned ? -(2 ** (width - 1)) : 0;
    return {
      suffix: all.length > 1 ? `[${low + width - 1}:${low}]` : '',
      type: { kind: 'range', min, max: min + 2 ** width - 1 },
    };
  });
}

export class Signals {
  readonly variables: Variable[] = [];
  readonly byName = new Map<string, Signal>();

  add(name: string, section: Section, type: SignalType, span: Span): Signal {
    const isInput = section === 'IVAR';
    const word = type.kind === 'word' ? { width: type.width, isSigned: type.isSigned } : undefined;
    const ids = typesOf(type).map((part) =>
      this.addVariable({
        name: name + part.suffix,
        type: part.type,
        span,
        role: isInput ? 'input' : 'output',
        stored: !isInput,
        isTransient: isInput,
        signal: { name, word },
      }),
    );
    this.byName.set(name, { name, section, type, ids });
    return this.byName.get(name)!;
  }

  /** A variable that settles a choice of the system in one step. */
  addOracle(beside: number, min: number, max: number): Expr {
    const { name, span } = this.variables[beside];
    const type = { kind: 'range', min, max } as const;
    return variable(
      this.addVariable({
        name: `choice ${this.variables.length} for ${name}`,
        type,
        span,
        role: 'bookkeeping',
        stored: false,
        isTransient: true,
        beside,
      }),
    );
  }

  private addVariable(slot: Omit<Variable, 'base' | 'indices'>): number {
    if (this.variables.length === 2 * LIMITS.variables) {
      throw pastLimit(slot.span, 2 * LIMITS.variables, 'variables and choices');
    }
    return this.variables.push({ ...slot, base: slot.name, indices: [], isRangeChecked: true }) - 1;
  }
}

export function valueOfSignal({ type, ids }: Signal, isNext: boolean): Scalar {
  const expr = variable(ids[0], isNext);
  if (type.kind === 'boolean') return truth(expr);
  if (type.kind === 'range') {
    return whole(type.min === type.max ? constant(type.min) : expr, type.min, type.max);
  }
  if (type.kind === 'word') {
    const parts = ids.map((id, i) => shiftedUp(variable(id, isNext), i * PART_WIDTH));
    return { ...type, expr: share(parts.reduce((low, high) => calculation('|', low, high))) };
  }
  const numbers = type.members.filter((member) => typeof member === 'number');
  if (numbers.length < type.members.length) return enumerated(expr, type.members);
  return whole(
    share(bitsOf(selection(expr, numbers.map(constant)), 32, true)),
    Math.min(...numbers),
    Math.max(...numbers),
  );
}

/** The code of each of a signal's variables for a value that fits it, in just the bits that the variable has. */
export function codesOf({ type }: Signal, value: Scalar): Expr[] {
  const inBits = (expr: Expr, min: number, max: number): Expr => {
    const width = Math.max(max, -min - 1).toString(2).length + Number(min < 0);
    return bitsOf(expr, width, min < 0);
  };
  if (type.kind === 'enum') {
    return [inBits(asSymbolic(value as Symbolic).codeIn(type.members), 0, type.members.length - 1)];
  }
  const { expr } = value as Whole;
  if (type.kind === 'word') {
    return partsOf(type).map(({ low, width, isSigned }) => bitsOf(expr, width, isSigned, low));
  }
  return [type.kind === 'range' ? inBits(expr, type.min, type.max) : bitsOf(expr, 1, false)];
}
