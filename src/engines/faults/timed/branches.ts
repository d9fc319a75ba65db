import type { Step } from '../../../model/model.ts';
import { isLandmark } from '../../../model/quantity.ts';
import { idsWithRole } from '../../../model/queries.ts';
import { fits, hullOf, type ScalarType } from '../../../model/types.ts';
import { FALSE } from '../../../solvers/logic.ts';
import type { Reading, TestStep } from '../../answer.ts';
import { asTraceStep, Explorer } from '../../qualitative/explorer.ts';
import {
  isOnTheClock,
  isTestersJump,
  observablesOf,
  rampedInputsOf,
  segmentsOf,
} from '../../qualitative/observations.ts';
import type { TraceStep } from '../../replay.ts';
import type { Contest, Outcome } from './contest.ts';
import { type Event, type Move, sightedIn, START } from './events.ts';
import { outcomesOfModel } from './plans.ts';
import { runGiving } from './runs.ts';
import type { Subject } from './subject.ts';

const explorers = new WeakMap<Subject, Explorer>();

/** The test that expects these outcomes of the model. */
export function stepsExpecting(contest: Contest, outcomes: readonly Outcome[]): TestStep[] {
  const { readings, model } = contest.model;
  const stays = ['rest', 'divergence'].includes(outcomes.at(-1)!.event.kind);
  const run = runGiving(contest, 'model', outcomes);
  const settling = settlingSteps(contest, outcomes, run);
  const steps = readings.along(run, false, true, stays);
  const beforeJumps = segmentsOf(model.timeline, steps)
    .slice(0, -1)
    .map((segment) => segment.slice(1).findLast((i) => steps[i].readings.length > 0));
  return steps.map((step, i) => ({
    ...step,
    stays: step.stays ?? (settling.includes(i) || undefined),
    goesDeep: beforeJumps.includes(i) || undefined,
    readings: step.readings.map((reading) => withEnds(reading, model.variables[reading.variable].type)),
  }));
}

/**
 * A reading is near a landmark before it gets there. So where an output comes to rest on one, the test lets it
 * settle before the next jump.
 */
function settlingSteps(contest: Contest, outcomes: readonly Outcome[], run: readonly Step[]): number[] {
  const { timeline, variables } = contest.model.model;
  const quantities = idsWithRole(timeline.source, 'output').filter(
    (id) => variables[id].type.kind === 'quantity',
  );
  const [, ...origins] = outcomes
    .filter((_, i) => outcomes[i + 1]?.event.move)
    .map(({ position }) => position);
  return origins.flatMap((origin, k) => {
    const segment = segmentsOf(timeline, run)[k];
    const last = run[segment.at(-1)!];
    const hasArrived = (id: number): boolean =>
      isLandmark(last.state[id]) && segment.some((i) => run[i].state[id] !== last.state[id]);
    const mustRest = outcomesOfModel(contest.optionAt(origin)!).every(({ event }) => event.kind === 'rest');
    const settles = mustRest && quantities.some(hasArrived) && !isOnTheClock(timeline, run, segment);
    return settles ? segment.slice(-1) : [];
  });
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
  if (!explorers.has(subject)) {
    explorers.set(subject, new Explorer(subject.model, arena.monitor.poll, space.encoding));
  }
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

/** Whether a test waits for a plain value that the model has for just an instant, so that no system would pass it. */
export function waitsForAnInstant(subject: Subject, steps: readonly TestStep[]): boolean {
  const { dynamics, logic, model } = subject;
  const { timeline, variables } = model;
  return segmentsOf(timeline, steps).some((segment) => {
    const awaited = segment.map((i) => steps[i]).filter(({ readings }) => readings.length > 0);
    return awaited.slice(1).some((step, k) => {
      const hasChanged = (id: number): boolean => step.state[id] !== awaited[k].state[id];
      // A ramp pauses on a landmark.
      if (step.state[timeline.isPoint] === 0 || rampedInputsOf(timeline).some(hasChanged)) return false;
      const next = subject.settled(dynamics.after(dynamics.like(step, dynamics.visible)));
      const isGone = (id: number): boolean =>
        next !== FALSE && !logic.intersects(next, dynamics.like(step, [id]));
      return observablesOf(timeline).some(
        (id) => variables[id].type.kind !== 'quantity' && hasChanged(id) && isGone(id),
      );
    });
  });
}
