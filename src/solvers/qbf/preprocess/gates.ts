import { type Lit, literal, negate, variableOf } from '../../sat/index.ts';
import { definitionsInOrder } from './definitions.ts';
import type { Clause, Matrix } from './matrix.ts';
import { binaryPartnersOf, clashes } from './rules.ts';

/** The output is true exactly where each of the conditions, which are clauses, holds. */
export interface Gate {
  output: Lit;
  conditions: Lit[][];
}

const MAX_TERNARY_CLAUSES = 40;
const MAX_CYCLE_SEARCH = 2000;

/** Finds the existential variables that are functions of others, and the clauses that say only that. */
export class Gates {
  readonly byVariable = new Map<number, Gate>();
  readonly consumed = new Set<Clause>();
  private readonly matrix: Matrix;
  /** The variables that some gate reads. */
  private readonly read = new Set<number>();

  constructor(matrix: Matrix) {
    this.matrix = matrix;
    // Encoders number a gate after its operands, and an XOR's clauses do not tell its output.
    const candidates = matrix.prefix
      .flatMap(({ quantifier, inputs }) => (quantifier === 'exists' ? inputs.toSorted((a, b) => a - b) : []))
      .reverse();
    const tryEach = (find: (output: Lit) => void): void => {
      for (const variable of candidates) {
        if (!this.byVariable.has(variable)) find(literal(variable));
        if (!this.byVariable.has(variable)) find(literal(variable, true));
      }
    };
    tryEach(this.findAnd);
    this.findInOrder();
    tryEach(this.findMultiplexer);
    tryEach(this.findOneSided);
  }

  private findInOrder(): void {
    for (const { variable, negative, positive } of definitionsInOrder(this.matrix, this.consumed)) {
      if (this.byVariable.has(variable)) continue;
      const output = literal(variable);
      // Any other clause says more than the gate does, and stays.
      const implied = positive.filter((clause) => {
        const operands = clause.lits.filter((lit) => lit !== output);
        return negative.every(({ lits }) => clashes(operands, lits));
      });
      this.accept(output, negative, implied);
    }
  }

  private readonly findAnd = (output: Lit): void => {
    const implied = binaryPartnersOf(this.matrix, negate(output));
    if (implied.size === 0) return;
    for (const clause of this.matrix.clausesWith(output)) {
      if (!clause.lits.every((lit) => lit === output || implied.has(negate(lit)))) continue;
      const binaries = clause.lits.filter((lit) => lit !== output).map((lit) => implied.get(negate(lit))!);
      if (this.accept(output, binaries, [clause])) return;
    }
  };

  /** An XOR is a multiplexer too. */
  private readonly findMultiplexer = (output: Lit): void => {
    const ternaryWith = (lit: Lit): Clause[] =>
      this.matrix.clausesWith(lit).filter((clause) => clause.lits.length === 3);
    const [downward, upward] = [ternaryWith(negate(output)), ternaryWith(output)];
    if (Math.min(downward.length, upward.length) < 2) return;
    if (Math.max(downward.length, upward.length) > MAX_TERNARY_CLAUSES) return;
    this.matrix.spend(downward.length * upward.length);
    // By literal: two clauses that equate the output with another literal unless that one holds.
    const branches = new Map<Lit, { down: Clause; up: Clause }>();
    for (const down of downward) {
      const operands = down.lits.filter((lit) => lit !== negate(output));
      for (const [unless, value] of [operands, operands.toReversed()]) {
        const up = upward.find(({ lits }) => lits.includes(unless) && lits.includes(negate(value)));
        if (!up) continue;
        const other = branches.get(negate(unless));
        if (other && this.accept(output, [down, other.down], [up, other.up])) return;
        branches.set(unless, { down, up });
      }
    }
  };

  /**
   * A literal that is only ever wanted true may as well be true wherever its other clauses allow it. That
   * recovers the gates of an encoding that has only one direction of each.
   */
  private readonly findOneSided = (output: Lit): void => {
    const { matrix } = this;
    const uses = matrix.clausesWith(output);
    const openUses = uses.filter((clause) => !this.consumed.has(clause)).length;
    // Clauses that are no gates at all are better left as they are.
    if (openUses > 1) return;
    this.accept(output, matrix.clausesWith(negate(output)), []);
  };

  /** `defining` are the clauses with the negated output. They must be free, and read nothing further in. */
  private accept(output: Lit, defining: readonly Clause[], converse: readonly Clause[]): boolean {
    const { matrix, consumed } = this;
    const clauses = [...defining, ...converse];
    if (clauses.some((clause) => consumed.has(clause))) return false;
    const conditions = defining.map(({ lits }) => lits.filter((lit) => lit !== negate(output)));
    const operands = conditions.flat();
    if (operands.some((lit) => matrix.depthOf(lit) > matrix.depthOf(output))) return false;
    if (this.mayReach(operands, variableOf(output))) return false;
    this.byVariable.set(variableOf(output), { output, conditions });
    for (const clause of clauses) consumed.add(clause);
    for (const lit of operands) this.read.add(variableOf(lit));
    return true;
  }

  private mayReach(operands: readonly Lit[], target: number): boolean {
    if (!this.read.has(target)) return false;
    // The loop also visits what it adds.
    const reached = new Set(operands.map(variableOf));
    for (const variable of reached) {
      if (variable === target || reached.size > MAX_CYCLE_SEARCH) return true;
      this.matrix.spend(4);
      for (const condition of this.byVariable.get(variable)?.conditions ?? []) {
        for (const lit of condition) reached.add(variableOf(lit));
      }
    }
    return false;
  }
}
