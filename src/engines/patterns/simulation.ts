import { AND, type Circuit, NO_NODE, type Pattern, type Stuck } from './circuit.ts';
import { Disturbance, type Observability } from './disturbance.ts';
import type { Effort } from './effort.ts';
import { type Block, blockOf } from './lanes.ts';

/** What every part of the engine works on. */
export interface Bench {
  circuit: Circuit;
  effort: Effort;
}

/** Up to 32 patterns on the correct circuit, against which faults are tried one at a time. */
export class Simulation {
  readonly block: Block;
  private readonly circuit: Circuit;
  private readonly effort: Effort;
  private readonly steps: Disturbance[];
  private readonly observability: Observability;

  constructor({ circuit, effort }: Bench, block: Block) {
    this.circuit = circuit;
    this.effort = effort;
    this.block = block;
    effort.spend(circuit.size * block.steps.length);
    this.steps = circuit.run(block.steps).map((words) => new Disturbance(circuit, words));
    this.observability = { lanes: new Int32Array(circuit.size), isKnown: new Uint8Array(circuit.size) };
  }

  static of(bench: Bench, patterns: readonly Pattern[]): Simulation {
    return new Simulation(bench, blockOf(patterns));
  }

  /** The lanes in which some output differs. It is quickest for faults that come from the outputs towards the inputs. */
  revealing(fault: Stuck): number {
    const { running } = this.block;
    if (this.steps.length === 1) return this.revealingAtOnce(fault, running[0]);
    let revealed = 0;
    this.follow(fault, running[0], (disturbance) => {
      revealed |= disturbance.revealed;
      return running[0] & ~revealed;
    });
    return revealed;
  }

  /** Shows each step of the faulty circuit in some lanes. `visit` answers with the lanes to go on in. */
  follow(fault: Stuck, lanes: number, visit: (disturbance: Disturbance, step: number) => number): void {
    const { registers } = this.circuit;
    // For each register, the lanes in which it differs.
    const differences = new Int32Array(registers.length);
    for (let step = 0; step < this.steps.length && lanes !== 0; step++) {
      const disturbance = this.steps[step];
      const { words, correct } = disturbance;
      const running = lanes & this.block.running[step];
      for (let i = 0; i < registers.length; i++) {
        if (differences[i] === 0) continue;
        const { node } = registers[i];
        if (node !== fault.node) disturbance.set(node, correct[node] ^ (differences[i] & running));
      }
      disturbance.hold(fault.node, (correct[fault.node] & ~running) | (-fault.value & running));
      disturbance.spread();
      for (let i = 0; i < registers.length; i++) {
        differences[i] = words[registers[i].next] ^ correct[registers[i].next];
      }
      lanes = visit(disturbance, step);
      this.finish(disturbance);
    }
  }

  /** Up to the first fork, a fault has one path. All faults that get there share what is known of the fork. */
  private revealingAtOnce({ node, value }: Stuck, running: number): number {
    let lanes = (this.steps[0].correct[node] ^ -value) & running;
    while (lanes !== 0) {
      const reader = this.circuit.onlyReader(node);
      if (reader === NO_NODE) return lanes & this.observing(node, running);
      lanes &= this.passing(reader, node);
      node = reader;
    }
    return 0;
  }

  /** The lanes in which the gate's other operands let a change of this one through. */
  private passing(gate: number, operand: number): number {
    const { kinds, operands, firstOperand } = this.circuit;
    if (kinds[gate] !== AND) return -1;
    const { correct } = this.steps[0];
    let lanes = -1;
    for (let i = firstOperand[gate]; i < firstOperand[gate + 1]; i++) {
      const wire = operands[i];
      if (wire >> 1 !== operand) lanes &= correct[wire >> 1] ^ -(wire & 1);
    }
    return lanes;
  }

  private observing(node: number, running: number): number {
    const { lanes, isKnown } = this.observability;
    if (!isKnown[node]) {
      const [disturbance] = this.steps;
      disturbance.hold(node, disturbance.correct[node] ^ running);
      disturbance.spread(this.observability);
      lanes[node] = disturbance.revealed;
      isKnown[node] = 1;
      this.finish(disturbance);
    }
    return lanes[node];
  }

  /** Undoing comes first, because counting the work may end it. */
  private finish(disturbance: Disturbance): void {
    const work = 1 + disturbance.work + (this.circuit.registers.length >> 2);
    disturbance.undo();
    this.effort.spend(work);
  }
}
