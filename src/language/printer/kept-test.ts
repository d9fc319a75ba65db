import type { Model, Slot, Step } from '../../model/model.ts';
import { plainestCode } from '../../model/types.ts';
import type { Scope } from '../checker/scope.ts';
import { writeName } from '../syntax/lexer.ts';
import { writePath, writeSlot, writeValue } from './names.ts';
import { INDENT } from './print.ts';

/** A `test` that makes the same calls, sets the same inputs and expects the same outputs as a run. */
export function writeKeptTest(model: Model, scope: Scope, name: string, steps: readonly Step[]): string {
  function having(role: string, state: Step['state']): string {
    const facts = model.variables.flatMap((variable, id) => {
      if (variable.role !== role) return [];
      if (variable.type.kind === 'bool') return [`${state[id] ? '' : '!'}${writeSlot(scope, variable)}`];
      return [`${writeSlot(scope, variable)} == ${writeValue(variable.type, state[id])}`];
    });
    return facts.join(' && ');
  }

  const lines = steps.map(({ call, state }, i) => {
    const settings = model.variables.flatMap((variable, id) => {
      const before = steps[i - 1]?.state[id] ?? variable.default ?? plainestCode(variable.type);
      return variable.role === 'input' && state[id] !== before
        ? [`${writeSlot(scope, variable)} := ${writeValue(variable.type, state[id])}`]
        : [];
    });
    const clauses = {
      given: having('uncontrolled', state),
      set: settings.join(', '),
      expect: having('output', state),
    };
    const action = call && model.actions[call.action];
    const head = action
      ? `call ${writePath(scope, action.name)}${writeArguments(action.parameters, call.args)}`
      : 'start';
    return [
      head,
      ...Object.entries(clauses).flatMap(([keyword, text]) => (text ? [`${keyword} ${text}`] : [])),
    ].join(' ');
  });
  return [`test ${writeName(name)} {`, ...lines.map((line) => INDENT + line), '}'].join('\n');
}

/** The elements of an array come one after another, and get their brackets back from their indices. */
function writeArguments(parameters: readonly Slot[], codes: readonly number[]): string {
  const opened = (slot?: Slot): number =>
    slot ? slot.indices.length - 1 - slot.indices.findLastIndex((index) => index > 0) : 0;
  const args = parameters.map((slot, i) => {
    const next = parameters[i + 1];
    const closed = next?.base === slot.base ? opened(next) : slot.indices.length;
    return '['.repeat(opened(slot)) + writeValue(slot.type, codes[i]) + ']'.repeat(closed);
  });
  return args.length === 0 ? '' : `(${args.join(', ')})`;
}
