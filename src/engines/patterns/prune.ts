import type { Pattern, Stuck } from './circuit.ts';
import { isRevealed, type Target } from './classify.ts';
import { forEachLane, inBatches, LANES } from './lanes.ts';
import { type Bench, Simulation } from './simulation.ts';

/** For each pattern, the positions of the faults that it reveals. */
export function revealedBy(bench: Bench, patterns: readonly Pattern[], faults: readonly Stuck[]): number[][] {
  const revealed = patterns.map((): number[] => []);
  inBatches(patterns).forEach((batch, i) => {
    const simulation = Simulation.of(bench, batch);
    faults.forEach((fault, position) => {
      forEachLane(simulation.revealing(fault), (lane) => revealed[i * LANES + lane].push(position));
    });
  });
  return revealed;
}

export function patternsOf(targets: readonly Target[]): Pattern[] {
  return [...new Set(targets.filter(isRevealed).map(({ outcome }) => outcome as Pattern))];
}

/** Static compaction: drops each pattern whose faults the others reveal too, those that reveal least first. */
export function dropSpare(bench: Bench, all: readonly Target[]): void {
  const targets = all.filter(isRevealed);
  const patterns = patternsOf(targets);
  const revealed = revealedBy(bench, patterns, targets);
  const revealers = new Int32Array(targets.length);
  for (const positions of revealed) positions.forEach((position) => revealers[position]++);

  for (const i of [...patterns.keys()].sort((a, b) => revealed[a].length - revealed[b].length)) {
    const isSpare = revealed[i].every((position) => revealers[position] > 1);
    for (const position of revealed[i]) {
      if (isSpare) revealers[position]--;
      else targets[position].outcome = patterns[i];
    }
  }
}

/** Ends each sequence at the last step that one of its targets needs. */
export function shorten(bench: Bench, targets: readonly Target[]): void {
  for (const pattern of patternsOf(targets)) {
    const simulation = Simulation.of(bench, [pattern]);
    const own = targets.filter(({ outcome }) => outcome === pattern);
    let last = 0;
    for (const target of own) {
      simulation.follow(target, 1, ({ revealed }, step) => {
        last = Math.max(last, step);
        return 1 & ~revealed;
      });
    }
    const shortened = pattern.slice(0, last + 1);
    for (const target of own) target.outcome = shortened;
  }
}
