import type { Condition, Read } from '../../model/condition.ts';
import type { Variable } from '../../model/model.ts';
import { isHandle } from '../../model/queries.ts';
import type { Value } from '../../model/types.ts';
import { writeCondition } from '../dialect.ts';
import { isBounds } from '../suite.ts';
import { fieldOf, type Method, methodGiving } from './contract.ts';
import { isNumeric, javaTypeOf, MemberNames, writeValue } from './java-syntax.ts';
import type { JavaAdapter } from './java.ts';
import { keyLiteralOf, type Literal, literalOf, scalar, type Shape, turnsTo } from './shapes.ts';
import type { Invocation, Requirement } from './statements.ts';

/** `Map.of` takes no more. */
const MOST_PAIRS = 10;

const LOOP_STATE = { samples: 'long', seen: 'boolean', stuck: 'boolean' };

/**
 * The expressions in the tests of one class. Readings, results and handles are its fields, so that they outlast
 * a method that is split. JUnit makes a new instance for each test.
 */
export class JavaTerms {
  private readonly adapter: JavaAdapter;
  private readonly names = new MemberNames('system', 'error', 'values', ...Object.keys(LOOP_STATE));
  private readonly fieldTypes = new Map<string, string>();

  constructor(adapter: JavaAdapter) {
    this.adapter = adapter;
  }

  /** Of all that has been written so far. */
  fields(): string[] {
    return [...this.fieldTypes].map(([name, type]) => `private ${type} ${name};`);
  }

  loopState(name: keyof typeof LOOP_STATE): string {
    return this.field(name, LOOP_STATE[name]);
  }

  literal(literal: Literal, shape: Shape = scalar()): string {
    if (typeof literal !== 'object') {
      return writeValue(literal, shape.kind === 'scalar' ? javaTypeOf(shape.type) : undefined);
    }
    if ('handle' in literal) {
      return this.field(this.names.of(`handle ${literal.handle}`, literal.handle), 'Object');
    }
    const { element, over } = shape as Extract<Shape, { kind: 'array' }>;
    if (Array.isArray(literal)) {
      return `List.of(${literal.map((each) => this.literal(each, element)).join(', ')})`;
    }
    return writeMap(
      literal.entries.map(([key, value]) => [this.literal(key, scalar(over)), this.literal(value, element)]),
    );
  }

  values({ type }: Variable, values: readonly Value[]): string {
    return values.map((value) => this.literal(literalOf(type, value), scalar(type))).join(', ');
  }

  inputs(values: Record<string, Value>): string {
    return writeMap(
      Object.entries(values).map(([name, value]) => [
        writeValue(name),
        this.values(this.slot(name), [value]),
      ]),
    );
  }

  invoke({ method, args }: Invocation, ...more: string[]): string {
    const written = args.map((each, i) => this.literal(each, method.parameters[i].shape));
    return `system.${this.adapter.nameOf(method)}(${[...written, ...more].join(', ')})`;
  }

  returnedBy(method: Method): string {
    const { contractClass, types } = this.adapter;
    const name = this.names.of(method, `${method.title} result`);
    return this.field(name, `${contractClass}.${types.of(method.results!)}`);
  }

  /** A whole number is kept as a `long`, so that arithmetic on it does not overflow. */
  read({ name, before }: Read): string {
    const variable = this.slot(name);
    if (variable.result) return this.result(variable);
    const type = javaTypeOf(variable.type);
    return this.field(this.names.ofRead({ name, before }), type === 'int' ? 'long' : type);
  }

  /** The outermost field that a result is in, which may be null. */
  lookUp(variable: Variable): string {
    const { contract, types } = this.adapter;
    const method = methodGiving(contract, variable);
    return `${this.returnedBy(method)}.${types.componentOf(method.results!, fieldOf(contract, variable).name)}()`;
  }

  condition(condition: Condition): string {
    const isLong = hasArithmetic(condition);
    return writeCondition(condition, {
      value: (value) => writeValue(value, isLong ? 'long' : undefined),
      read: (read) => this.operand(read),
      among: (subject, values, name) => this.among(subject, values, this.slot(name)),
      operator: (op, operands) =>
        op === 'min' || op === 'max' ? `Math.${op}(${operands.join(', ')})` : undefined,
    });
  }

  allOf(requirements: readonly Requirement[]): string {
    const parts = requirements.flatMap(({ variable, expected }) => {
      const subject = this.read(variable);
      if (!isBounds(expected)) return this.among(subject, [expected].flat(), variable);
      const lower = expected.min === undefined ? [] : [`${writeValue(expected.min)} <= ${subject}`];
      return expected.max === undefined ? lower : [...lower, `${subject} <= ${writeValue(expected.max)}`];
    });
    return parts.join(' && ') || 'true';
  }

  private among(subject: string, values: readonly Value[], variable: Variable): string {
    const type = javaTypeOf(variable.type);
    const written = this.values(variable, values);
    if (values.length === 0) return 'false';
    if (values.length === 1) {
      if (type === 'boolean') return values[0] ? subject : `!${subject}`;
      if (isNumeric(type)) return `${subject} == ${written}`;
      if (type === 'String' || isHandle(variable.type)) return `${written}.equals(${subject})`;
    }
    return `isOneOf(${subject}, ${written})`;
  }

  /** A result may be boxed, and `==` would then compare the boxes. */
  private operand(read: Read): string {
    const { result, type } = this.slot(read.name);
    const javaType = javaTypeOf(type);
    if (!result || javaType === 'String' || javaType === 'Object') return this.read(read);
    return `(${javaType === 'int' ? 'long' : javaType}) ${this.read(read)}`;
  }

  private result(variable: Variable): string {
    let { shape } = fieldOf(this.adapter.contract, variable);
    let path = this.lookUp(variable);
    for (const turn of turnsTo(variable).slice(1)) {
      if (shape.kind === 'array' && 'position' in turn) {
        path += `.get(${this.literal(keyLiteralOf(turn), scalar(shape.over))})`;
        shape = shape.element;
      } else if (shape.kind === 'record' && 'field' in turn) {
        path += `.${this.adapter.types.componentOf(shape, turn.field)}()`;
        shape = shape.fields.find(({ name }) => name === turn.field)!.shape;
      }
    }
    return path;
  }

  private slot(name: string): Variable {
    return this.adapter.contract.slots.get(name)!;
  }

  private field(name: string, type: string): string {
    this.fieldTypes.set(name, type);
    return name;
  }
}

function hasArithmetic(condition: Condition): boolean {
  if (condition.kind !== 'operator') return false;
  return ['+', '-', '*'].includes(condition.op) || condition.operands.some(hasArithmetic);
}

function writeMap(pairs: readonly [key: string, value: string][]): string {
  if (pairs.length <= MOST_PAIRS) return `Map.of(${pairs.flat().join(', ')})`;
  return `Map.ofEntries(${pairs.map((pair) => `Map.entry(${pair.join(', ')})`).join(', ')})`;
}
