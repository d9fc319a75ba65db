import { type MouseEvent, type ReactNode, useState } from 'react';
import type { DurationText } from '../../language/edits/timers.ts';
import { LIMITS } from '../../language/limits.ts';
import { SECONDS_PER_UNIT } from '../../language/syntax/keywords.ts';
import { idsWithRole } from '../../model/queries.ts';
import { type Value, valueOf } from '../../model/types.ts';
import { withCommas } from '../../model/wording.ts';
import { describeTime } from '../../suites/time-axis.ts';
import { DurationFields } from '../shell/duration-fields.tsx';
import { Switch } from '../shell/fields.tsx';
import { makeMove, pinValue } from '../store/playback.ts';
import { focusOnRefusal } from './call-form.tsx';
import { SlotField } from './slot-field.tsx';
import type { TimedProps } from './timed-moves.tsx';

// The moves of a model with durations, beside its calls.

/** Each change is a step, because transitions may fire on it. Several at once are made by changing that step. */
export function InputChanges({ model, step, at }: TimedProps): ReactNode {
  const [amended, setAmended] = useState<number>();
  const { cause } = step.moment!;
  const mayAmend = cause === 'start' || cause === 'inputs';
  const amends = mayAmend && amended === at;
  const ids = idsWithRole(model, 'input');
  if (ids.length === 0) return null;

  function change(name: string, value: Value): void {
    if (amends) pinValue(at, name, value);
    else makeMove(at, { cause: 'inputs', values: { [name]: value } });
  }

  return (
    <div className="settings">
      {ids.map((id) => {
        const slot = model.variables[id];
        const value = valueOf(slot.type, step.state[id]);
        return <SlotField key={id} slot={slot} value={value} change={(to) => change(slot.name, to)} />;
      })}
      {mayAmend && (
        <small className="whole-line">
          <Switch
            label={cause === 'start' ? 'Change them from the start' : 'Change them in the same step'}
            isOn={amends}
            change={(isOn) => setAmended(isOn ? at : undefined)}
          />
        </small>
      )}
    </div>
  );
}

function millisecondsIn({ amount, unit }: DurationText): number {
  return /^\d+(\.\d+)?$/.test(amount) ? Math.round(1000 * Number(amount) * SECONDS_PER_UNIT.get(unit)!) : NaN;
}

export function WaitForm({ at, outlook: { deadline = Infinity } }: TimedProps): ReactNode {
  const [time, setTime] = useState<DurationText>({ amount: '1', unit: 's' });
  const milliseconds = millisecondsIn(time);

  function change(wanted: DurationText): string | undefined {
    const length = millisecondsIn(wanted);
    const longest = millisecondsIn({ amount: String(LIMITS.days), unit: 'd' });
    if (!(length >= 1 && length <= longest)) return `Give a time from 1 ms to ${withCommas(LIMITS.days)} d.`;
    setTime(wanted);
    return undefined;
  }

  function wait(event: MouseEvent): void {
    if (!focusOnRefusal(event)) makeMove(at, { cause: 'time', milliseconds, values: {} });
  }

  return (
    <div className="move wait">
      <button className="call" onClick={wait}>
        Wait
      </button>
      <DurationFields label="Time to wait" value={time} change={change} />
      {milliseconds > deadline && <small>It stops after {describeTime(deadline)}.</small>}
    </div>
  );
}
