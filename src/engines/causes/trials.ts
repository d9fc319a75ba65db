import { isInverted, nodeOf, type Wire } from '../../solvers/circuit/circuit.ts';
import type { Shown } from './classify.ts';
import type { Column, Move, Network, Pair } from './network.ts';

/** A pair that can be shown, and so must be. */
export type Demand = Pair & Shown;

const LANES = 32;

/** Tries the moves of all demands on a column at once: each set of changed causes has a bit of a word. */
export class Trials {
  private readonly network: Network;
  private readonly demands: readonly Demand[];
  private readonly moves: Move[] = [[]];
  /** For each demand, the lanes in which its cause, its whole move, and the rest of its move are changed. */
  private readonly lanes: { alone: number; whole: number; rest: number }[];
  /** For each word, the value of each node. */
  private readonly words: Int32Array[];

  constructor(network: Network, demands: readonly Demand[]) {
    this.network = network;
    this.demands = demands;
    const known = new Map([['', 0]]);
    const laneOf = (move: Move): number => {
      if (!known.has(move.join())) known.set(move.join(), this.moves.push(move) - 1);
      return known.get(move.join())!;
    };
    this.lanes = demands.map(({ cause, move }) => ({
      alone: laneOf([cause]),
      whole: laneOf(move),
      rest: laneOf(move.filter((each) => each !== cause)),
    }));
    this.words = Array.from(
      { length: Math.ceil(this.moves.length / LANES) },
      () => new Int32Array(network.size),
    );
  }

  /** The positions of the demands that their moves show from a feasible column. It mirrors `Network.shows`. */
  shownFrom(column: Column): number[] {
    const { effects, feasible } = this.network;
    this.simulate(column);
    const shown: number[] = [];
    this.lanes.forEach(({ alone, whole, rest }, i) => {
      const effect = effects[this.demands[i].effect];
      const value = this.isHigh(effect, 0);
      const isShown =
        this.isHigh(effect, alone) !== value &&
        this.isHigh(effect, whole) !== value &&
        this.isHigh(effect, rest) === value &&
        this.isHigh(feasible, whole);
      if (isShown) shown.push(i);
    });
    return shown;
  }

  private isHigh(wire: Wire, lane: number): boolean {
    const bit = (this.words[Math.floor(lane / LANES)][nodeOf(wire)] >>> (lane % LANES)) & 1;
    return (bit === 1) !== isInverted(wire);
  }

  private simulate(column: Column): void {
    const { left, right, inputCount } = this.network.circuit.netlist;
    this.words.forEach((values, word) => {
      for (let cause = 0; cause < column.length; cause++) values[cause + 1] = -column[cause];
      this.moves.slice(word * LANES, (word + 1) * LANES).forEach((move, lane) => {
        for (const cause of move) values[cause + 1] ^= 1 << lane;
      });
      const valueOf = (wire: Wire): number =>
        isInverted(wire) ? ~values[nodeOf(wire)] : values[nodeOf(wire)];
      for (let node = inputCount + 1; node < values.length; node++) {
        values[node] = valueOf(left[node]) & valueOf(right[node]);
      }
    });
  }
}
