import { isLandmark } from '../../../model/quantity.ts';
import { idsWithRole } from '../../../model/queries.ts';
import type { Step } from '../../../model/model.ts';
import { fits, type ScalarType } from '../../../model/types.ts';
import type { Reading, TestStep } from '../../answer.ts';
import { asTraceStep, Explorer } from '../../qualitative/explorer.ts';
import { isTestersJump } from '../../qualitative/observations.ts';
import { hullOf } from '../../qualitative/readings.ts';
import type { TraceStep } from '../../replay.ts';
import type { Contest, Outcome } from './contest.ts';
import { type Event, type Move, sightedIn, START } from './events.ts';
import { runGiving } from './runs.ts';
import type { Subject } from './subject.ts';

const explorers = new WeakMap<Subject, Explorer>();

/** The test that expects these outcomes of the model. */
export function stepsExpecting(contest: Contest, outcomes: readonly Outcome[]): TestStep[] {
  const { readings, model } = contest.model;
  const stays = ['rest', 'divergence'].includes(outcomes.at(-1)!.event.kind);
  return readings.along(runGiving(contest, 'model', outcomes), false, true, stays).map((step) => ({
    ...step,
    readings: step.readings.map((reading) => withEnds(reading, model.variables[reading.variable].type)),
  }));
}

/**
 * The numbers that an interval allows include its ends. Saying so makes a test wait for a reading well inside it,
 * even where the model has no other, so that a quantity that is stuck at a landmark does not pass.
 */
function withEnds(reading: Reading, type: ScalarType): Reading {
  if (type.kind !== 'quantity') return reading;
  const { min, max } = hullOf(reading.allowed);
  const isInside = (code: number): boolean => fits(type, code) && !isLandmark(code);
  const [below, above] = [isInside(min) ? min - 1 : min, isInside(max) ? max + 1 : max];
  return { ...reading, allowed: { min: below, max: above } };
}

export function traceOf(subject: Subject, steps: readonly Step[]): TraceStep[] {
  const { arena, space } = subject.dynamics;
  if (!explorers.has(subject))
    explorers.set(subject, new Explorer(subject.model, arena.monitor.poll, space.encoding));
  return explorers.get(subject)!.along(steps).map(asTraceStep);
}

/** What the tester does and sees in a test. */
export function eventsIn({ dynamics, logic, sets, isUnread }: Subject, steps: readonly TestStep[]): Event[] {
  const { timeline, inputs, space } = dynamics;
  const valuesOf = ({ state }: Step, ids: number[]): number[] => ids.map((id) => state[id]);
  const events: Event[] = [
    { kind: 'look', sight: valuesOf(steps[0], idsWithRole(timeline.source, 'uncontrolled')) },
  ];
  let move: Move | undefined = { action: START, args: valuesOf(steps[0], inputs) };
  for (const step of steps) {
    if (isTestersJump(timeline, step)) move = step.call;
    if (logic.intersects(isUnread, sets.having(space.encoding.layout.current, step.state))) continue;
    const sight = valuesOf(step, sightedIn(timeline));
    if (move || sight.join() !== events.at(-1)!.sight!.join()) events.push({ kind: 'sight', sight, move });
    move = undefined;
  }
  return steps.at(-1)!.stays ? [...events, { kind: 'rest' }] : events;
}
