import type { ReactNode } from 'react';
import type { Opportunity, WalkResult } from '../../jobs/walk.ts';
import type { Model, Rule, Slot, State, Step } from '../../model/model.ts';
import { voidResults } from '../../model/open-results.ts';
import { namedValues, nameOfCounter } from '../../model/queries.ts';
import { sizeOf, valueOf } from '../../model/types.ts';
import { makeMove, pinValue } from '../store/playback.ts';
import { CallForm } from './call-form.tsx';
import { InputChanges, WaitForm } from './duration-moves.tsx';
import { Reason } from './reason.tsx';
import { SlotField } from './slot-field.tsx';
import { Inputs, Outcomes } from './timed-moves.tsx';

interface Props {
  walked: WalkResult & { model: Model; at: number };
}

/** What can be chosen in the step in view, and what can be done next. */
export function Moves({
  walked: { model, trace, open, opportunities, outlook, obstacle, at },
}: Props): ReactNode {
  const timed = outlook && { model, step: trace[at], at, outlook };
  const hasDurations = model.timing === 'durations';
  const voids = trace[at] ? voidResults(model, trace[at], trace[at - 1]?.state) : [];
  const choices = open[at]?.filter((id) => !voids.includes(id)) ?? [];
  return (
    <div className="moves scroll" role="group" aria-label="Moves">
      {obstacle && at === trace.length - 1 && (
        <div className="note warning" role="alert">
          <Reason {...obstacle} />
        </div>
      )}
      {choices.length > 0 && (
        <div className="settings">
          {choices.map((id) => (
            <SlotField
              key={id}
              slot={model.variables[id]}
              value={valueOf(model.variables[id].type, trace[at].state[id])}
              change={(value) => pinValue(at, model.variables[id].name, value)}
            />
          ))}
        </div>
      )}
      {timed && (hasDurations ? <InputChanges {...timed} /> : <Inputs {...timed} />)}
      {timed && <Outcomes {...timed} />}
      {timed && hasDurations && <WaitForm {...timed} />}
      {opportunities.map((opportunity) => (
        <Calls
          key={opportunity.action}
          model={model}
          opportunity={opportunity}

          steps={trace.slice(0, at + 1)}
        />
      ))}
      {!timed && trace.length > 0 && opportunities.every(({ ways }) => ways.length === 0) && (
        <small>Nothing can be called here.</small>
      )}
    </div>
  );
}

function Calls({
  model,
  opportunity: { action, ways, obstacle },
  steps,
}: {
  model: Model;
  opportunity: Opportunity;
  /** Up to the one that the call would follow. */
  steps: readonly Step[];
}): ReactNode {
  const { name, parameters, injects } = model.actions[action];
  const after = steps.length - 1;
  const { state } = steps[after];
  const isInjected = injects && steps.some(({ call }) => call?.action === action);
  const offered = {
    ...model.actions[action],
    parameters: parameters.map((slot) => asIssued(model, state, slot)),
  };
  if (obstacle) {
    return (
      <div className="move">
        <button disabled>{name}</button>
        <small>
          <Reason
            text={isInjected ? 'This fault is on.' : obstacle.text}
            causes={obstacle.causes.slice(0, 1).map(({ span }) => ({ span, text: '' }))}
          />
        </small>
      </div>
    );
  }
  return ways.map(({ rules: positions, args }) => {
    const rules = positions.map((position) => model.rules[position]);
    return (
      <CallForm
        key={`${positions.join()} ${args.join()} ${offered.parameters.map(({ type }) => sizeOf(type)).join()}`}
        action={offered}
        suggested={namedValues(parameters, args)}
        note={injects ? 'switches this fault on' : describeArrows(model, rules)}
        call={(values) =>
          makeMove(after, { call: { name, args: values }, rules: rules.map((rule) => rule.name), values: {} })
        }
      />
    );
  });
}

/** Only a handle that has been issued can be an argument. */
function asIssued({ variables }: Model, state: State, slot: Slot): Slot {
  const { type } = slot;
  if (type.kind !== 'enum' || !type.isHandle) return slot;
  const count = state[variables.findIndex(({ name }) => name === nameOfCounter(type))];
  return { ...slot, type: { ...type, values: type.values.slice(0, count) } };
}

function describeArrows({ machines }: Model, rules: readonly Rule[]): string {
  const arrows = rules.flatMap(({ transition }) =>
    transition
      ? `${machines.length > 1 ? machines[transition.machine].name : ''} → ${transition.target}`
      : [],
  );
  return arrows.join(', ');
}
