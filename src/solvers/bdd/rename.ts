import { type Bdd, FALSE, TRUE } from './edge.ts';
import { ite } from './ite.ts';
import type { Kernel } from './kernel.ts';
import type { NodeList } from './node-list.ts';
import type { VariableOrder } from './order.ts';

/** A simultaneous substitution of variables for variables. */
export interface Renaming {
  /** By variable index. Variables past its end stay as they are. */
  readonly targets: Int32Array;
}

export function createRenaming(
  order: VariableOrder,
  pairs: readonly (readonly [from: number, to: number])[],
): Renaming {
  const targets = new Int32Array(order.size).map((_, index) => index);
  for (const [from, to] of pairs) {
    order.checkedLevel(from);
    order.checkedLevel(to);
    targets[from] = to;
  }
  return { targets };
}

export function rename(kernel: Kernel, list: NodeList, f: Bdd, { targets }: Renaming): Bdd {
  const { table, order } = kernel;
  list.load(f);
  for (let position = 1; position < list.length; position++) {
    const node = list.nodes[position];
    const variable = order.variableAt[table.level(node)];
    const level = order.levelOf[variable < targets.length ? targets[variable] : variable];
    const low = list.imageOf(table.low(node));
    const high = list.imageOf(table.high(node));
    const staysOnTop = level < table.level(low) && level < table.level(high);
    list.images[position] = staysOnTop
      ? table.make(level, low, high)
      : ite(kernel, table.make(level, FALSE, TRUE), high, low);
    kernel.spend(1);
  }
  return list.imageOf(f);
}
