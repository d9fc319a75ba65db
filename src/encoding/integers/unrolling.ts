import { Prover, STEPS_PER_QUESTION } from '../../solvers/integers/prover.ts';
import { exactNumber, type Term } from '../../solvers/integers/z3.ts';
import type { Poll } from '../../solvers/limit.ts';
import { type Lit, literal, negate, variableOf as numberOf } from '../../solvers/sat/index.ts';
import type { Wire } from '../../solvers/circuit/circuit.ts';
import type { Encoding } from '../encoding.ts';
import type { Field } from '../field.ts';
import { Unrolling } from '../unrolling.ts';
import { type Integers, variableOf } from './integers.ts';

/** So that a question which is meant to be cheap is cheap here too. */
const STEPS_PER_CONFLICT = 10;

/** For a model with unbounded integers, in Z3. */
export class IntegerUnrolling extends Unrolling {
  private readonly integers: Integers;
  private readonly prover: Prover;
  /** For each time, what stands for each of the encoding's variables. */
  private readonly copies: Map<Term, Term>[] = [];
  private readonly formulas: Term[] = [];
  private readonly facts = new Map<Term, Lit>();
  private lastAsked: readonly Lit[] = [];

  constructor(encoding: Encoding, poll: Poll, maxConflicts = Infinity) {
    super(encoding);
    this.integers = encoding.integers!;
    this.prover = new Prover(
      this.integers.z3,
      poll,
      Math.min(STEPS_PER_QUESTION, STEPS_PER_CONFLICT * maxConflicts),
    );
  }

  get size(): number {
    return this.copies.length * this.integers.ranges.size;
  }

  at(time: number, wire: Wire): Lit {
    const { integers } = this;
    const copy = this.copyAt(time);
    return this.factOf(
      integers.z3.substituted(integers.formulaOf(wire), [...copy.keys()], [...copy.values()]),
    );
  }

  having(time: number, fields: readonly Field[], codes: readonly number[]): Lit[] {
    const { z3 } = this.integers;
    return fields.map((field, i) => this.factOf(z3.between(this.termAt(time, field), codes[i], codes[i])));
  }

  differing(time: number, fields: readonly Field[], codes: readonly number[]): Lit {
    return negate(this.factOf(this.formulaOf(this.having(time, fields, codes))));
  }

  /** Z3 is given only the facts of each question. */
  retire(): void {}

  agreeing(time: number, otherTime: number, fields: readonly Field[]): Lit {
    const { z3 } = this.integers;
    const equations = fields.map((field) =>
      z3.apply('=', this.termAt(time, field), this.termAt(otherTime, field)),
    );
    return this.factOf(z3.apply('and', ...equations));
  }

  disagreeing(time: number, otherTime: number, field: Field): Lit {
    return negate(this.agreeing(time, otherTime, [field]));
  }

  isPossible(facts: readonly Lit[]): boolean {
    this.lastAsked = facts;
    return this.prover.isPossible(this.formulaOf(facts));
  }

  read(time: number, fields: readonly Field[]): number[] {
    return fields.map((field) => exactNumber(this.prover.valueOf(this.termAt(time, field))));
  }

  choose(facts: Lit[], time: number, fields: readonly Field[], favourites?: readonly number[][]): number[] {
    const variables = fields.map((field) => this.termAt(time, field));
    const codes = this.prover.choose(this.formulaOf(facts), variables, favourites);
    facts.push(...this.having(time, fields, codes));
    return codes;
  }

  termAt(time: number, field: Field): Term {
    return this.copyAt(time).get(variableOf(field))!;
  }

  /** All the facts together. */
  formulaOf(facts: readonly Lit[]): Term {
    const { z3 } = this.integers;
    const formulas = facts.map((fact) => {
      const formula = this.formulas[numberOf(fact)];
      return fact === literal(numberOf(fact)) ? formula : z3.apply('not', formula);
    });
    return z3.apply('and', ...formulas);
  }

  /** The ranges of the variables at a time, which the facts leave unsaid. */
  rangesAt(time: number): Term {
    const { z3, ranges } = this.integers;
    const copy = this.copyAt(time);
    return z3.apply(
      'and',
      ...[...ranges].map(([variable, { min, max }]) => z3.between(copy.get(variable)!, min, max)),
    );
  }

  protected core(): readonly Lit[] {
    return this.lastAsked;
  }

  private factOf(formula: Term): Lit {
    if (!this.facts.has(formula)) this.facts.set(formula, literal(this.formulas.push(formula) - 1));
    return this.facts.get(formula)!;
  }

  private copyAt(time: number): Map<Term, Term> {
    const { z3, ranges, layout } = this.integers;
    while (this.copies.length <= time) {
      const previous = this.copies.at(-1);
      const copy = new Map([...ranges.keys()].map((variable) => [variable, z3.newVariable()]));
      layout.current.forEach((field, id) => {
        const isStored = layout.next[id] !== field;
        if (previous && isStored) copy.set(variableOf(field), previous.get(variableOf(layout.next[id]))!);
      });
      this.prover.assert(this.rangesAt(this.copies.push(copy) - 1));
    }
    return this.copies[time];
  }
}
