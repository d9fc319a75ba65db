import { type MouseEvent, type ReactNode, useState } from 'react';
import type { Opportunity, WalkResult } from '../../jobs/walk.ts';
import type { Model, Rule } from '../../model/model.ts';
import { namedValues } from '../../model/queries.ts';
import { type Value, valueOf } from '../../model/types.ts';
import { makeMove, pinValue } from '../store/playback.ts';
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
  return ways.map(({ rules, args }) => (
    <Way
      key={`${rules.join()} ${args.join()}`}
      model={model}
      action={action}
      rules={rules.map((position) => model.rules[position])}
      suggested={namedValues(parameters, args)}
      after={after}
    />
  ));
}

interface WayProps {
  model: Model;
  action: number;
  rules: Rule[];
  suggested: Record<string, Value>;
  after: number;
}

function Way({ model, action, rules, suggested, after }: WayProps): ReactNode {
  const { name, parameters } = model.actions[action];
  const [args, setArgs] = useState(suggested);
  const arrows = rules.flatMap(({ transition }) => {
    if (!transition) return [];
    return `${model.machines.length > 1 ? model.machines[transition.machine].name : ''} → ${transition.target}`;
  });
  const isSuggested = parameters.every((parameter) => args[parameter.name] === suggested[parameter.name]);

  function call({ currentTarget }: MouseEvent): void {
    const refused = currentTarget.parentElement!.querySelector<HTMLElement>('[aria-invalid="true"]');
    if (refused) return refused.focus();
    makeMove(after, { call: { name, args }, rules: rules.map((rule) => rule.name), values: {} });
    setArgs(suggested);
  }
  return (
    <div className="move">
      <button className="call" onClick={call}>
        {name}
      </button>
      {parameters.map((slot) => (
        <SlotField
          key={slot.name}
          slot={slot}
          value={args[slot.name]}
          change={(value) => setArgs({ ...args, [slot.name]: value })}
        />
      ))}
      {isSuggested && <small>{arrows.join(', ')}</small>}
    </div>
  );
}
