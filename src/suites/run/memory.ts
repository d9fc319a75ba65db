import type { Condition, Read } from '../../model/condition.ts';
import type { Variable } from '../../model/model.ts';
import { isHandle } from '../../model/queries.ts';
import type { Value } from '../../model/types.ts';
import { keyLiteralOf, type Literal, literalOf, turnsTo } from '../export/shapes.ts';
import type { Requirement } from '../export/statements.ts';
import { isBounds } from '../suite.ts';
import { canonical, isObject, keyFor } from './foreign.ts';
import { OPERATORS } from './operators.ts';
import { Halt } from './outcome.ts';

/** What an exported test keeps in its local variables: readings, results and handles. */
export class Memory {
  private readonly slots: ReadonlyMap<string, Variable>;
  private readonly now = new Map<string, unknown>();
  private readonly earlier = new Map<string, unknown>();
  private readonly handles = new Map<string, unknown>();
  private readonly objects = new Map<string, unknown>();
  /** By the name of the call. */
  private readonly returned = new Map<string, unknown>();

  constructor(slots: ReadonlyMap<string, Variable>) {
    this.slots = slots;
  }

  keepReading({ name, before }: Read, value: unknown): void {
    (before ? this.earlier : this.now).set(name, this.comparable(value));
  }

  keepReturned(call: string, value: unknown): void {
    this.returned.set(call, value);
  }

  keepHandle(handle: Literal, value: unknown): void {
    this.handles.set((handle as { handle: string }).handle, value);
  }

  /** With the system's own values in place of the names of handles. */
  resolve(literal: Literal): unknown {
    if (typeof literal !== 'object') return literal;
    if (Array.isArray(literal)) return literal.map((each) => this.resolve(each));
    if ('handle' in literal) return this.handles.get(literal.handle);
    return Object.fromEntries(
      literal.entries.map(([key, value]) => [keyFor(this.resolve(key)), this.resolve(value)]),
    );
  }

  valueOf(variable: Variable): unknown {
    if (!variable.result) return this.now.get(variable.name);
    let value = this.fieldOf(variable);
    for (const turn of turnsTo(variable).slice(1)) {
      const key = 'field' in turn ? turn.field : keyFor(this.resolve(keyLiteralOf(turn)));
      value = partOf(value, key, variable);
    }
    return this.comparable(value);
  }

  /** The outermost field that a result is in. */
  fieldOf(variable: Variable): unknown {
    const call = variable.name.slice(0, -variable.result!.name.length - 1);
    return this.comparable(partOf(this.returned.get(call), turnsTo(variable)[0].field, variable));
  }

  /** The name of the handle that a variable holds, if it is one that has been captured. */
  handleIn(variable: Variable): string | undefined {
    const { type } = variable;
    if (type.kind !== 'enum' || !isHandle(type)) return undefined;
    const value = this.valueOf(variable);
    return type.values.find((name) => this.handles.has(name) && this.handles.get(name) === value);
  }

  meets({ variable, expected }: Requirement): boolean {
    const value = this.valueOf(variable);
    if (!isBounds(expected)) return this.isAmong(value, variable, [expected].flat());
    const { min = -Infinity, max = Infinity } = expected;
    return typeof value === 'number' && Number.isFinite(value) && min <= value && value <= max;
  }

  evaluate(condition: Condition): unknown {
    if (condition.kind === 'value') return condition.value;
    if (condition.kind === 'operator') {
      return OPERATORS[condition.op](...condition.operands.map((each) => this.evaluate(each) as number));
    }
    const variable = this.slots.get(condition.name)!;
    const value = condition.before ? this.earlier.get(condition.name) : this.valueOf(variable);
    return condition.kind === 'read' ? value : this.isAmong(value, variable, condition.values);
  }

  private isAmong(value: unknown, { type }: Variable, values: readonly Value[]): boolean {
    return value !== undefined && values.some((each) => this.resolve(literalOf(type, each)) === value);
  }

  /** Objects arrive as copies. Equal ones become the same one, so that `===` compares them. */
  private comparable(value: unknown): unknown {
    if (!isObject(value)) return value ?? undefined;
    const text = canonical(value);
    if (!this.objects.has(text)) this.objects.set(text, value);
    return this.objects.get(text);
  }
}

function partOf(whole: unknown, key: string, { name }: Variable): unknown {
  if (isObject(whole)) return Object.hasOwn(whole, key) ? whole[key] : undefined;
  throw new Halt({
    kind: 'mistake',
    subject: name,
    message: `The call must return an object that holds ${name}.`,
  });
}
