import { type Bdd, FALSE, TRUE, sign } from './edge.ts';
import type { Kernel } from './kernel.ts';
import type { NodeList } from './node-list.ts';

// A vertex is a listed node with a sign, 2 * position + sign; an arc is 2 * vertex + value.
// The constant's arcs do not exist, so 0 can mean "no arc", and also "no target" since it is FALSE.
const NONE = 0;

/**
 * The paths from the root of a function to TRUE, as values are fixed one level after another in any order.
 * Every arc that remains lies on such a path, and each arc is removed at most once, so fixing all levels
 * costs about one pass over the function. The arrays are reused from call to call.
 */
export class Paths {
  // By arc.
  private target = new Int32Array(0);
  private nextIntoTarget = new Int32Array(0);
  private nextOfLiteral = new Int32Array(0);
  // By vertex.
  private firstInto = new Int32Array(0);
  private arcsInto = new Int32Array(0);
  // By literal, which is 2 * level + value.
  private firstOfLiteral = new Int32Array(0);
  private arcsOfLiteral = new Int32Array(0);
  /** A Fenwick tree whose sum up to a level is the number of arcs that jump over that level. */
  private jumps = new Int32Array(0);
  private rootLevel = 0;
  private readonly doomed: number[] = [];
  private readonly kernel: Kernel;
  private readonly list: NodeList;

  constructor(kernel: Kernel, list: NodeList) {
    this.kernel = kernel;
    this.list = list;
  }

  load(f: Bdd): void {
    const { list } = this;
    const { table } = this.kernel;
    list.load(f);
    this.clear();
    this.rootLevel = table.level(f);
    const root = this.vertexOf(f);
    for (let vertex = root; vertex > TRUE; vertex--) {
      if (vertex !== root && this.arcsInto[vertex] === 0) continue;
      const edge = list.nodes[vertex >> 1] | sign(vertex);
      this.add(2 * vertex, table.low(edge));
      this.add(2 * vertex + 1, table.high(edge));
    }
  }

  /** Whether a remaining path allows this value at a level that is not fixed yet. */
  allows(level: number, value: number): boolean {
    if (level < this.rootLevel || this.arcsOfLiteral[2 * level + value] > 0) return true;
    let jumping = 0;
    for (let i = level; i > 0; i &= i - 1) jumping += this.jumps[i];
    return jumping > 0;
  }

  /** Drops the paths that contradict a value which `allows` accepts. */
  fix(level: number, value: number): void {
    const { doomed } = this;
    const opposite = 2 * level + 1 - value;
    for (let arc = this.firstOfLiteral[opposite]; arc !== NONE; arc = this.nextOfLiteral[arc]) {
      doomed.push(arc);
    }
    while (doomed.length > 0) this.remove(doomed.pop()!);
  }

  private add(arc: number, child: Bdd): void {
    if (child === FALSE) return;
    const target = this.vertexOf(child);
    const literal = 2 * this.levelOf(arc >> 1) + (arc & 1);
    this.target[arc] = target;
    this.nextIntoTarget[arc] = this.firstInto[target];
    this.firstInto[target] = arc;
    this.nextOfLiteral[arc] = this.firstOfLiteral[literal];
    this.firstOfLiteral[literal] = arc;
    this.tally(arc, 1);
  }

  private remove(arc: number): void {
    const target = this.target[arc];
    if (target === NONE) return;
    this.tally(arc, -1);
    this.target[arc] = NONE;
    if (this.arcsInto[target] === 0) this.doomed.push(2 * target, 2 * target + 1);
    const isDeadEnd = this.target[arc ^ 1] === NONE;
    if (!isDeadEnd) return;
    for (let into = this.firstInto[arc >> 1]; into !== NONE; into = this.nextIntoTarget[into]) {
      this.doomed.push(into);
    }
  }

  private tally(arc: number, change: number): void {
    const { jumps } = this;
    const from = this.levelOf(arc >> 1);
    const to = this.levelOf(this.target[arc]);
    this.arcsInto[this.target[arc]] += change;
    this.arcsOfLiteral[2 * from + (arc & 1)] += change;
    if (to === from + 1) return;
    for (let i = from + 1; i < jumps.length; i += i & -i) jumps[i] += change;
    for (let i = to; i < jumps.length; i += i & -i) jumps[i] -= change;
  }

  private vertexOf(f: Bdd): number {
    return 2 * this.list.positionOf(f) + sign(f);
  }

  private levelOf(vertex: number): number {
    return this.kernel.table.level(this.list.nodes[vertex >> 1]);
  }

  private clear(): void {
    const vertices = 2 * this.list.length;
    if (this.firstInto.length < vertices) {
      const room = 2 * vertices;
      this.firstInto = new Int32Array(room);
      this.arcsInto = new Int32Array(room);
      this.target = new Int32Array(2 * room);
      this.nextIntoTarget = new Int32Array(2 * room);
      this.nextOfLiteral = new Int32Array(2 * room);
    }
    this.firstInto.fill(NONE, 0, vertices);
    this.arcsInto.fill(0, 0, vertices);
    this.target.fill(NONE, 0, 2 * vertices);

    const levels = this.kernel.order.size;
    if (this.jumps.length < levels) {
      this.jumps = new Int32Array(levels);
      this.firstOfLiteral = new Int32Array(2 * levels);
      this.arcsOfLiteral = new Int32Array(2 * levels);
    }
    this.jumps.fill(0);
    this.firstOfLiteral.fill(NONE);
    this.arcsOfLiteral.fill(0);
  }
}
