import { type Bdd, type BddManager, FALSE, TRUE } from '../bdd/index.ts';
import { HIGH, type Wire } from '../circuit/circuit.ts';

import { limitMetBy, type Poll, unlessLimited } from '../limit.ts';
import { Diagrams } from './diagrams.ts';
import type { Certificate, Engine, Game, Outcome, Quantifier } from './game.ts';
import { certificateFrom } from './rules.ts';
import { Structure } from './structure.ts';

const WORK_PER_CONJUNCT = 200;
const MAX_COMPOSING_WORK = 300_000_000;

interface Conjunct {
  bdd: Bdd;
  support: number[];
}

/** A variable that was eliminated, and the conjuncts that read it then. They decide its value in a strategy. */
interface Step {
  variable: number;
  depth: number;
  conjuncts: Bdd[];
}

/** Quantifies the inputs away on BDDs, from the inside out. The matrix stays a conjunction while it can. */
export class Elimination implements Engine {
  private readonly game: Game;
  private readonly poll: Poll;
  private readonly diagrams: Diagrams;
  private readonly bdd: BddManager;
  private readonly readers: Set<Conjunct>[];
  /** By variable, the sizes of its readers' supports together: a guess at what eliminating it costs. */
  private readonly weights: Float64Array;
  /** By depth. */
  private readonly remaining: Set<number>[];
  private readonly steps: Step[] = [];
  private isBuilt = false;
  private isFalse = false;
  private ownWork = 0;

  constructor(game: Game, poll: Poll) {
    this.game = game;
    this.poll = poll;
    this.diagrams = new Diagrams(game.circuit, game.matrix);
    this.bdd = this.diagrams.bdd;
    const { variables } = this.diagrams;
    this.readers = Array.from({ length: variables.size }, () => new Set());
    this.weights = new Float64Array(variables.size);
    this.remaining = game.prefix.map(
      ({ inputs }) => new Set(inputs.flatMap((input) => variables.get(input) ?? [])),
    );
  }

  get work(): number {
    return this.ownWork + this.diagrams.work;
  }

  /** An operation that the limit interrupts is done again in the next call. */
  advance(workLimit: number): Outcome | undefined {
    this.diagrams.limitTo(workLimit - this.ownWork, this.poll);
    const limit = limitMetBy(() => this.eliminateAll());
    if (limit?.limit === 'effort') return undefined;
    if (limit) throw limit;
    this.bdd.poll = this.poll;
    const winner = this.isFalse ? 'forall' : 'exists';
    return {
      winner,
      opening: this.opening(),
      strategy: { size: this.bdd.nodeCount, build: (effort) => this.certificateFor(winner, effort) },
    };
  }

  private eliminateAll(): void {
    const { game, remaining, weights } = this;
    if (!this.isBuilt) {
      const wires = new Structure(game.circuit, game.prefix).allConjunctsOf(game.matrix);
      for (const conjunct of this.diagrams.fromWires(wires)) this.add(conjunct);
      this.isBuilt = true;
    }
    while (remaining.length > 0 && !this.isFalse) {
      const block = remaining.at(-1)!;
      let cheapest = -1;
      for (const variable of block) {
        if (cheapest < 0 || weights[variable] <= weights[cheapest]) cheapest = variable;
      }
      this.ownWork += block.size;
      if (cheapest < 0) remaining.pop();
      else this.eliminate(cheapest, remaining.length - 1);
    }
  }

  private eliminate(variable: number, depth: number): void {
    const { bdd } = this;
    bdd.poll();
    bdd.tidy();
    const readers = [...this.readers[variable]].sort((a, b) => a.support.length - b.support.length);
    const conjuncts = readers.map((reader) => reader.bdd);
    const set = bdd.variableSet([variable]);
    const results: Bdd[] = [];
    if (this.game.prefix[depth].quantifier === 'forall') {
      for (const conjunct of conjuncts) results.push(bdd.forall(conjunct, set));
    } else {
      const others = conjuncts.slice(0, -1).reduce((f, g) => bdd.and(f, g), TRUE);
      results.push(bdd.andExists(others, conjuncts.at(-1) ?? TRUE, set));
    }

    this.steps.push({ variable, depth, conjuncts });
    this.remaining[depth].delete(variable);
    for (const reader of readers) {
      for (const other of reader.support) {
        this.readers[other].delete(reader);
        this.weights[other] -= reader.support.length;
      }
    }
    for (const result of results) this.add(result);
  }

