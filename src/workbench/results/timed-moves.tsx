import type { ReactNode } from 'react';
import type { TraceStep } from '../../jobs/assemble.ts';
import type { HandMove, Outlook } from '../../jobs/walk.ts';
import type { Model } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { type Value, valueOf } from '../../model/types.ts';
import { ENDINGS } from '../../suites/behaviours.ts';
import { CAUSES, describeCause, describeDifferences } from '../../suites/describe-trace.ts';
import { describeTime } from '../../suites/time-axis.ts';
import { Choice, plainOptions } from '../shell/fields.tsx';
import { makeMove, moveLike } from '../store/playback.ts';
import { Reason } from './reason.tsx';
import { SlotField } from './slot-field.tsx';

export interface TimedProps {
  model: Model;
  step: TraceStep;
  at: number;
  outlook: Outlook;
}

const DIRECTIONS = plainOptions(['rising', 'steady', 'falling']);

/** A change of inputs is a jump of its own, unless the step in view is one. That is then changed. */
export function Inputs({ model, step, at, outlook }: TimedProps): ReactNode {
  const ids = idsWithRole(model, 'input');
  const { cause, directions } = step.moment!;
  const amends = cause === 'start' || cause === 'inputs';
  if (ids.length === 0) return null;

  function change(values: Record<string, Value>, turned: HandMove['directions']): void {
    const like = moveLike(model, step);
    const move: HandMove = {
      cause: at === 0 && amends ? 'start' : 'inputs',
      values: { ...values, ...like.values, ...values },
      directions: { ...like.directions, ...turned },
    };
    makeMove(amends ? at - 1 : at, move);
  }

  return (
    <fieldset className="settings" disabled={!amends && !outlook.mayJump}>
      {ids.map((id) => {
        const slot = model.variables[id];
        const direction = directions[id];
        return direction ? (
          <label key={id} className="inline">
            {slot.name}
            <Choice
              label={slot.name}
              value={direction}
              options={DIRECTIONS}
              choose={(way) => change({}, { [slot.name]: way as typeof direction })}
            />
          </label>
        ) : (
          <SlotField
            key={id}
            slot={slot}
            value={valueOf(slot.type, step.state[id])}
            change={(value) => change({ [slot.name]: value }, {})}
          />
        );
      })}
    </fieldset>
  );
}

/** What the model lets happen by itself, each outcome with what it changes. */
export function Outcomes({
  model,
  step,
  at,
  outlook: { outcomes, instead, ending, reason },
}: TimedProps): ReactNode {
  const option = (outcome: TraceStep, after: number, label: string): ReactNode => (
    <div
      className={outcome.moment!.milliseconds ? 'move outcome deadline' : 'move outcome'}
      key={`${after} ${outcome.state.join()} ${outcome.rules.join()}`}
    >
      <button className="call" onClick={() => makeMove(after, moveLike(model, outcome))}>
        {label}
      </button>
      <small>{describeDifferences(model, outcome, step) || 'nothing changes'}</small>
    </div>
  );
  function labelOf(outcome: TraceStep): string {
    const { cause, milliseconds } = outcome.moment!;
    if (milliseconds) return `Wait until the next deadline (${describeTime(milliseconds)})`;
    return cause === 'transition' ? describeCause(model, outcome) : CAUSES[cause];
  }
  const describeEnding = (how: NonNullable<Outlook['ending']>): string =>
    model.timing === 'durations' && how === 'quiescent'
      ? 'No deadline is running.'
      : `Left alone, it ${ENDINGS[how]}.`;
  return (
    <>
      {outcomes.map((outcome) => option(outcome, at, labelOf(outcome)))}
      {ending && <small>{reason ? <Reason {...reason} /> : describeEnding(ending)}</small>}
      {instead.map((outcome) => option(outcome, at - 1, 'or instead'))}
    </>
  );
}
