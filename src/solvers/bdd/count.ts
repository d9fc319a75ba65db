import { type Bdd, sign } from './edge.ts';
import type { Kernel } from './kernel.ts';
import type { NodeList } from './node-list.ts';
import { CONSTANT_LEVEL } from './node-table.ts';
import type { VariableSet } from './variable-set.ts';

/** The number of assignments to `set` that satisfy `f`. */
export function countSolutions(kernel: Kernel, list: NodeList, f: Bdd, set: VariableSet): bigint {
  const { table, order } = kernel;
  const levels = set.indices.map((index) => order.levelOf[index]).sort((a, b) => b - a);
  /** How many of the set's variables are at a level or below it. */
  const heights = new Map([CONSTANT_LEVEL, ...levels].map((level, height) => [level, height]));
  /** By position in the list, over the variables from the node's own down. */
  const counts = [0n];

  function heightOf(edge: Bdd): number {
    const height = heights.get(table.level(edge));
    if (height === undefined) throw new RangeError('The function depends on a variable outside the set.');
    return height;
  }

  function countFrom(height: number, edge: Bdd): bigint {
    const ownHeight = heightOf(edge);
    const regularCount = counts[list.positionOf(edge)];
    const count = sign(edge) === 1 ? (1n << BigInt(ownHeight)) - regularCount : regularCount;
    return count << BigInt(height - ownHeight);
  }

  list.load(f);
  for (let position = 1; position < list.length; position++) {
    const node = list.nodes[position];
    const below = heightOf(node) - 1;
    counts.push(countFrom(below, table.low(node)) + countFrom(below, table.high(node)));
    kernel.spend(1);
  }
  return countFrom(levels.length, f);
}
