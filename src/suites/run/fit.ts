import { type Condition, readsIn } from '../../model/condition.ts';
import type { Model, Slot } from '../../model/model.ts';
import { type Value, valueFrom } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { handlesIn } from '../handles.ts';
import { type Expected, isBounds, type Suite, type SuiteStep } from '../suite.ts';

type Slots = ReadonlyMap<string, Slot>;

/** The first thing in a suite that the model has no meaning for. `system` has the refined values. */
export function misfitIn(system: Model, { goals, tests }: Suite): string | undefined {
  const fit = new Fit(system);
  const names = new Set<string>();
  const listed = new Set(goals.map(({ name }) => name));
  for (const { name, covers, steps, abstract } of tests) {
    if (names.has(name)) return `two tests are named ${quoted(name)}`;
    names.add(name);
    const stray = covers.find((goal) => !listed.has(goal));
    if (stray !== undefined) return `${quoted(name)} covers ${quoted(stray)}, which is none of its goals`;
    for (const [i, step] of abstract ? [] : steps.entries()) {
      const misfit = fit.misfitIn(step);
      if (misfit) return `step ${i} of ${quoted(name)} ${misfit}`;
    }
  }
  return undefined;
}

class Fit {
  private readonly inputs: Slots;
  private readonly readable: Slots;
  private readonly calls: Map<string, Slots>;

  constructor({ variables, actions }: Model) {
    const byName = (slots: readonly Slot[]): Slots => new Map(slots.map((slot) => [slot.name, slot]));
    this.inputs = byName(variables.filter(({ role }) => role === 'input'));
    this.readable = new Map(
      variables
        .filter(({ role, result }) => result || role === 'output' || role === 'uncontrolled')
        .flatMap((each) => [[each.name, each] as const, [each.readsBack ?? each.name, each] as const]),
    );
    this.calls = new Map(actions.map(({ name, parameters }) => [name, byName(parameters)]));
  }

  misfitIn(step: SuiteStep): string | undefined {
    const { call, set } = step;
    const parameters = call && this.calls.get(call.name);
    if (call && !parameters) return `calls ${quoted(call.name)}, which the model does not have`;
    return (
      (call && misfitAmong(call.args ?? {}, parameters!, 'argument')) ??
      misfitAmong(set, this.inputs, 'input') ??
      this.misfitOfReadings(step)
    );
  }

  private misfitOfReadings(step: SuiteStep): string | undefined {
    const { call, given, expect, when, allowed, capture, conditions = {} } = step;
    const slotOf = (name: string): Slot | undefined =>
      this.readable.get(`${call?.name}.${name}`) ?? this.readable.get(name);
    for (const [name, expected] of [given, expect, when, allowed, capture].flatMap(entriesOf)) {
      const slot = slotOf(name);
      if (!slot) return `reads ${quoted(name)}, which is no output of the model`;
      // A tolerance may take a number beyond its type.
      const values = isBounds(expected) || slot.type.kind === 'range' ? [] : [expected].flat();
      const stray = values.find((value) => !isValueOf(slot, value));
      if (stray !== undefined) return describeStray(name, stray);
    }
    const reads = (Object.values(conditions) as Condition[]).filter(Boolean).flatMap(readsIn);
    const unknown = reads.find(({ name }) => !this.readable.has(name));
    return unknown && `reads ${quoted(unknown.name)}, which is no output of the model`;
  }
}

function entriesOf(values: Record<string, Expected> = {}): [string, Expected][] {
  return Object.entries(values);
}

function misfitAmong(values: Record<string, Value>, slots: Slots, noun: string): string | undefined {
  for (const [name, value] of Object.entries(values)) {
    if (!slots.has(name)) return `has the ${noun} ${quoted(name)}, which the model does not have`;
    if (!isValueOf(slots.get(name)!, value)) return describeStray(name, value);
  }
  const lacking = [...slots.values()].find(
    (slot) => !Object.hasOwn(values, slot.name) && handlesIn(slot).length === 0,
  );
  return lacking && `lacks the ${noun} ${quoted(lacking.name)}`;
}

function isValueOf({ type }: Slot, value: Value): boolean {
  return type.kind === 'quantity' ? typeof value === 'number' : valueFrom(type, String(value)) === value;
}

function describeStray(name: string, value: Value): string {
  return `has ${JSON.stringify(value)} for ${quoted(name)}, which is none of its values`;
}
