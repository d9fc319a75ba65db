import { type Bdd, BddManager, FALSE, TRUE } from '../bdd/index.ts';
import { HIGH, type Wire } from '../circuit/circuit.ts';
import { toBdds, toWire } from '../circuit/to-bdd.ts';
import { limitMetBy, type Poll } from '../limit.ts';
import { bddsFor, pollWithin, WORK_PER_BDD_STEP } from './effort.ts';
import type { Engine, Game, Outcome, Quantifier, Strategy } from './game.ts';
import { strategyFrom } from './rules.ts';
import { Structure } from './structure.ts';

const WORK_PER_CONJUNCT = 200;

interface Conjunct {
  bdd: Bdd;
  support: number[];
}

/** An input that was eliminated, and the conjuncts that read it then. They decide its value in a strategy. */
interface Step {
  input: number;
  depth: number;
  conjuncts: Bdd[];
}

/** Quantifies the inputs away on BDDs, from the inside out. The matrix stays a conjunction while it can. */
export class Elimination implements Engine {
  private readonly game: Game;
  private readonly poll: Poll;
  private readonly bdd: BddManager;
  private readonly readers: Set<Conjunct>[];
  /** By input, the sizes of its readers' supports together: a guess at what eliminating it costs. */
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
    this.bdd = bddsFor(game.circuit);
    this.readers = Array.from({ length: game.circuit.inputCount }, () => new Set());
    this.weights = new Float64Array(game.circuit.inputCount);
    this.remaining = game.prefix.map(({ inputs }) => new Set(inputs));
  }

  get work(): number {
    return this.ownWork + WORK_PER_BDD_STEP * this.bdd.work;
  }

  /** An operation that the limit interrupts is done again in the next call. */
  advance(workLimit: number): Outcome | undefined {
    this.bdd.poll = pollWithin(this.poll, () => this.work, workLimit);
    const limit = limitMetBy(() => this.eliminateAll());
    if (limit?.limit === 'effort') return undefined;
    if (limit) throw limit;
    this.bdd.poll = this.poll;
    const winner = this.isFalse ? 'forall' : 'exists';
    return {
      winner,
      opening: this.opening(),
      strategy: { size: this.bdd.nodeCount, build: () => this.strategyOf(winner) },
    };
  }

  private eliminateAll(): void {
    const { game, remaining, weights } = this;
    if (!this.isBuilt) {
      const wires = new Structure(game.circuit, game.prefix).allConjunctsOf(game.matrix);
      for (const conjunct of toBdds(this.bdd, game.circuit, wires)) this.add(conjunct);
      this.isBuilt = true;
    }
    while (remaining.length > 0 && !this.isFalse) {
      const inputs = remaining.at(-1)!;
      let cheapest = -1;
      for (const input of inputs) if (cheapest < 0 || weights[input] <= weights[cheapest]) cheapest = input;
      this.ownWork += inputs.size;
      if (cheapest < 0) remaining.pop();
      else this.eliminate(cheapest, remaining.length - 1);
    }
  }

  private eliminate(input: number, depth: number): void {
    const { bdd } = this;
    bdd.poll();
    bdd.tidy();
    const readers = [...this.readers[input]].sort((a, b) => a.support.length - b.support.length);
    const conjuncts = readers.map((reader) => reader.bdd);
    const set = bdd.variableSet([input]);
    const results: Bdd[] = [];
    if (this.game.prefix[depth].quantifier === 'forall') {
      for (const conjunct of conjuncts) results.push(bdd.forall(conjunct, set));
    } else {
      const others = conjuncts.slice(0, -1).reduce((f, g) => bdd.and(f, g), TRUE);
      results.push(bdd.andExists(others, conjuncts.at(-1) ?? TRUE, set));
    }

    this.steps.push({ input, depth, conjuncts });
    this.remaining[depth].delete(input);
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
    for (const input of conjunct.support) {
      this.readers[input].add(conjunct);
      this.weights[input] += conjunct.support.length;
    }
  }

  /** An input is high where all of these hold: 'exists' goes high if it can, and 'forall' if low is no use. */
  private conditionsFor({ input, depth, conjuncts }: Step): Bdd[] {
    const tried = this.bdd.cube([input], [this.game.prefix[depth].quantifier === 'exists']);
    return conjuncts.map((conjunct) => this.bdd.cofactor(conjunct, tried));
  }

  private opening(): Set<number> {
    const high = new Set<number>();
    const holds = (f: Bdd): boolean => this.bdd.evaluate(f, (input) => high.has(input));
    for (const step of this.steps.filter(({ depth }) => depth === 0).reverse()) {
      if (this.conditionsFor(step).every(holds)) high.add(step.input);
    }
    return high;
  }

  private strategyOf(winner: Quantifier): Strategy {
    const { game, bdd } = this;
    const wires = new Map<Bdd, Wire>();
    const rules = this.steps
      .filter(({ depth }) => game.prefix[depth].quantifier === winner)
      .map((step) => {
        const conditions = this.conditionsFor(step).map((f) => toWire(bdd, game.circuit, f, wires));
        return { condition: HIGH, inputs: [step.input], values: [game.circuit.all(conditions)] };
      });
    return strategyFrom(game, winner, rules);
  }
}
