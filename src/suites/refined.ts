import type { Condition } from '../model/condition.ts';
import { type Diagnostic, type Span, warning } from '../model/diagnostic.ts';
import type { Model, Variable } from '../model/model.ts';
import { numberOf } from '../model/quantity.ts';
import { type RefinementEntry, refinementOf } from '../model/refinement.ts';
import { codeOf, everyCode, type QuantityType, type Value, valueOf } from '../model/types.ts';
import { quoted } from '../model/wording.ts';
import { isInCalls, withSharedValues } from './shared-values.ts';

/** A test that cannot be made concrete stays abstract, with a warning that names the entry to blame. */
export class Unrefinable extends Error {
  readonly diagnostic: Diagnostic;

  constructor(span: Span, message: string) {
    super(message);
    this.diagnostic = warning('refine', span, `${message} Tests that need it stay abstract.`);
  }
}

/** Of the span of a quantity's landmarks. With fewer than two, it is that of a span of 0.1. */
const USUAL_TOLERANCE = 0.01;

function isHidden({ role }: Variable): boolean {
  return role === 'hidden' || role === 'bookkeeping';
}

/** What `refine` makes of the values of a model. */
export class Refined {
  /** The model with the values that the system has, where they are not quantities. */
  readonly system: Model;
  /** What keeps any test from being concrete. */
  readonly problem?: Unrefinable;
  readonly warnings: Diagnostic[] = [];
  private readonly source: Model;
  private readonly numbers = new Map<number, number[]>();

  constructor(source: Model) {
    this.source = source;
    this.system = source;
    try {
      const refinable = new Set(source.refinements.flatMap(({ variables }) => variables));
      const variables = source.variables.map((variable, id) =>
        refinable.has(id) ? this.refine(variable, id) : variable,
      );
      this.system = withSharedValues({ ...source, variables });
    } catch (error) {
      if (!(error instanceof Unrefinable)) throw error;
      this.problem = error;
    }
  }

  /** The number of the landmark with that code. */
  number(id: number, code: number): number {
    const { name, type } = this.source.variables[id];
    const number = this.numbersOf(id)[code / 2];
    if (!Number.isNaN(number)) return number;
    throw new Unrefinable(
      this.placeOf(id),
      `${quoted(name)} has no number for ${quoted(String(valueOf(type, code)))}, which ‘refine’ gives.`,
    );
  }

  span(id: number): number | undefined {
    const finite = this.numbersOf(id).filter(Number.isFinite);
    return finite.length > 1 ? finite.at(-1)! - finite[0] : undefined;
  }

  /** It leaves room to be well inside every interval. */
  tolerance(id: number): number {
    const finite = this.numbersOf(id).filter(Number.isFinite);
    const narrowest = Math.min(...finite.slice(1).map((number, i) => number - finite[i]));
    const { tolerance } = refinementOf(this.source, id).settings;
    if (tolerance === undefined) return Math.min(USUAL_TOLERANCE * (this.span(id) ?? 0.1), narrowest / 10);
    if (2 * tolerance < narrowest) return tolerance;
    throw new Unrefinable(
      this.placeOf(id),
      `With a tolerance of ${tolerance}, landmarks that are ${narrowest} apart cannot be told from each other.`,
    );
  }

  private placeOf(id: number): Span {
    return (
      this.source.refinements.find(({ variables }) => variables.includes(id)) ?? this.source.variables[id]
    ).span;
  }

  condition(condition: Condition): Condition {
    if (condition.kind === 'operator') {
      return { ...condition, operands: condition.operands.map((operand) => this.condition(operand)) };
    }
    const id =
      condition.kind === 'value'
        ? -1
        : this.source.variables.findIndex(({ name }) => name === condition.name);
    if (condition.kind === 'value' || this.system.variables[id].type === this.source.variables[id].type) {
      return condition;
    }
    const values = condition.kind === 'among' ? condition.values : [true];
    const refine = (value: Value): Value =>
      valueOf(this.system.variables[id].type, codeOf(this.source.variables[id].type, value));
    return { ...condition, kind: 'among', values: values.map(refine) };
  }

  /** A type's landmarks are shared, and so are their numbers. */
  private numbersOf(id: number): number[] {
    if (!this.numbers.has(id)) {
      const { variables } = this.source;
      const type = variables[id].type as QuantityType;
      const alike = [...variables.keys()].filter(
        (other) =>
          type.name !== undefined &&
          'name' in variables[other].type &&
          variables[other].type.name === type.name,
      );
      const entries = [id, ...alike]
        .flatMap((owner) => refinementOf(this.source, owner).entries)
        .filter(({ value }) => value !== undefined);
      this.numbers.set(
        id,
        type.landmarks.map((name) =>
          Number(entries.find((entry) => entry.name === name)?.value ?? numberOf(name)),
        ),
      );
    }
    return this.numbers.get(id)!;
  }

  private refine(variable: Variable, id: number): Variable {
    const { name, type } = variable;
    const entries = refinementOf(this.source, id).entries.filter(({ value }) => value !== undefined);
    if (entries.length === 0) return variable;
    if (isHidden(variable) && !isInCalls(this.source, type)) {
      this.warnings.push(
        warning(
          'refine',
          entries[0].span,
          `${quoted(name)} is hidden, so tests drop it and this value is not used.`,
        ),
      );
      return variable;
    }
    if (type.kind === 'quantity') {
      const stray = entries.find(
        (entry) => typeof entry.value !== 'number' || !type.landmarks.includes(entry.name),
      );
      if (stray) {
        throw new Unrefinable(
          stray.span,
          'Only the landmarks of a quantity are given values, and those are numbers.',
        );
      }
      checkOrder(type.landmarks, this.numbersOf(id), entries);
      return variable;
    }
    const names = everyCode(type).map((code) => String(valueOf(type, code)));
    const values = names.map((value) => entries.find((entry) => entry.name === value)?.value);
    if (values.includes(undefined)) {
      throw new Unrefinable(
        entries[0].span,
        `‘refine ${name}’ has no value for ${quoted(names[values.indexOf(undefined)])}.`,
      );
    }
    const twin = entries.find((entry, i) => entries.findIndex(({ value }) => value === entry.value) < i);
    if (twin) {
      throw new Unrefinable(
        twin.span,
        `${quoted(twin.name)} has the value of another, so a test cannot tell them apart.`,
      );
    }
    if (type.kind === 'enum') {
      checkOrder(
        names,
        values.map((value) => (typeof value === 'number' ? value : NaN)),
        entries,
      );
    }
    return { ...variable, type: { ...type, refined: values as Value[] } as Variable['type'] };
  }
}

function checkOrder(
  names: readonly string[],
  numbers: readonly number[],
  entries: readonly RefinementEntry[],
): void {
  const known = [...names.keys()].filter((i) => !Number.isNaN(numbers[i]));
  const position = known.findIndex((i, k) => k > 0 && numbers[i] <= numbers[known[k - 1]]);
  if (position < 0) return;
  const [lower, higher] = [names[known[position - 1]], names[known[position]]];
  const { span } =
    entries.find(({ name }) => name === higher) ?? entries.find(({ name }) => name === lower) ?? entries[0];
  throw new Unrefinable(
    span,
    `This breaks the order of values: ${quoted(higher)} is above ${quoted(lower)} in the model, so its number must be too.`,
  );
}
