import type { Call } from '../model/model.ts';
import { effortLimit, type Poll } from '../solvers/limit.ts';
import { type Lit, literal, negate, SatSolver } from '../solvers/sat/index.ts';
import type { Wire } from './circuit.ts';
import type { Encoding } from './encoding.ts';
import { bitsOf, chooseCodes, type Field, fromBits, inputsOf, type Narrowing } from './field.ts';
import { CircuitCopy } from './to-clauses.ts';

/**
 * Successive states of a model in one SAT solver. The `next` values at one time are the `current` ones at
 * the time after. Nothing else is taken for granted: a question lists what must hold, as assumptions.
 */
export class Unrolling {
  readonly encoding: Encoding;
  private readonly solver: SatSolver;
  private readonly copies: CircuitCopy[] = [];
  private readonly maxConflicts: number;
  private step?: Wire;
  private state?: Wire;

  constructor(encoding: Encoding, poll: Poll, maxConflicts = Infinity) {
    this.encoding = encoding;
    this.solver = new SatSolver({ poll });
    this.maxConflicts = maxConflicts;
  }

  /** The number of variables in the solver. */
  get size(): number {
    return this.solver.variables;
  }

  at(time: number, wire: Wire): Lit {
    return this.copyAt(time).lit(wire);
  }

  isStateAt(time: number): Lit {
    return this.at(time, (this.state ??= this.encoding.isState()));
  }

  stepsFrom(time: number): Lit {
    return this.at(time, (this.step ??= this.encoding.anyStep()));
  }

  having(time: number, fields: readonly Field[], codes: readonly number[]): Lit[] {
    return this.litsFor(time, inputsOf(fields), bitsOf(fields, codes));
  }

  /** A fact to assume: the fields do not all have these codes. */
  differing(time: number, fields: readonly Field[], codes: readonly number[]): Lit {
    const fact = literal(this.solver.addVariable());
    this.solver.addClause([fact, ...this.having(time, fields, codes)].map(negate));
    return fact;
  }

  /** A fact to assume: the fields have the same values at both times. */
  agreeing(time: number, otherTime: number, fields: readonly Field[]): Lit {
    const fact = literal(this.solver.addVariable());
    for (const input of inputsOf(fields)) {
      const [one, other] = [time, otherTime].map((each) => this.copyAt(each).input(input));
      this.solver.addClause([negate(fact), negate(one), other]);
      this.solver.addClause([negate(fact), one, negate(other)]);
    }
    return fact;
  }

  /** A fact to assume: the field has different values at the two times. */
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

  /** The facts of a first state at time 0. */
  start(): Lit[] {
    return [this.isStateAt(0), this.at(0, this.encoding.allHold(this.encoding.model.initial))];
  }

  calling(time: number, { action, args }: Call): Lit[] {
    const { layout } = this.encoding;
    return this.having(time, [layout.action, ...layout.parameters[action]], [action, ...args]);
  }

  isPossible(facts: readonly Lit[]): boolean {
    const answer = this.solver.solve(facts, Math.max(1, this.maxConflicts - this.solver.conflicts));
    if (answer === 'unknown') throw effortLimit();
    return answer === 'sat';
  }

  /** The values in the solution that was last found. */
  read(time: number, fields: readonly Field[]): number[] {
    const copy = this.copyAt(time);
    return fields.map((field) =>
      fromBits(
        field,
        field.inputs.map((input) => this.solver.value(copy.input(input))),
      ),
    );
  }

  /** Chooses the fields' values and adds them to `facts`, which must be possible. */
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

  /** Candidates that cannot all hold beside the facts, none of them needless; undefined if they all can. */
  conflictAmong<T>(
    facts: readonly Lit[],
    candidates: readonly T[],
    litOf: (candidate: T) => Lit,
  ): T[] | undefined {
    const lits = new Map(candidates.map((candidate) => [candidate, litOf(candidate)]));
    const shrink = (subset: readonly T[]): T[] | undefined => {
      if (this.isPossible([...facts, ...subset.map((candidate) => lits.get(candidate)!)])) return undefined;
      const core = new Set(this.solver.core());
      return subset.filter((candidate) => core.has(lits.get(candidate)!));
    };
    let conflict = shrink(candidates);
    for (const candidate of conflict ?? []) {
      if (conflict!.includes(candidate)) {
        conflict = shrink(conflict!.filter((other) => other !== candidate)) ?? conflict;
      }
    }
    return conflict;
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
