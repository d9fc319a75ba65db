import type { Quantity } from '../../encoding/qualitative/quantities.ts';
import type { Timeline } from '../../encoding/timeline.ts';
import type { Step } from '../../model/model.ts';
import { isLandmark } from '../../model/quantity.ts';
import { idsWhere } from '../../model/queries.ts';
import { durationsIn } from '../../model/refinement.ts';
import { type Bounds, boundsOf } from '../../model/types.ts';

// A running test cannot count states. It can only wait for what it reads, and then make its next jump.

export function observablesOf({ source }: Timeline): number[] {
  return idsWhere(source, ({ role, result }) => (role === 'output' && !result) || role === 'uncontrolled');
}

export function rampedInputsOf({ source }: Timeline): number[] {
  return idsWhere(source, ({ role, type }) => role === 'input' && type.kind === 'quantity');
}

/** The inputs that are moving in a step. */
export function rampsIn({ source, quantities }: Timeline, { state }: Step): Quantity[] {
  return quantities.filter(
    ({ id, direction }) => source.variables[id]?.role === 'input' && state[direction] !== 0,
  );
}

/** The quantities that are moving through a landmark in a step, each with its direction. */
export function passingIn({ quantities }: Timeline, { state }: Step): Map<number, number> {
  const passing = quantities.filter(({ id, direction }) => isLandmark(state[id]) && state[direction] !== 0);
  return new Map(passing.map(({ id, direction }) => [id, state[direction]]));
}

export function isTestersJump({ source, happenings }: Timeline, { call }: Step): boolean {
  return call !== undefined && (call.action < source.actions.length || call.action === happenings.change);
}

/** The positions of the steps, in runs that each begin with the start or with a jump of the tester. */
export function segmentsOf(timeline: Timeline, steps: readonly Step[]): number[][] {
  const segments: number[][] = [];
  steps.forEach((step, i) =>
    i === 0 || isTestersJump(timeline, step) ? segments.push([i]) : segments.at(-1)!.push(i),
  );
  return segments;
}

/** Whether `lasts` says when the segment ends, so that its end need not be seen. */
export function isOnTheClock(
  { source }: Timeline,
  steps: readonly Step[],
  segment: readonly number[],
): boolean {
  return segment.some((i) => durationsIn(source, steps[i].state).length > 0);
}

/**
 * For each step that a test waits for, the codes of each observable that end the wait. A state within a chain
 * of transitions is never read. An instant is too short to see, so a landmark counts as met from then on, and
 * one that is merely passed is not waited for. Landmarks that may be met together only by chance must be seen together.
 * A jump at a landmark that a quantity is passing comes a little late, so the quantity need not be there afterwards.
 */
export function awaitedIn(
  timeline: Timeline,
  steps: readonly Step[],
  isTransient: (step: number) => boolean,
  isCertain: boolean,
): Map<number, Bounds[]> {
  const ids = observablesOf(timeline);
  const telling = [...ids, ...rampedInputsOf(timeline)];
  const isQuantity = (id: number): boolean => timeline.source.variables[id].type.kind === 'quantity';
  const awaited = new Map<number, Bounds[]>();
  let previous: Step | undefined;
  /** By quantity: the side to which it may have overshot the landmark that the run has it at. */
  let overshot = new Map<number, number>();
  for (const segment of segmentsOf(timeline, steps)) {
    if (segment[0] > 0) overshot = new Map([...passingIn(timeline, steps[segment[0] - 1]), ...overshot]);
    const readable = segment.filter((i) => !isTransient(i));
    readable.forEach((i, position) => {
      const { state } = steps[i];
      for (const id of overshot.keys()) if (state[id] !== steps[i - 1].state[id]) overshot.delete(id);
      const next = steps[readable[position + 1]]?.state;
      const hasChanged = (id: number): boolean => state[id] !== previous!.state[id];
      const turns = (id: number): boolean => hasChanged(id) && next[id] === previous!.state[id];
      // Any other output that is different for just an instant can be seen only where a ramp pauses.
      const isVisible = (id: number): boolean => isQuantity(id) || rampedInputsOf(timeline).some(hasChanged);
      const isPassed =
        state[timeline.isPoint] === 1 && next && !ids.some((id) => previous && turns(id) && isVisible(id));
      if (position > 0 && (isPassed || !telling.some(hasChanged))) return;
      const approaches = ids.map((id) =>
        isQuantity(id) && isLandmark(state[id]) && previous ? state[id] - previous.state[id] : 0,
      );
      if (!isCertain && approaches.filter((approach) => approach !== 0).length > 1) approaches.fill(0);
      const sides = ids.map((id, k) => approaches[k] || (overshot.get(id) ?? 0));
      const codes = ids.map((id, k): Bounds => ({
        min: sides[k] < 0 ? 0 : state[id],
        max: sides[k] > 0 ? boundsOf(timeline.source.variables[id].type).max : state[id],
      }));
      awaited.set(i, codes);
      previous = steps[i];
    });
  }
  return awaited;
}
