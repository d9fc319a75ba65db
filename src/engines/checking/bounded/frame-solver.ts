import { inputWire, invert, type Wire } from '../../../solvers/circuit/circuit.ts';
import { CircuitCopy } from '../../../solvers/circuit/to-clauses.ts';
import type { Poll } from '../../../solvers/limit.ts';
import { type Lit, literal, negate, SatSolver } from '../../../solvers/sat/index.ts';
import type { Automaton } from './automaton.ts';

/** Twice the position of a latch, plus one if it is false. A cube lists them in ascending order. */
export type Bit = number;
export type Cube = readonly Bit[];

/** One step of an automaton in a solver, with only the gates that its questions have needed. */
export class FrameSolver {
  readonly solver: SatSolver;
  /** The number of clauses that were added for one question each. */
  spent = 0;
  private readonly automaton: Automaton;
  private readonly copy: CircuitCopy;
  private readonly nows: Lit[] = [];
  private readonly nexts: Lit[] = [];
  private temporary?: Lit;

  constructor(automaton: Automaton, facts: readonly Wire[], poll: Poll) {
    this.automaton = automaton;
    this.solver = new SatSolver({ poll });
    this.copy = new CircuitCopy(automaton.circuit, this.solver);
    for (const wire of facts) this.solver.addClause([this.lit(wire)]);
  }

  lit(wire: Wire): Lit {
    return this.copy.lit(wire);
  }

  now(bit: Bit): Lit {
    return (this.nows[bit >> 1] ??= this.copy.input(this.automaton.latches[bit >> 1].current)) ^ (bit & 1);
  }

  next(bit: Bit): Lit {
    return (this.nexts[bit >> 1] ??= this.lit(this.automaton.latches[bit >> 1].value)) ^ (bit & 1);
  }

  exclude(cube: Cube): void {
    this.solver.addClause(cube.map((bit) => negate(this.now(bit))));
  }

  /** `unlessAll` cannot all hold, for this question only. */
  isPossible(facts: readonly Lit[], unlessAll?: readonly Lit[]): boolean {
    const { solver } = this;
    if (this.temporary !== undefined) solver.addClause([negate(this.temporary)]);
    this.temporary = unlessAll && literal(solver.addVariable());
    if (this.temporary === undefined) return solver.solve(facts) === 'sat';
    this.spent += 1;
    solver.addClause([this.temporary, ...unlessAll!].map(negate));
    return solver.solve([this.temporary, ...facts]) === 'sat';
  }

  /** In the solution that was last found. What the solver has never seen is left out. */
  state(): Bit[] {
    const { copy, solver } = this;
    const bits: Bit[] = [];
    this.automaton.latches.forEach(({ current }, i) => {
      if (copy.has(current)) bits.push(2 * i + Number(!solver.value(this.now(2 * i))));
    });
    return bits;
  }

  choices(): Wire[] {
    const { copy, solver } = this;
    return this.automaton.choices
      .filter((input) => copy.has(input))
      .map((input) => (solver.value(copy.input(input)) ? inputWire(input) : invert(inputWire(input))));
  }
}
