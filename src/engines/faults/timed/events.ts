import type { Timeline } from '../../../encoding/timeline.ts';
import type { Call } from '../../../model/model.ts';
import { observablesOf, rampedInputsOf } from '../../qualitative/observations.ts';

// A run as the tester knows it, in the codes of the model that the test expects.

/** The values of all that the tester can read, and of the inputs that it ramps. */
export type Sight = readonly number[];

/** A jump of the tester, or the start, whose arguments are the first inputs. */
export type Move = Call;

export const START = -1;

/** The readings stay for ever, or an output goes to infinity or beyond its landmarks. */
export type Ending = 'rest' | 'divergence' | 'exit';

export type Event =
  // Before the start: the uncontrolled variables.
  | { kind: 'look'; sight: Sight; move?: undefined }
  // Without a move, it differs from the sight before.
  | { kind: 'sight'; sight: Sight; move?: Move }
  | { kind: Ending; sight?: undefined; move?: undefined };

export function sightedIn(timeline: Timeline): number[] {
  return [...observablesOf(timeline), ...rampedInputsOf(timeline)];
}

export function keyOfMove(move?: Move): string {
  return move ? `${move.action}(${move.args.join()})` : '';
}

export function keyOfEvent({ kind, sight, move }: Event): string {
  return `${keyOfMove(move)} ${kind} ${sight?.join()}`;
}
