import { AND } from './circuit.ts';
import type { Cube } from './cube.ts';
import { NodeQueue } from './node-queue.ts';
import type { Bench } from './simulation.ts';

/** The nodes through which a difference at some origins can reach an output or a register. */
export class Region {
  /** In ascending order. */
  readonly nodes: number[];
  readonly origins: number[];
  readonly has: Uint8Array;
  private readonly bench: Bench;

  /** The values that a cube fixes close some paths. */
  constructor(bench: Bench, origins: readonly number[], cube?: Cube) {
    this.bench = bench;
    this.has = new Uint8Array(bench.circuit.size);
    const reached = this.reachFrom(origins, cube);
    for (let i = reached.length - 1; i >= 0; i--) {
      if (!this.leadsOn(reached[i])) this.has[reached[i]] = 0;
    }
    this.nodes = reached.filter((node) => this.has[node]);
    this.origins = origins.filter((node) => this.has[node]);
    bench.effort.spend(2 * reached.length);
  }

  private reachFrom(origins: readonly number[], cube?: Cube): number[] {
    const { has } = this;
    const queue = new NodeQueue(this.bench.circuit);
    const reached: number[] = [];
    for (const node of origins) {
      has[node] = 1;
      queue.add(node);
    }
    while (queue.size > 0) {
      const node = queue.take();
      if (!has[node] && cube && this.isClosed(node, cube)) continue;
      has[node] = 1;
      reached.push(node);
      queue.addReadersOf(node);
    }
    return reached;
  }

  private isClosed(gate: number, { values }: Cube): boolean {
    const { kinds, operands, firstOperand } = this.bench.circuit;
    if (kinds[gate] !== AND) return false;
    for (let i = firstOperand[gate]; i < firstOperand[gate + 1]; i++) {
      const wire = operands[i];
      if (!this.has[wire >> 1] && values[wire >> 1] === (wire & 1)) return true;
    }
    return false;
  }

  private leadsOn(node: number): boolean {
    const { isEnd, readers, firstReader } = this.bench.circuit;
    for (let i = firstReader[node]; i < firstReader[node + 1]; i++) {
      if (this.has[readers[i]]) return true;
    }
    return isEnd[node] === 1;
  }
}
