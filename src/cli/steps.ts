import type { HandMove } from '../jobs/walk.ts';
import type { Model, Slot } from '../model/model.ts';
import { describeType, valueFrom, type Value } from '../model/types.ts';
import { countOf, quoted } from '../model/wording.ts';
import { Refusal } from './failure.ts';
import { rejectUnknown } from './open-model.ts';

/** Each is a call such as `Deposit(500)`, or sets an input as in `door := open`. */
export function parseSteps(path: string, model: Model, steps: readonly string[]): HandMove[] {
  const inputs = model.variables.filter(({ role }) => role === 'input');
  const moves: HandMove[] = [{ values: {} }];
  for (const step of steps.map((text) => text.trim())) {
    const [, input, value] = /^([^(]+?)\s*:?=\s*(.+)$/.exec(step) ?? [];
    if (input) {
      rejectUnknown(
        path,
        'input',
        input,
        inputs.map(({ name }) => name),
      );
      moves.at(-1)!.values[input] = valueFor(
        inputs.find(({ name }) => name === input)!,
        value,
      );
    } else moves.push({ call: parseCall(path, model, step), values: {} });
  }
  return moves;
}

function parseCall(path: string, { actions }: Model, step: string): HandMove['call'] {
  const names = actions.map(({ name }) => name);
  const [, name = step, list = ''] = (!names.includes(step) && /^(.+?)\s*\(([^()]*)\)$/.exec(step)) || [];
  rejectUnknown(path, 'call', name, names);
  const { parameters } = actions[names.indexOf(name)];
  const texts = list.trim() === '' ? [] : list.replace(/[[\]]/g, '').split(',');
  if (texts.length !== parameters.length) {
    throw new Refusal(
      `${quoted(name)} takes ${countOf(parameters.length, 'value')}, and ${quoted(step)} gives ${texts.length}.`,
    );
  }
  return {
    name,
    args: Object.fromEntries(parameters.map((slot, i) => [slot.name, valueFor(slot, texts[i].trim())])),
  };
}

function valueFor({ name, type }: Slot, text: string): Value {
  const value = valueFrom(type, text);
  if (value !== undefined) return value;
  throw new Refusal(
    `${quoted(text)} is not a value of ${quoted(name)}, whose type is ${describeType(type)}.`,
  );
}
