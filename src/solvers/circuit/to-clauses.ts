import { type Lit, literal, negate, type SatSolver } from '../sat/index.ts';
import { type Circuit, isInverted, nodeOf, type Wire } from './circuit.ts';

/** One copy of a circuit in a SAT solver. Gates become clauses when they are first asked for. */
export class CircuitCopy {
  private readonly circuit: Circuit;
  private readonly solver: SatSolver;
  private readonly lits = new Map<number, Lit>();

  constructor(circuit: Circuit, solver: SatSolver) {
    this.circuit = circuit;
    this.solver = solver;
    solver.addClause([negate(this.input(-1))]);
  }

  /** Ties an input that has not been used yet to a literal of another copy. */
  bind(input: number, lit: Lit): void {
    this.lits.set(input + 1, lit);
  }

  /** Whether an input has been used. */
  has(input: number): boolean {
    return this.lits.has(input + 1);
  }

  input(input: number): Lit {
    if (!this.lits.has(input + 1)) this.bind(input, literal(this.solver.addVariable()));
    return this.lits.get(input + 1)!;
  }

  lit(wire: Wire): Lit {
    if (this.lits.has(nodeOf(wire))) return this.known(wire);
    for (const gate of this.circuit.gatesUnder([wire], (node) => this.lits.has(node))) this.define(gate);
    return this.known(wire);
  }

  private known(wire: Wire): Lit {
    const lit = this.lits.get(nodeOf(wire)) ?? this.input(nodeOf(wire) - 1);
    return isInverted(wire) ? negate(lit) : lit;
  }

  private define(gate: number): void {
    const { solver } = this;
    const [a, b, c] = this.circuit.operandsOf(gate).map((operand) => this.known(operand));
    const output = literal(solver.addVariable());
    this.lits.set(gate, output);
    if (c === undefined) {
      solver.addClause([negate(output), a]);
      solver.addClause([negate(output), b]);
      solver.addClause([output, negate(a), negate(b)]);
      return;
    }
    solver.addClause([negate(a), negate(b), output]);
    solver.addClause([negate(a), b, negate(output)]);
    solver.addClause([a, negate(c), output]);
    solver.addClause([a, c, negate(output)]);
  }
}
