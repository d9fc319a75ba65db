import type { Pattern } from './circuit.ts';
import { blockOf, forEachLane, inBatches, lowestLane } from './lanes.ts';
import type { Rivals } from './miter.ts';
import type { Bench } from './simulation.ts';

const MOST_INPUTS = 10;
const REGISTERS_PER_CHARACTER = 16;

/** The registers of the reference circuit and then those of the faulty one, packed into the characters of a text. */
type JointState = string;

interface Arrival {
  from: JointState;
  codes: number[];
}

/** Tries every input in every pair of states that the rivals can reach, breadth first. It suits deep, narrow circuits. */
export function explore(bench: Bench, rivals: Rivals, work: number): Pattern | 'alike' | 'undecided' {
  const { circuit, effort } = bench;
  const { registers, outputs } = circuit;
  if (circuit.inputs.length > MOST_INPUTS) return 'undecided';
  const batches = everyInputInBatches(circuit.inputs.length);
  const hasWorkLeft = effort.allow(work);
  const resetWords = registers.map(({ initial }) => initial);
  const arrivals = new Map<JointState, Arrival | undefined>([
    [pack([...resetWords, ...resetWords], 0), undefined],
  ]);

  // A map visits what is added to it meanwhile, so it is the queue as well.
  for (const from of arrivals.keys()) {
    const words = unpack(from, 2 * registers.length);
    for (const { vectors, inputs, lanes } of batches) {
      if (!hasWorkLeft()) return 'undecided';
      effort.spend(2 * circuit.size + vectors.length * (registers.length + 10));
      const reference = circuit.settle(inputs, words, rivals.reference);
      const faulty = circuit.settle(inputs, words.slice(registers.length), rivals.fault);
      const differing = lanes & outputs.reduce((found, node) => found | (reference[node] ^ faulty[node]), 0);
      if (differing !== 0) return pathTo({ from, codes: vectors[lowestLane(differing)] }, arrivals);
      const nextWords = [
        ...registers.map(({ next }) => reference[next]),
        ...registers.map(({ next }) => faulty[next]),
      ];
      forEachLane(lanes, (lane) => {
        const state = pack(nextWords, lane);
        if (!arrivals.has(state)) arrivals.set(state, { from, codes: vectors[lane] });
      });
    }
  }
  return 'alike';
}

function everyInputInBatches(count: number): { vectors: number[][]; inputs: Int32Array; lanes: number }[] {
  const all = Array.from({ length: 2 ** count }, (_, bits) =>
    Array.from({ length: count }, (_, i) => (bits >> i) & 1),
  );
  return inBatches(all).map((vectors) => {
    const { steps, running } = blockOf(vectors.map((codes) => [codes]));
    return { vectors, inputs: steps[0], lanes: running[0] };
  });
}

function pack(words: readonly number[], lane: number): JointState {
  let state = '';
  for (let first = 0; first < words.length; first += REGISTERS_PER_CHARACTER) {
    const end = Math.min(first + REGISTERS_PER_CHARACTER, words.length);
    let bits = 0;
    for (let i = first; i < end; i++) bits |= ((words[i] >>> lane) & 1) << (i - first);
    state += String.fromCharCode(bits);
  }
  return state;
}

/** The same in every lane. */
function unpack(state: JointState, count: number): Int32Array {
  const words = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    const bits = state.charCodeAt(Math.floor(i / REGISTERS_PER_CHARACTER));
    words[i] = -((bits >> (i % REGISTERS_PER_CHARACTER)) & 1);
  }
  return words;
}

function pathTo(last: Arrival, arrivals: ReadonlyMap<JointState, Arrival | undefined>): Pattern {
  const backwards: Pattern = [];
  for (let step: Arrival | undefined = last; step; step = arrivals.get(step.from)) backwards.push(step.codes);
  return backwards.reverse();
}
