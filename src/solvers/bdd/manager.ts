import type { Poll } from '../limit.ts';
import type { Logic } from '../logic.ts';
import { Assignment } from './assignment.ts';
import { and, andExists } from './conjoin.ts';
import { countSolutions } from './count.ts';
import { buildCube, cofactor } from './cube.ts';
import { type Bdd, FALSE, TRUE, UNKNOWN, isConstant, not } from './edge.ts';
import { Housekeeping } from './housekeeping.ts';
import { intersects } from './intersects.ts';
import { ite } from './ite.ts';
import { Kernel } from './kernel.ts';
import { NodeList } from './node-list.ts';
import { type Renaming, createRenaming, rename } from './rename.ts';
import { restrict } from './restrict.ts';
import { Solutions } from './solutions.ts';
import { VariableSet } from './variable-set.ts';

export interface BddOptions {
  maxNodes?: number;
  poll?: Poll;
  /** Whether `tidy` may sift. True by default. */
  autoReorder?: boolean;
}

/**
 * Reduced ordered binary decision diagrams over shared nodes.
 * A result stays valid until the next `tidy`, `collect` or `sift`, and beyond if it is kept or passed as live.
 * An operation that throws `LimitReached` leaves only garbage behind.
 */
export class BddManager implements Logic {
  private readonly kernel = new Kernel();
  private readonly list = new NodeList(this.kernel);
  private readonly assignment = new Assignment(this.kernel);
  private readonly solutions = new Solutions(this.kernel, this.list, this.assignment);
  private readonly housekeeping: Housekeeping;
  /** By index, made on first use. */
  private readonly variables: Bdd[] = [];

  constructor({ maxNodes, poll, autoReorder = true }: BddOptions = {}) {
    this.housekeeping = new Housekeeping(this.kernel, autoReorder);
    if (maxNodes !== undefined) this.maxNodes = maxNodes;
    if (poll !== undefined) this.poll = poll;
  }

  /** An operation that would take `nodeCount` past this throws `LimitReached`. */
  get maxNodes(): number {
    return this.kernel.table.maxNodes;
  }

  set maxNodes(limit: number) {
    this.kernel.table.maxNodes = limit;
  }

  get poll(): Poll {
    return this.kernel.poll;
  }

  set poll(poll: Poll) {
    this.kernel.poll = poll;
  }

  /** Effort so far, in cache misses or their equivalent. The same calls always give the same count. */
  get work(): number {
    return this.kernel.work;
  }

  /** Nodes in use, garbage that has not been collected yet included. */
  get nodeCount(): number {
    return this.kernel.table.count;
  }

  /** The variables from the top level down. */
  get order(): number[] {
    const { order } = this.kernel;
    return Array.from({ length: order.size }, (_, level) => order.variableAt[level]);
  }

  /** Appends a block that sifting keeps adjacent and in order, and returns its first index. */
  addVariables(count: number): number {
    for (let i = 0; i < count; i++) this.variables.push(UNKNOWN);
    return this.kernel.addVariables(count);
  }

  /** Never collected. */
  variable(index: number): Bdd {
    const level = this.kernel.order.checkedLevel(index);
    if (this.variables[index] === UNKNOWN) {
      this.variables[index] = this.kernel.table.make(level, FALSE, TRUE);
      this.housekeeping.keepForever(this.variables[index]);
    }
    return this.variables[index];
  }

  and(f: Bdd, g: Bdd): Bdd {
    return and(this.start(), f, g);
  }

  or(f: Bdd, g: Bdd): Bdd {
    return not(this.and(not(f), not(g)));
  }

  xor(f: Bdd, g: Bdd): Bdd {
    return this.ite(f, not(g), g);
  }

  ite(f: Bdd, g: Bdd, h: Bdd): Bdd {
    return ite(this.start(), f, g, h, 0);
  }

  /** Equals `f` within `care`, and is no larger. */
  restrict(f: Bdd, care: Bdd): Bdd {
    const simpler = restrict(this.start(), f, care);
    return simpler === f || this.size(simpler) < this.size(f) ? simpler : f;
  }

  isEmpty(f: Bdd): boolean {
    return f === FALSE;
  }

  areSame(f: Bdd, g: Bdd): boolean {
    return f === g;
  }

