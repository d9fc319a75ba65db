import type { ReactNode } from 'react';
import type { Opportunity, WalkResult } from '../../jobs/walk.ts';
import type { Model, Rule } from '../../model/model.ts';
import { namedValues } from '../../model/queries.ts';
import { valueOf } from '../../model/types.ts';
import { makeMove, pinValue } from '../store/playback.ts';
import { CallForm } from './call-form.tsx';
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
  return (
    <div className="moves scroll" role="group" aria-label="Moves">
      {obstacle && at === trace.length - 1 && (
        <div className="note warning" role="alert">
          <Reason {...obstacle} />
        </div>
      )}
      {open[at]?.length > 0 && (
        <div className="settings">
          {open[at].map((id) => (
            <SlotField
              key={id}
              slot={model.variables[id]}
              value={valueOf(model.variables[id].type, trace[at].state[id])}
              change={(value) => pinValue(at, model.variables[id].name, value)}
            />
          ))}
        </div>
      )}
      {timed && <Inputs {...timed} />}
      {timed && <Outcomes {...timed} />}
      {opportunities.map((opportunity) => (
        <Calls key={opportunity.action} model={model} opportunity={opportunity} after={at} />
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
  after,
}: {
  model: Model;
  opportunity: Opportunity;
  after: number;
}): ReactNode {
  const { name, parameters } = model.actions[action];
  if (obstacle) {
    return (
      <div className="move">
        <button disabled>{name}</button>
        <small>
          <Reason
            text={obstacle.text}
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
        key={`${positions.join()} ${args.join()}`}
        action={model.actions[action]}
        suggested={namedValues(parameters, args)}
        note={describeArrows(model, rules)}
        call={(values) =>
          makeMove(after, { call: { name, args: values }, rules: rules.map((rule) => rule.name), values: {} })
        }
      />
    );
  });
}

function describeArrows({ machines }: Model, rules: readonly Rule[]): string {
  const arrows = rules.flatMap(({ transition }) =>
    transition
      ? `${machines.length > 1 ? machines[transition.machine].name : ''} → ${transition.target}`
      : [],
  );
  return arrows.join(', ');
}
