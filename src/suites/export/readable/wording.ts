import type { Slot } from '../../../model/model.ts';
import { isBounds, type Range } from '../../suite.ts';
import type { Contract } from '../contract.ts';
import { Names } from '../naming.ts';
import { indicesOf, keyLiteralOf, type Literal, literalOf } from '../shapes.ts';
import type { Invocation, Requirement } from '../statements.ts';
import { type Ramp, runOf } from './condensed.ts';

/** The words for values and inputs that the formats in plain language share. */
export class Wording {
  private readonly handles = new Names('camel', []);
  private readonly inputs: ReadonlyMap<string, Slot>;

  constructor({ inputs }: Contract) {
    this.inputs = new Map(inputs.map((slot) => [keyOf(slot.base, indicesOf(slot).map(keyLiteralOf)), slot]));
  }

  handle(name: string): string {
    return this.handles.of(name, name);
  }

  /** As JSON, with a handle in angle brackets. */
  literal(literal: Literal): string {
    if (typeof literal !== 'object') return JSON.stringify(literal);
    if (Array.isArray(literal)) return `[${this.list(literal)}]`;
    if ('handle' in literal) return `<${this.handle(literal.handle)}>`;
    const entries = literal.entries.map(
      ([key, value]) =>
        `${this.literal(typeof key === 'object' ? key : String(key))}: ${this.literal(value)}`,
    );
    return `{${entries.join(', ')}}`;
  }

  list(literals: readonly Literal[]): string {
    return literals.map((literal) => this.literal(literal)).join(', ');
  }

  /** What follows "is". */
  expected({ variable, expected }: Requirement): string {
    if (isBounds(expected)) return describeRange(expected);
    const run = runOf(expected);
    if (run) return `a whole number from ${run.min} to ${run.max}`;
    const values = [expected].flat().map((value) => literalOf(variable.type, value));
    if (values.length === 0) return 'impossible';
    return values.length === 1 ? this.list(values) : `one of ${this.list(values)}`;
  }

  /** The input that a setter is for, and the value. */
  setting({ method, args }: Invocation): { name: string; value: Literal } {
    return { name: this.inputOf({ method, args: args.slice(0, -1) }), value: args.at(-1)! };
  }

  /** Where each input of a ramp starts and ends. */
  courses({ setters, rows }: Ramp): { name: string; course: string }[] {
    return setters.map((setter, i) => ({
      name: this.inputOf(setter),
      course: `from ${rows[0][i]} to ${rows.at(-1)![i]}`,
    }));
  }

  /** Of a setter that lacks its value. */
  inputOf({ method, args }: Invocation): string {
    return this.inputs.get(keyOf(method.subject, args))!.name;
  }
}

function keyOf(base: string, indices: readonly Literal[]): string {
  return JSON.stringify([base, indices]);
}

function describeRange({ min, max }: Range): string {
  if (min === undefined) return max === undefined ? 'a number' : `at most ${max}`;
  return max === undefined ? `at least ${min}` : `between ${min} and ${max}`;
}
