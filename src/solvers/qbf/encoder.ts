import { HIGH, invert, isInverted, LOW, nodeOf, type Wire } from '../circuit/circuit.ts';
import { type Lit, literal, negate } from '../sat/index.ts';
import type { Structure } from './structure.ts';

export interface ClauseSink {
  /** The variable that stands for a node. */
  variableFor(node: number): number;
  addClause(lits: Lit[]): void;
}

interface EncoderOptions {
  /** Gates outside this depth stay free variables. */
  fromDepth?: number;
  /** Whether a literal equals its wire. Otherwise it only implies it (Plaisted and Greenbaum). */
  isExact?: boolean;
}

/** Turns wires into clauses. A chain of gates becomes one wide gate, so what was a clause is one again. */
export class Encoder {
  /** The literals written so far. */
  size = 0;
  private readonly structure: Structure;
  private readonly sink: ClauseSink;
  private readonly fromDepth: number;
  private readonly isExact: boolean;
  private readonly defined = new Set<Lit>();
  private readonly undefinedWires: Wire[] = [];

  constructor(structure: Structure, sink: ClauseSink, { fromDepth = 0, isExact = false }: EncoderOptions) {
    this.structure = structure;
    this.sink = sink;
    this.fromDepth = fromDepth;
    this.isExact = isExact;
  }

  require(wire: Wire): void {
    for (const conjunct of this.structure.allConjunctsOf(wire, this.fromDepth)) {
      if (conjunct === HIGH) continue;
      if (conjunct === LOW) this.addClause([]);
      else if (this.isEncodedGate(nodeOf(conjunct))) this.define(conjunct, []);
      else this.addClause([this.request(conjunct)]);
    }
    const { undefinedWires } = this;
    for (let next = undefinedWires.pop(); next !== undefined; next = undefinedWires.pop()) {
      this.define(next, [negate(this.litOf(next))]);
    }
  }

  /** Adds clauses that make the gate's wire high unless one of the other literals holds. */
  private define(wire: Wire, unless: Lit[]): void {
    const { structure } = this;
    const gate = nodeOf(wire);
    const operands = structure.circuit.operandsOf(gate);
    if (operands.length === 3 && this.isFused(structure.circuit.leftOf(gate) >> 1)) {
      const [condition, ifHigh, ifLow] = operands;
      const sign = wire & 1;
      this.addClause([...unless, this.request(invert(condition)), this.request(ifHigh ^ sign)]);
      this.addClause([...unless, this.request(condition), this.request(ifLow ^ sign)]);
      return;
    }
    const conjuncts = structure.conjunctsOf(2 * gate, (node) => node === gate || this.isFused(node));
    if (isInverted(wire)) this.addClause([...unless, ...conjuncts.map((part) => this.request(invert(part)))]);
    else for (const part of conjuncts) this.addClause([...unless, this.request(part)]);
  }

  private isEncodedGate(node: number): boolean {
    return this.structure.isGate(node) && this.structure.depthOf(node) >= this.fromDepth;
  }

  /** Such a gate needs no variable of its own. */
  private isFused(gate: number): boolean {
    return this.isEncodedGate(gate) && !this.structure.isShared(gate);
  }

  private litOf(wire: Wire): Lit {
    return literal(this.sink.variableFor(nodeOf(wire)), isInverted(wire));
  }

  private request(wire: Wire): Lit {
    const lit = this.litOf(wire);
    if (this.defined.has(lit)) return lit;
    this.defined.add(lit);
    if (this.isEncodedGate(nodeOf(wire))) this.undefinedWires.push(wire);
    if (this.isExact) this.request(invert(wire));
    return lit;
  }

  private addClause(lits: Lit[]): void {
    this.size += lits.length;
    this.sink.addClause(lits);
  }
}
