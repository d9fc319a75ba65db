import { type MouseEvent, type ReactNode, useState } from 'react';
import type { Opportunity, WalkResult } from '../../jobs/walk.ts';
import type { Model, Rule, Slot } from '../../model/model.ts';
import { namedValues } from '../../model/queries.ts';
import { boundsOf, describeType, fits, type Value, valueOf } from '../../model/types.ts';
import { Choice, plainOptions, TextField } from '../shell/fields.tsx';
import { makeMove, pinValue } from '../store/playback.ts';
import { Reason } from './reason.tsx';

interface Props {
  walked: WalkResult & { model: Model; at: number };
}

/** What can be chosen in the step in view, and what can be done next. */
export function Moves({ walked: { model, trace, open, opportunities, obstacle, at } }: Props): ReactNode {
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
      {opportunities.map((opportunity) => (
        <Calls key={opportunity.action} model={model} opportunity={opportunity} after={at} />
      ))}
      {trace.length > 0 && opportunities.every(({ ways }) => ways.length === 0) && (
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

function SlotField({
  slot: { name, type },
  value,
  change,
}: {
  slot: Slot;
  value: Value;
  change: (value: Value) => void;
}): ReactNode {
  function commitNumber(text: string): string | undefined {
    if (text === '' || !fits(type, Number(text))) return `It must be in ${describeType(type)}.`;
    change(Number(text));
    return undefined;
  }
  const { min, max } = boundsOf(type);
  return (
    <label className="inline">
      {type.kind === 'bool' && (
        <input type="checkbox" checked={value === true} onChange={(event) => change(event.target.checked)} />
      )}
      {name}
      {type.kind === 'enum' && (
        <Choice label={name} value={String(value)} options={plainOptions(type.values)} choose={change} />
      )}
      {type.kind === 'range' && (
        <TextField
          label={name}
          value={String(value)}
          commit={commitNumber}
          inputMode="numeric"
          style={{ width: `${Math.max(`${min}`.length, `${max}`.length) + 3}ch` }}
        />
      )}
    </label>
  );
}
