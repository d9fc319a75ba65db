import { effortLimit, type Poll } from '../solvers/limit.ts';
import { type Lit, literal, negate, SatSolver } from '../solvers/sat/index.ts';
import type { Wire } from '../solvers/circuit/circuit.ts';
import type { Encoding } from './encoding.ts';
import { bitsOf, chooseCodes, type Field, fromBits, inputsOf, type Narrowing } from './field.ts';
import { CircuitCopy } from '../solvers/circuit/to-clauses.ts';
import { Unrolling } from './unrolling.ts';

/** For a finite model, in the SAT solver. */
export class ClauseUnrolling extends Unrolling {
  private readonly solver: SatSolver;
  private readonly copies: CircuitCopy[] = [];
  private readonly maxConflicts: number;

  constructor(encoding: Encoding, poll: Poll, maxConflicts: number) {
    super(encoding);
    this.solver = new SatSolver({ poll });
    this.maxConflicts = maxConflicts;
  }

  get size(): number {
    return this.solver.variables;
  }

  at(time: number, wire: Wire): Lit {
    return this.copyAt(time).lit(wire);
  }

  having(time: number, fields: readonly Field[], codes: readonly number[]): Lit[] {
    return this.litsFor(time, inputsOf(fields), bitsOf(fields, codes));
  }

  differing(time: number, fields: readonly Field[], codes: readonly number[]): Lit {
    const fact = literal(this.solver.addVariable());
    this.solver.addClause([fact, ...this.having(time, fields, codes)].map(negate));
    return fact;
  }

  retire(fact: Lit): void {
    this.solver.addClause([negate(fact)]);
  }

  agreeing(time: number, otherTime: number, fields: readonly Field[]): Lit {
    const fact = literal(this.solver.addVariable());
    for (const input of inputsOf(fields)) {
      const [one, other] = [time, otherTime].map((each) => this.copyAt(each).input(input));
      this.solver.addClause([negate(fact), negate(one), other]);
      this.solver.addClause([negate(fact), one, negate(other)]);
    }
    return fact;
  }

  disagreeing(time: number, otherTime: number, field: Field): Lit {
    const differences = field.inputs.map((input) => {
      const differs = literal(this.solver.addVariable());
      const [one, other] = [time, otherTime].map((each) => this.copyAt(each).input(input));
      this.solver.addClause([negate(differs), one, other]);
      this.solver.addClause([differs, one, other].map(negate));
      return differs;
    });
    const fact = literal(this.solver.addVariable());
    this.solver.addClause([negate(fact), ...differences]);
    return fact;
  }

  isPossible(facts: readonly Lit[]): boolean {
    const answer = this.solver.solve(facts, Math.max(1, this.maxConflicts - this.solver.conflicts));
    if (answer === 'unknown') throw effortLimit();
    return answer === 'sat';
  }

  read(time: number, fields: readonly Field[]): number[] {
    const copy = this.copyAt(time);
    return fields.map((field) =>
      fromBits(
        field,
        field.inputs.map((input) => this.solver.value(copy.input(input))),
      ),
    );
  }

  choose(facts: Lit[], time: number, fields: readonly Field[], favourites?: readonly number[][]): number[] {
    for (const input of inputsOf(fields)) this.copyAt(time).input(input);
    this.isPossible(facts);
    const keepOnly = (inputs: number[], bits: boolean[]): boolean => {
      const lits = this.litsFor(time, inputs, bits);
      const isPossible = lits.every((lit) => this.solver.value(lit)) || this.isPossible([...facts, ...lits]);
      if (isPossible) facts.push(...lits);
      return isPossible;
    };
    const keepFirst: Narrowing['keepFirst'] = (inputs, preferred) =>
      inputs.map((input, i) => {
        if (keepOnly([input], [preferred[i]])) return preferred[i];
        keepOnly([input], [!preferred[i]]);
        return !preferred[i];
      });
    return chooseCodes({ keepOnly, keepFirst }, fields, favourites);
  }

  protected core(): readonly Lit[] {
    return this.solver.core();
  }

  private litsFor(time: number, inputs: readonly number[], bits: readonly boolean[]): Lit[] {
    const copy = this.copyAt(time);
    return inputs.map((input, i) => (bits[i] ? copy.input(input) : negate(copy.input(input))));
  }

  private copyAt(time: number): CircuitCopy {
    const { circuit, layout, model } = this.encoding;
    while (this.copies.length <= time) {
      const previous = this.copies.at(-1);
      const copy = new CircuitCopy(circuit, this.solver);
      model.variables.forEach(({ stored }, id) => {
        if (!stored || !previous) return;
        layout.current[id].inputs.forEach((input, i) =>
          copy.bind(input, previous.input(layout.next[id].inputs[i])),
        );
      });
      this.copies.push(copy);
    }
    return this.copies[time];
  }
}
