import { inputWire, type Wire } from '../../../solvers/circuit/circuit.ts';
import { CircuitCopy } from '../../../solvers/circuit/to-clauses.ts';
import type { Poll } from '../../../solvers/limit.ts';
import { type Lit, literal, negate, SatSolver } from '../../../solvers/sat/index.ts';
import { type Path, UNKNOWN_BIT } from '../question.ts';
import type { Automaton } from './automaton.ts';

/** The runs of an automaton, one step longer at a time, in one incremental solver. */
export class Unroller {
  readonly solver: SatSolver;
  private readonly automaton: Automaton;
  private readonly copies: CircuitCopy[];

  /** `start` are the wires that hold in the first state. */
  constructor(automaton: Automaton, start: readonly Wire[], poll: Poll) {
    this.automaton = automaton;
    this.solver = new SatSolver({ poll });
    this.copies = [new CircuitCopy(automaton.circuit, this.solver)];
    for (const wire of start) this.solver.addClause([this.at(0, wire)]);
  }

  /** In steps. */
  get length(): number {
    return this.copies.length - 1;
  }

  at(time: number, wire: Wire): Lit {
    return this.copies[time].lit(wire);
  }

  extend(): void {
    const { automaton, solver, length } = this;
    const copy = new CircuitCopy(automaton.circuit, solver);
    for (const wire of automaton.steps) solver.addClause([this.at(length, wire)]);
    for (const { current, value } of automaton.latches) copy.bind(current, this.at(length, value));
    this.copies.push(copy);
  }

  newFact(): Lit {
    return literal(this.solver.addVariable());
  }

  equateIf(condition: Lit, a: Lit, b: Lit): void {
    this.solver.addClause([negate(condition), negate(a), b]);
    this.solver.addClause([negate(condition), a, negate(b)]);
  }

  /** The last state that was found, as wires. */
  lastState(): Wire[] {
    const { solver, length } = this;
    return this.automaton.latches.map(
      ({ current }) => inputWire(current) ^ Number(!solver.value(this.at(length, inputWire(current)))),
    );
  }

  /** The run that was last found. */
  path(loop?: number): Path {
    const { latches, choices, slice } = this.automaton;
    const states = this.copies.map((copy, time) => {
      const bits = new Int8Array(slice.originals.length).fill(UNKNOWN_BIT);
      const known = [
        ...latches.map(({ current }) => current),
        ...(time < this.length ? choices.filter((input) => copy.has(input)) : []),
      ];
      for (const input of known) bits[input] = Number(this.solver.value(copy.input(input)));
      return bits;
    });
    return { inputs: slice.originals, states, loop };
  }
}
