import type { Model, Step } from '../model/model.ts';
import { durationsIn, type RefinementEntry } from '../model/refinement.ts';
import { quoted } from '../model/wording.ts';
import { Unrefinable } from './refined.ts';

/** An unbroken run of a value with `lasts`: the steps from `start` up to, but not including, `end`. */
interface Run {
  start: number;
  end: number;
  milliseconds: number;
  entry: RefinementEntry;
}

/**
 * The seconds of each step, such that every run of a value with `lasts` takes just that long. Steps outside
 * such runs have none, and neither have instants, unless the test ends on one that begins a run.
 */
export function durationsOf(
  model: Model,
  steps: readonly Step[],
  isInstant: (step: number) => boolean,
): (number | undefined)[] {
  const runs = runsIn(model, steps);
  const seconds = steps.map((): number | undefined => undefined);
  if (runs.length === 0) return seconds;
  const marks = [...new Set(runs.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  const lasting = marks.slice(1).map((end, i) => {
    const between = Array.from({ length: end - marks[i] }, (_, offset) => marks[i] + offset).filter(
      (step) => !isInstant(step),
    );
    return between.length === 0 && end === steps.length ? [end - 1] : between;
  });

  let times: Map<number, number> | undefined;
  // Where runs overlap there is slack, and no step should be left with next to none of it.
  for (let least = Math.min(...runs.map((run) => run.milliseconds)) / 2; !times && least >= 0.5; least /= 2) {
    times = schedule(marks, lasting, runs, Math.ceil(least));
  }
  if (!times) {
    const { entry } = runs.find((_, i) => !schedule(marks, lasting, runs.slice(0, i + 1), 1)) ?? runs[0];
    throw new Unrefinable(
      entry.span,
      `This breaks the order of events: ${quoted(entry.name)} cannot last ${entry.seconds} s beside the other durations of a test.`,
    );
  }
  lasting.forEach((among, i) => {
    if (!runs.some(({ start, end }) => start <= marks[i] && marks[i] < end)) return;
    const total = times.get(marks[i + 1])! - times.get(marks[i])!;
    const share = (count: number): number => Math.round((total * count) / among.length);
    among.forEach((step, k) => (seconds[step] = (share(k + 1) - share(k)) / 1000));
  });
  return seconds;
}

function runsIn(model: Model, steps: readonly Step[]): Run[] {
  const runs: Run[] = [];
  const latest = new Map<number, Run>();
  if (model.refinements.length === 0) return runs;
  steps.forEach(({ state }, i) => {
    for (const { variable, entry } of durationsIn(model, state)) {
      const run = latest.get(variable);
      if (run?.end === i && run.entry.name === entry.name) run.end += 1;
      else {
        latest.set(
          variable,
          runs[
            runs.push({ start: i, end: i + 1, milliseconds: Math.round(1000 * entry.seconds!), entry }) - 1
          ],
        );
      }
    }
  });
  return runs;
}

/** The earliest time of each mark, by Bellman and Ford; undefined if the durations contradict each other. */
function schedule(
  marks: readonly number[],
  lasting: readonly number[][],
  runs: readonly Run[],
  least: number,
): Map<number, number> | undefined {
  // Each says that the second mark is at least so much later than the first.
  const gaps = [
    ...lasting.flatMap(({ length }, i) => [
      [marks[i], marks[i + 1], length * least],
      ...(length === 0 ? [[marks[i + 1], marks[i], 0]] : []),
    ]),
    ...runs.flatMap(({ start, end, milliseconds }) => [
      [start, end, milliseconds],
      [end, start, -milliseconds],
    ]),
  ].sort(([a], [b]) => a - b);
  const times = new Map(marks.map((mark) => [mark, 0]));
  for (let round = 0; round <= marks.length; round++) {
    let hasMoved = false;
    for (const [from, to, gap] of gaps) {
      if (times.get(from)! + gap <= times.get(to)!) continue;
      times.set(to, times.get(from)! + gap);
      hasMoved = true;
    }
    if (!hasMoved) return times;
  }
  return undefined;
}
