import { groupBy } from '../../model/group-by.ts';
import type { KeptTest, Model, Slot, Step, Turn, Variable } from '../../model/model.ts';
import { voidResults } from '../../model/open-results.ts';
import { idsWhere, wholeOf } from '../../model/queries.ts';
import { plainestCode } from '../../model/types.ts';
import { describeDuration } from '../../model/wording.ts';
import type { Scope } from '../checker/scope.ts';
import { writeName } from '../syntax/lexer.ts';
import { writeMagnitude, writePath, writeSlot, writeValue } from './names.ts';
import { INDENT } from './print.ts';

/** In real time, a step also says how the quantities move, as far as the model speaks of their rates. */
interface KeptRunStep extends Step {
  rules?: number[];
  moment?: {
    tracked: number[];
    directions: (string | undefined)[];
    held: number[];
    cause: string;
    milliseconds?: number;
  };
}

const RATES: Record<string, string> = { falling: '<', steady: '==', rising: '>' };

/**
 * A `test` that makes the same calls, sets the same inputs and expects the same outputs as a run. In real time it
 * names the hidden variables too, because they tell one behaviour from another.
 */
export function writeKeptTest(
  model: Model,
  scope: Scope,
  name: string,
  steps: readonly KeptRunStep[],
  review?: KeptTest['review'],
): string {
  function having(isMeant: (variable: Variable) => boolean, { state, moment }: KeptRunStep): string {
    const facts = idsWhere(model, isMeant).flatMap((id) => {
      const { type } = model.variables[id];
      const subject = writeSlot(scope, model.variables[id]);
      if (type.kind === 'bool') return [`${state[id] ? '' : '!'}${subject}`];
      if (type.kind !== 'quantity') return [`${subject} == ${writeValue(type, state[id])}`];
      const outward = state[id] === 0 ? '<' : '>';
      const rate = moment!.held.includes(id) ? outward : RATES[moment!.directions[id]!];
      return [
        ...writeMagnitude(subject, type, state[id]),
        ...(moment!.tracked.includes(id) ? [`rate(${subject}) ${rate} 0`] : []),
      ];
    });
    return facts.join(' && ');
  }

  const isSet = ({ role, type }: Variable): boolean => role === 'input' && type.kind !== 'quantity';
  const isGiven = (variable: Variable): boolean =>
    variable.role === 'uncontrolled' || (variable.role === 'input' && !isSet(variable));
  const isSeen = ({ role }: Variable): boolean =>
    role === 'output' || (role === 'hidden' && model.timing === 'real-time');
  const lines = steps.map((step, i) => {
    const { call, state } = step;
    const settings = idsWhere(model, isSet).flatMap((id) => {
      const variable = model.variables[id];
      const before = steps[i - 1]?.state[id] ?? variable.default ?? plainestCode(variable.type);
      return state[id] === before
        ? []
        : [`${writeSlot(scope, variable)} := ${writeValue(variable.type, state[id])}`];
    });
    const voids = voidResults(model, step, steps[i - 1]?.state).map((id) => model.variables[id]);
    const clauses = {
      given: having(isGiven, step),
      set: settings.join(', '),
      expect: having((variable) => isSeen(variable) && !voids.includes(variable), step),
    };
    const action = call && model.actions[call.action];
    const head = action
      ? `call ${writePath(scope, action.name)}${writeArguments(action.parameters, call.args)}`
      : i === 0
        ? 'start'
        : step.moment?.milliseconds
          ? `wait ${describeDuration(step.moment.milliseconds / 1000)}`
          : 'next';
    return [
      head,
      ...Object.entries(clauses).flatMap(([keyword, text]) => (text ? [`${keyword} ${text}`] : [])),
    ].join(' ');
  });
  const verdict = review ? ` ${review.verdict} for ${writePath(scope, review.goal)}` : '';
  return [`test ${writeName(name)}${verdict} {`, ...lines.map((line) => INDENT + line), '}'].join('\n');
}

function writeArguments(parameters: readonly Slot[], codes: readonly number[]): string {
  const parts = parameters.map((slot, i) => ({ ...slot, code: codes[i] }));

  function write(slots: typeof parts, depth: number): string {
    const turnOf = ({ within }: Slot): Turn | undefined => within?.turns[depth];
    const first = turnOf(slots[0]);
    if (!first) return writeValue(slots[0].type, slots[0].code);
    const members = groupBy(slots, (slot) => JSON.stringify(turnOf(slot))).map((member) => {
      const turn = turnOf(member[0])!;
      return ('field' in turn ? `${writeName(turn.field)}: ` : '') + write(member, depth + 1);
    });
    return 'field' in first ? `{ ${members.join(', ')} }` : `[${members.join(', ')}]`;
  }

  const args = groupBy(parts, wholeOf).map((slots) => write(slots, 0));
  return args.length === 0 ? '' : `(${args.join(', ')})`;
}
