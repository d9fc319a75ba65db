import type { Wire } from '../../circuit/circuit.ts';
import type { Poll } from '../../limit.ts';
import { type Lit, literal, type SatAnswer, SatSolver, variableOf } from '../../sat/index.ts';
import { type ClauseSink, Encoder } from '../encoder.ts';
import type { Structure } from '../structure.ts';
import type { Play } from './play.ts';

const CONFLICTS_PER_CALL = 500;
const WORK_PER_LITERAL = 20;

type Scope = Map<number, number>;

/**
 * What the player of one block must achieve at least, as a SAT problem. The outer blocks appear only through
 * the wires that the inner ones read, so that a core blames those and not the inputs behind them.
 */
export class Abstraction implements ClauseSink {
  private readonly structure: Structure;
  private readonly depth: number;
  private readonly solver: SatSolver;
  private readonly encoder: Encoder;
  /** By variable. */
  private readonly outerWires = new Map<number, Wire>();
  /** The variables of nodes, for all but the expansions. */
  private readonly shared: Scope = new Map();
  private readonly copies = new Map<string, Scope>();
  /** During an expansion, by depth: the copy that the inner nodes belong to. */
  private scopes: (Scope | undefined)[] = [];
  private callWork = 0;

  constructor(structure: Structure, depth: number, poll: Poll) {
    this.structure = structure;
    this.depth = depth;
    this.solver = new SatSolver({ poll });
    this.encoder = new Encoder(structure, this, { fromDepth: depth });
  }

  get size(): number {
    return this.encoder.size;
  }

  get work(): number {
    return this.solver.work + this.callWork + WORK_PER_LITERAL * this.size;
  }

  require(wire: Wire): void {
    this.encoder.require(wire);
  }

  /** Requires a wire on a copy of the inner blocks. Calls share a copy where they name it alike. */
  requireOnCopy(wire: Wire, namesByDepth: ReadonlyMap<number, string>): void {
    for (const [depth, name] of namesByDepth) {
      if (!this.copies.has(name)) this.copies.set(name, new Map());
      this.scopes[depth] = this.copies.get(name);
    }
    this.encoder.require(wire);
    this.scopes = [];
  }

  /** Looks for a move, given the values of the outer wires. */
  solve(play: Play): SatAnswer {
    const assumptions: Lit[] = [];
    for (const [variable, wire] of this.outerWires) assumptions.push(literal(variable, !play.isHigh(wire)));
    this.callWork += 2 * this.outerWires.size + this.solver.variables;
    return this.solver.solve(assumptions, CONFLICTS_PER_CALL);
  }

  /** After 'sat'. */
  isHigh(input: number): boolean {
    const variable = this.shared.get(input + 1);
    return variable !== undefined && this.solver.value(literal(variable));
  }

  /** After 'unsat': outer wires that are high now, and together leave no move. */
  blame(): Wire[] {
    return this.solver.core().map((lit) => this.outerWires.get(variableOf(lit))! ^ (lit & 1));
  }

  variableFor(node: number): number {
    const depth = this.structure.depthOf(node);
    const scope = (depth > this.depth && this.scopes[depth]) || this.shared;
    let variable = scope.get(node);
    if (variable === undefined) {
      variable = this.solver.addVariable();
      scope.set(node, variable);
      if (depth < this.depth) this.outerWires.set(variable, 2 * node);
    }
    return variable;
  }

  addClause(lits: Lit[]): void {
    this.solver.addClause(lits);
  }
}
