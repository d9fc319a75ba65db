import { inputWire, type Wire } from '../../solvers/circuit/circuit.ts';
import { CircuitCopy } from '../../solvers/circuit/to-clauses.ts';
import { effortLimit, type Poll } from '../../solvers/limit.ts';
import { type SatAnswer, SatSolver } from '../../solvers/sat/index.ts';
import type { Column, Network } from './network.ts';

const MOST_CONFLICTS = 200_000;

/** Looks for columns with a SAT solver, which is given only the gates that it is asked about. */
export class Finder {
  private readonly network: Network;
  private readonly poll: Poll;
  private readonly solver: SatSolver;
  private readonly copy: CircuitCopy;

  constructor(network: Network, poll: Poll) {
    this.network = network;
    this.poll = poll;
    this.solver = new SatSolver({ poll });
    this.copy = new CircuitCopy(network.circuit, this.solver);
  }

  attempt(wires: readonly Wire[], mostConflicts: number): SatAnswer {
    this.poll();
    return this.solver.solve(
      wires.map((wire) => this.copy.lit(wire)),
      mostConflicts,
    );
  }

  /** Throws at the limit of effort. */
  isPossible(wires: readonly Wire[]): boolean {
    const answer = this.attempt(wires, MOST_CONFLICTS);
    if (answer === 'unknown') throw effortLimit();
    return answer === 'sat';
  }

  /** In the last solution. */
  isHigh(wire: Wire): boolean {
    return this.solver.value(this.copy.lit(wire));
  }

  /** That of the last solution. A cause that was never asked about is at its default. */
  column(): Column {
    const { causes, model } = this.network.graph;
    return Uint8Array.from(causes, (id, cause) =>
      this.copy.has(cause) ? Number(this.isHigh(inputWire(cause))) : (model.variables[id].default ?? 0),
    );
  }

  /** The positions of conditions that together make the goal impossible, none of which can be left out. */
  blame(goal: Wire, conditions: readonly Wire[][]): number[] {
    const allows = (kept: number[]): boolean =>
      this.isPossible([goal, ...kept.flatMap((i) => conditions[i])]);
    let blamed = [...conditions.keys()];
    allows(blamed);
    const core = new Set(this.solver.core());
    blamed = blamed.filter((i) => conditions[i].some((wire) => core.has(this.copy.lit(wire))));
    for (const candidate of blamed) {
      const others = blamed.filter((i) => i !== candidate);
      if (!allows(others)) blamed = others;
    }
    return blamed;
  }
}
