import type { Place, Route } from './scout.ts';
import type { Sequence, Stimulus } from './sequence.ts';

// Shorter sequences that may fail as a longer one does. Each keeps the start.

const MOST_KINDS = 20;
const MOST_STEPS_FOR_PAIRS = 30;

/** The last 1, 2, 4 … steps, each after the shortest way there that the route's own steps offer. */
export function* shortcuts({ sequence, places }: Route): Generator<Sequence> {
  const arrivals = shortestArrivals({ sequence, places });
  for (let kept = 1; kept < sequence.length; kept *= 2) {
    const way: Stimulus[] = [];
    for (let at = arrivals.get(places.at(-kept - 1)!)!; at > 0; at = arrivals.get(places[at - 1])!) {
      way.push(sequence[at]);
    }
    yield [sequence[0], ...way.reverse(), ...sequence.slice(-kept)];
  }
}

/** For each place: the position of the last step on a shortest way to it. */
function shortestArrivals({ places }: Route): Map<Place, number> {
  const departures = new Map(places.map((place): [Place, number[]] => [place, []]));
  for (let i = 1; i < places.length; i++) departures.get(places[i - 1])!.push(i);
  const arrivals = new Map([[places[0], 0]]);
  for (const place of arrivals.keys()) {
    for (const i of departures.get(place)!) if (!arrivals.has(places[i])) arrivals.set(places[i], i);
  }
  return arrivals;
}

/** Without one stretch that leads back to where it began, the longest first. */
export function* withoutLoops({ sequence, places }: Route): Generator<Sequence> {
  const loops = [...places.keys()]
    .map((from) => ({ from, to: places.indexOf(places[from], from + 1) }))
    .filter(({ to }) => to > 0)
    .sort((a, b) => b.to - b.from - (a.to - a.from));
  for (const { from, to } of loops) yield sequence.toSpliced(from + 1, to - from);
}

/** Without one stretch of so many steps. */
export function* withoutStretches(sequence: Sequence, size: number): Generator<Sequence> {
  for (let from = 1; from < sequence.length; from += size) yield sequence.toSpliced(from, size);
}

/** Without all calls of one kind, since a failure seldom needs every kind. The last step stays. */
export function* withoutKinds(sequence: Sequence): Generator<Sequence> {
  const isEnd = (i: number): boolean => i === 0 || i === sequence.length - 1;
  const actions = new Set(sequence.slice(1).map(({ call }) => call?.action));
  if (actions.size > MOST_KINDS) return;
  for (const action of actions) {
    yield sequence.filter(({ call }, i) => isEnd(i) || call?.action !== action);
  }
}

/** Without two steps, which may undo each other. */
export function* withoutPairs(sequence: Sequence): Generator<Sequence> {
  if (sequence.length > MOST_STEPS_FOR_PAIRS) return;
  for (let second = 2; second < sequence.length - 1; second++) {
    for (let first = 1; first < second; first++) yield sequence.toSpliced(second, 1).toSpliced(first, 1);
  }
}