  compact(f: Bdd): Bdd {
    return f;
  }

  /** Builds no node. */
  implies(f: Bdd, g: Bdd): boolean {
    return !this.intersects(f, not(g));
  }

  /** Builds no node. */
  intersects(f: Bdd, g: Bdd): boolean {
    return intersects(this.start(), f, g);
  }

  /** Valid for ever. Results are cached per set, so make a set once and reuse it. */
  variableSet(indices: readonly number[]): VariableSet {
    return new VariableSet(this.kernel.order, indices, this.kernel.cache.newTag());
  }

  exists(f: Bdd, set: VariableSet): Bdd {
    return this.andExists(TRUE, f, set);
  }

  forall(f: Bdd, set: VariableSet): Bdd {
    return not(this.exists(not(f), set));
  }

  andExists(f: Bdd, g: Bdd, set: VariableSet): Bdd {
    return andExists(this.start(), f, g, set);
  }

  /** Valid for ever. Any map is correct; one that keeps the order renames in linear time. */
  renaming(pairs: readonly (readonly [from: number, to: number])[]): Renaming {
    return createRenaming(this.kernel, pairs);
  }

  rename(f: Bdd, renaming: Renaming): Bdd {
    return rename(this.start(), f, renaming);
  }

  cube(indices: readonly number[], values: readonly boolean[]): Bdd {
    return buildCube(this.kernel, indices, values);
  }

  cofactor(f: Bdd, cube: Bdd): Bdd {
    return cofactor(this.kernel, this.list, this.assignment, f, cube);
  }

  /**
   * The lexicographically first assignment to `indices` that extends to a solution of `f`, which is not FALSE.
   * It takes the indices as given and prefers `preferred[i]`, or false, whatever the variable order.
   */
  pick(f: Bdd, indices: readonly number[], preferred?: readonly boolean[]): boolean[] {
    return this.solutions.first(f, indices, preferred);
  }

  /** The variables that have one value in every solution of `f`. Empty for FALSE. */
  forcedValues(f: Bdd): Map<number, boolean> {
    return this.solutions.forced(f);
  }

  /** The indices that `f` depends on, ascending. */
  support(f: Bdd): number[] {
    const { list } = this;
    const { table, order } = this.kernel;
    list.load(f);
    const indices = new Set<number>();
    for (let position = 1; position < list.length; position++) {
      indices.add(order.variableAt[table.level(list.nodes[position])]);
    }
    return [...indices].sort((a, b) => a - b);
  }

  /** The first test of `f`, which is not constant. */
  top(f: Bdd): { variable: number; high: Bdd; low: Bdd } {
    const { table, order } = this.kernel;
    return { variable: order.variableAt[table.level(f)], high: table.high(f), low: table.low(f) };
  }

  /** The nodes of `f`, without the constant. */
  size(f: Bdd): number {
    this.list.load(f);
    return this.list.length - 1;
  }

  /** The assignments to `set` that satisfy `f`, whose support lies within the set. */
  count(f: Bdd, set: VariableSet): bigint {
    return countSolutions(this.kernel, this.list, f, set);
  }

  evaluate(f: Bdd, valueOf: (index: number) => boolean): boolean {
    const { table, order } = this.kernel;
    while (!isConstant(f)) f = valueOf(order.variableAt[table.level(f)]) ? table.high(f) : table.low(f);
    return f === TRUE;
  }

  /** Makes `f` and its complement a root until the matching `release`. */
  keep(f: Bdd): Bdd {
    this.housekeeping.keep(f);
    return f;
  }

  release(f: Bdd): void {
    this.housekeeping.release(f);
  }

  /** A safe point: collects if garbage has grown, sifts if live nodes have, and is otherwise cheap. */
  tidy(alsoLive: readonly Bdd[] | (() => readonly Bdd[]) = []): void {
    this.housekeeping.tidy(alsoLive);
  }

  collect(alsoLive: readonly Bdd[] = []): void {
    this.housekeeping.collect(alsoLive);
  }

  sift(alsoLive: readonly Bdd[] = []): void {
    this.housekeeping.sift(alsoLive);
  }

  private start(): Kernel {
    this.kernel.startOperation();
    return this.kernel;
  }
}
