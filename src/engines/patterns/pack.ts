import type { Pattern } from './circuit.ts';
import { isRevealed, type RandomWord, type Target } from './classify.ts';
import { Cube } from './cube.ts';
import { Justifier } from './justify.ts';
import { commonestLane, fullBlock, lowestLane, patternIn } from './lanes.ts';
import { Region } from './region.ts';
import { revealWithin } from './search.ts';
import { type Bench, Simulation } from './simulation.ts';

/** A pattern is given up on the solver after so many searches in vain. */
const FAILED_SEARCHES = 8;
/** Past this, the solver adds no more faults to any pattern. */
const SEARCH_WORK = 40_000_000;

/** Dynamic compaction for a combinational circuit: each pattern is built to reveal as many faults as it can. */
export class Packer {
  private readonly bench: Bench;
  private readonly random: RandomWord;
  private readonly justifier: Justifier;
  private searchWork = 0;

  constructor(bench: Bench, random: RandomWord) {
    this.bench = bench;
    this.random = random;
    this.justifier = new Justifier(bench);
  }

  /** Replaces the targets' patterns with fewer. The hardest come first, since the easy ones tend to come for free. */
  pack(targets: readonly Target[]): void {
    let left = targets.filter(isRevealed);
    while (left.length > 0) {
      const simulation = this.filled(this.cubeFor(left.toSorted((a, b) => a.ease - b.ease)));
      const lanes = left.map((target) => simulation.revealing(target));
      const lane = commonestLane(lanes);
      const pattern = patternIn(simulation.block, lane);
      const isDone = (i: number): boolean => ((lanes[i] >>> lane) & 1) === 1;
      for (const target of left.filter((_, i) => isDone(i))) target.outcome = pattern;
      left = left.filter((_, i) => !isDone(i));
    }
  }

  /** It is sure to reveal the first. */
  private cubeFor([first, ...others]: readonly Target[]): Cube {
    const cube = new Cube(this.bench.circuit);
    this.narrowTo(cube, first, first.outcome as Pattern);
    let simulation = this.filled(cube);
    let failures = 0;
    for (const target of others) {
      if (cube.openInputs === 0) break;
      if (cube.values[target.node] === target.value) continue;
      const openBefore = cube.openInputs;
      const lanes = simulation.revealing(target);
      // What every filling reveals needs no more inputs fixed.
      if (lanes === -1) continue;
      if (lanes !== 0) {
        this.justifier.narrow(cube, target, simulation, lowestLane(lanes));
      } else if (failures < FAILED_SEARCHES && this.searchWork < SEARCH_WORK) {
        if (this.search(cube, target) === 'failed') failures++;
      }
      if (cube.openInputs < openBefore) simulation = this.filled(cube);
    }
    return cube;
  }

  private search(cube: Cube, target: Target): 'added' | 'closed' | 'failed' {
    const { bench } = this;
    const region = new Region(bench, [target.node], cube);
    if (region.nodes.length === 0) return 'closed';
    const before = bench.effort.spent;
    const pattern = revealWithin(bench, cube, target, region);
    this.searchWork += bench.effort.spent - before;
    if (pattern) this.narrowTo(cube, target, pattern);
    return pattern ? 'added' : 'failed';
  }

  private narrowTo(cube: Cube, target: Target, pattern: Pattern): void {
    this.justifier.narrow(cube, target, Simulation.of(this.bench, [pattern]), 0);
  }

  /** The cube with its open inputs filled at random, differently in each lane. */
  private filled(cube: Cube): Simulation {
    return new Simulation(this.bench, fullBlock([cube.words(this.random)]));
  }
}