  private add(f: Bdd): void {
    const { bdd } = this;
    if (f === FALSE) this.isFalse = true;
    // Nothing may interrupt a step that is half recorded.
    const { poll } = bdd;
    bdd.poll = () => {};
    const conjunct = { bdd: bdd.keep(f), support: bdd.support(f) };
    bdd.poll = poll;
    this.ownWork += WORK_PER_CONJUNCT;
    for (const variable of conjunct.support) {
      this.readers[variable].add(conjunct);
      this.weights[variable] += conjunct.support.length;
    }
  }

  /** A variable is high where all of these hold: for 'exists' if it can be, for 'forall' if low is no use. */
  private conditionsFor({ variable, depth, conjuncts }: Step): Bdd[] {
    const { bdd } = this;
    const [low, high] = [false, true].map((value) => {
      const cube = bdd.cube([variable], [value]);
      return conjuncts.map((conjunct) => bdd.cofactor(conjunct, cube));
    });
    if (this.game.prefix[depth].quantifier === 'forall') return low;
    // Where both values win or both lose the choice is free, which makes the function far smaller.
    const [lowWins, highWins] = [low, high].map((parts) => parts.reduce((f, g) => bdd.and(f, g), TRUE));
    const matters = bdd.xor(lowWins, highWins);
    return [matters === FALSE ? FALSE : bdd.restrict(highWins, matters)];
  }

  private opening(): Set<number> {
    const high = new Set<number>();
    const holds = (f: Bdd): boolean => this.bdd.evaluate(f, (variable) => high.has(variable));
    for (const step of this.steps.filter(({ depth }) => depth === 0).reverse()) {
      if (this.conditionsFor(step).every(holds)) high.add(step.variable);
    }
    return new Set([...high].map((variable) => this.diagrams.inputs[variable]));
  }

  private certificateFor(winner: Quantifier, effort: number): Certificate {
    const { game, diagrams } = this;
    const steps = this.steps.filter(({ depth }) => game.prefix[depth].quantifier === winner).reverse();
    const choices = steps.map((step) => this.conditionsFor(step));
    diagrams.limitTo(diagrams.work + Math.min(effort, MAX_COMPOSING_WORK), this.poll);
    const composed = unlessLimited(() => this.compose(steps, choices)) ?? choices;
    const wires = new Map<Bdd, Wire>();
    const rules = steps.map(({ variable }, i) => ({
      condition: HIGH,
      inputs: [diagrams.inputs[variable]],
      values: [game.circuit.all(composed[i].map((f) => diagrams.toWire(f, wires)))],
    }));
    const { strategy, outline } = certificateFrom(game, winner, rules);
    const order = this.bdd.order.map((variable) => diagrams.inputs[variable]);
    return { strategy, outline: { ...outline, order } };
  }

  /** Puts earlier choices into later ones. As BDDs of the opponent's moves alone they are easier to check. */
  private compose(steps: readonly Step[], choices: readonly Bdd[][]): Bdd[][] {
    const { bdd } = this;
    const functions = new Map<number, Bdd>();
    return steps.map((step, i) => {
      let choice = choices[i].reduce((f, g) => bdd.and(f, g), TRUE);
      for (const variable of bdd.support(choice).filter((each) => functions.has(each))) {
        const [high, low] = [true, false].map((value) => bdd.cofactor(choice, bdd.cube([variable], [value])));
        choice = bdd.ite(functions.get(variable)!, high, low);
      }
      functions.set(step.variable, choice);
      return [choice];
    });
  }
}
