import type { Pattern, Stuck } from './circuit.ts';
import { type Block, blockOf, commonestLane, countLanes, fullBlock, LANES, patternIn } from './lanes.ts';
import { separate } from './search.ts';
import { type Bench, Simulation } from './simulation.ts';

/** A class of faults, with what is known of it so far. */
export interface Target extends Stuck {
  outcome: Pattern | 'none' | 'undecided';
  /** About what share of random patterns reveal it. */
  ease: number;
}

/** Gives 32 random bits. */
export type RandomWord = () => number;

/** A fault that so many random patterns have revealed is easy, and is simulated no further. */
const ENOUGH_HITS = 8;
const COMBINATIONAL_ROUNDS = 16;
const SEQUENCE_LENGTHS = [4, 16, 16, 64, 64, 64, 256, 256];
const STEPS_BEYOND = 8;
const WORK = {
  randomSequences: 100_000_000,
  /** What each pass allows one fault of a sequential circuit, and all of them together. */
  passes: [100_000, 1_000_000, 8_000_000],
  sequentialSearch: 200_000_000,
};
/** Nodes times steps, which bounds the memory of one simulation. */
const LARGEST_SIMULATION = 4_000_000;

export function isOpen({ outcome }: Target): boolean {
  return outcome === 'undecided';
}

export function isRevealed({ outcome }: Target): boolean {
  return typeof outcome !== 'string';
}

/** Finds a pattern for each target, or proves that there is none. Random patterns come first, as they cost least. */
export function classify(bench: Bench, targets: readonly Target[], random: RandomWord): void {
  if (bench.circuit.isSequential) {
    tryRandomSequences(bench, targets, random);
    const hasWorkLeft = bench.effort.allow(WORK.sequentialSearch);
    for (const work of WORK.passes) searchEach(bench, targets, random, work, hasWorkLeft);
  } else {
    tryRandomVectors(bench, targets, random);
    searchEach(bench, targets, random, Infinity, () => true);
  }
}

function tryRandomVectors(bench: Bench, targets: readonly Target[], random: RandomWord): void {
  let counted = targets.map((target) => ({ target, hits: 0 }));
  for (let round = 1; round <= COMBINATIONAL_ROUNDS && counted.length > 0; round++) {
    const block = fullBlock([Int32Array.from(bench.circuit.inputs, random)]);
    const simulation = new Simulation(bench, block);
    const lanes = counted.map(({ target }) => simulation.revealing(target));
    counted.forEach((entry, i) => {
      entry.hits += countLanes(lanes[i]);
      entry.target.ease = entry.hits / (round * LANES);
    });
    adopt(
      block,
      counted.map(({ target }) => target),
      lanes,
    );
    counted = counted.filter(({ hits }) => hits < ENOUGH_HITS);
  }
}

function tryRandomSequences(bench: Bench, targets: readonly Target[], random: RandomWord): void {
  const hasWorkLeft = bench.effort.allow(WORK.randomSequences);
  for (const length of SEQUENCE_LENGTHS) {
    const open = targets.filter(isOpen);
    if (open.length === 0 || !hasWorkLeft() || length * bench.circuit.size > LARGEST_SIMULATION) return;
    tryBlock(bench, randomSequences(bench, length, random), open);
  }
}

/** In half of the lanes an input mostly keeps one value, or else a reset line would never let the circuit get far. */
function randomSequences({ circuit }: Bench, length: number, random: RandomWord): Block {
  const habits = circuit.inputs.map(() => ({ isSteady: random(), usual: random() }));
  const step = (): Int32Array =>
    Int32Array.from(habits, ({ isSteady, usual }) => {
      const rarely = random() & random() & random() & random() & random();
      return (isSteady & (usual ^ rarely)) | (~isSteady & random());
    });
  return fullBlock(Array.from({ length }, step));
}

function searchEach(
  bench: Bench,
  targets: readonly Target[],
  random: RandomWord,
  work: number,
  hasWorkLeft: () => boolean,
): void {
  let open = targets.filter(isOpen);
  while (open.length > 0 && hasWorkLeft()) {
    const target = open.pop()!;
    const found = separate(bench, { fault: target }, work);
    target.outcome = found === 'alike' ? 'none' : found;
    if (typeof found === 'string') continue;
    tryBlock(bench, bench.circuit.isSequential ? branchingOff(bench, found, random) : blockOf([found]), open);
    open = open.filter(isOpen);
  }
}

/** A sequence that was hard to find passes through rare states. Each lane follows it for a while, and goes on at random. */
function branchingOff(bench: Bench, pattern: Pattern, random: RandomWord): Block {
  const block = randomSequences(bench, pattern.length + STEPS_BEYOND, random);
  pattern.forEach((codes, step) => {
    // Four lanes leave it at each of its last steps.
    const following = -1 << Math.max(0, LANES - 4 * (pattern.length - step + 1));
    const words = block.steps[step];
    codes.forEach((code, i) => (words[i] = (-code & following) | (words[i] & ~following)));
  });
  return block;
}

function tryBlock(bench: Bench, block: Block, open: readonly Target[]): void {
  const simulation = new Simulation(bench, block);
  adopt(
    block,
    open,
    open.map((target) => simulation.revealing(target)),
  );
}

/** Gives the open targets that the block reveals as few of its patterns as greed can find. */
function adopt(block: Block, targets: readonly Target[], lanes: readonly number[]): void {
  let waiting = [...targets.keys()].filter((i) => lanes[i] !== 0 && isOpen(targets[i]));
  while (waiting.length > 0) {
    const lane = commonestLane(waiting.map((i) => lanes[i]));
    const pattern = patternIn(block, lane);
    for (const i of waiting) {
      if ((lanes[i] >>> lane) & 1) targets[i].outcome = pattern;
    }
    waiting = waiting.filter((i) => isOpen(targets[i]));
  }
}
