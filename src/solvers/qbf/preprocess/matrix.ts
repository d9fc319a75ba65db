import type { Poll } from '../../limit.ts';
import { type Lit, literal, negate, variableOf } from '../../sat/index.ts';
import type { Formula } from '../formula.ts';
import { alternating, type Block, type Quantifier } from '../game.ts';

export interface Clause {
  /** Ascending, and never changed. */
  readonly lits: readonly Lit[];
  /** A bit for each variable, modulo 32. */
  readonly signature: number;
  isRemoved: boolean;
}

/** Undoes a simplification in its player's strategy: where all of `unless` are false, `lits` become true. */
export interface Repair {
  player: Quantifier;
  unless: readonly Lit[];
  lits: readonly Lit[];
}

const WORK_PER_POLL = 100_000;

/** Clauses that are being simplified, with what it takes to turn a strategy back. */
export class Matrix {
  readonly variables: number;
  readonly repairs: Repair[] = [];
  /** The clauses that subsumption has yet to see. */
  readonly fresh: Clause[] = [];
  /** By variable: whether its clauses have changed since it was last tried. */
  readonly isTouched: Uint8Array;
  /** Without the variables that had gone by the last `mergeBlocks`. */
  prefix: Block[];
  isFalse = false;
  /** Literals visited. */
  work = 0;
  private readonly poll: Poll;
  private nextPoll = WORK_PER_POLL;
  private readonly depths: Int32Array;
  private all: Clause[] = [];
  private readonly occurrences: Clause[][];
  private readonly counts: Int32Array;
  private readonly units: Clause[] = [];

  constructor({ variables, prefix, clauses }: Formula, poll: Poll) {
    this.variables = variables;
    this.poll = poll;
    this.prefix = prefix;
    this.depths = new Int32Array(variables);
    this.isTouched = new Uint8Array(variables);
    this.counts = new Int32Array(2 * variables);
    this.occurrences = Array.from({ length: 2 * variables }, () => []);
    this.mergeBlocks(() => true);
    for (const clause of clauses) this.add(clause);
  }

  get clauses(): Clause[] {
    return (this.all = this.all.filter((clause) => !clause.isRemoved));
  }

  depthOf(lit: Lit): number {
    return this.depths[variableOf(lit)];
  }

  ownerOf(lit: Lit): Quantifier {
    return this.prefix[this.depthOf(lit)].quantifier;
  }

  countOf(lit: Lit): number {
    return this.counts[lit];
  }

  /** Removing clauses leaves the list as it is, so that it can be done in a loop over it. */
  clausesWith(lit: Lit): readonly Clause[] {
    const { occurrences } = this;
    this.spend(occurrences[lit].length);
    if (occurrences[lit].length > this.counts[lit]) {
      occurrences[lit] = occurrences[lit].filter((clause) => !clause.isRemoved);
    }
    return occurrences[lit];
  }

  spend(work: number): void {
    this.work += work;
    if (this.work < this.nextPoll) return;
    this.nextPoll = this.work + WORK_PER_POLL;
    this.poll();
  }

  /** Blocks merge where the one between them has no variable left. */
  mergeBlocks(isLeft = (lit: Lit) => this.counts[lit] + this.counts[negate(lit)] > 0): void {
    this.prefix = alternating(
      this.prefix.map((block) => ({
        ...block,
        inputs: block.inputs.filter((each) => isLeft(literal(each))),
      })),
    );
    this.prefix.forEach(({ inputs }, depth) => inputs.forEach((each) => (this.depths[each] = depth)));
  }

  /** Drops a tautology, and reduces any other clause by its trailing universal literals. */
  add(given: readonly Lit[]): void {
    this.spend(4 * given.length);
    const sorted = given.toSorted((a, b) => a - b);
    let innermost = -1;
    for (let i = 0; i < sorted.length; i++) {
      if (i > 0 && sorted[i] === negate(sorted[i - 1])) return;
      if (this.ownerOf(sorted[i]) === 'exists') innermost = Math.max(innermost, this.depthOf(sorted[i]));
    }
    const lits: Lit[] = [];
    const reduced: Lit[] = [];
    let signature = 0;
    for (const lit of sorted) {
      if (this.depthOf(lit) > innermost) reduced.push(negate(lit));
      else if (lit !== lits.at(-1)) {
        lits.push(lit);
        signature |= 1 << variableOf(lit);
      }
    }
    if (reduced.length > 0) this.repairs.push({ player: 'forall', unless: lits, lits: reduced });

    const clause = { lits, signature, isRemoved: false };
    this.all.push(clause);
    this.fresh.push(clause);
    for (const lit of lits) this.occurrences[lit].push(clause);
    this.count(clause, 1);
    if (lits.length === 0) this.isFalse = true;
    if (lits.length === 1) this.units.push(clause);
  }

  remove(clause: Clause): void {
    clause.isRemoved = true;
    this.count(clause, -1);
  }

  strengthen(clause: Clause, lit: Lit): void {
    this.remove(clause);
    this.add(clause.lits.filter((other) => other !== lit));
  }

  /** Makes a literal true, as a move of its variable's owner. */
  assign(lit: Lit): void {
    this.repairs.push({ player: this.ownerOf(lit), unless: [], lits: [lit] });
    for (const clause of this.clausesWith(lit)) this.remove(clause);
    for (const clause of this.clausesWith(negate(lit))) this.strengthen(clause, negate(lit));
  }

  propagateUnits(): void {
    for (let unit = this.units.pop(); unit && !this.isFalse; unit = this.units.pop()) {
      if (!unit.isRemoved) this.assign(unit.lits[0]);
    }
  }

  private count({ lits }: Clause, change: number): void {
    for (const lit of lits) {
      this.counts[lit] += change;
      this.isTouched[variableOf(lit)] = 1;
    }
  }
}
