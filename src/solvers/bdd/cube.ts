import { type Assignment, FREE } from './assignment.ts';
import { type Bdd, FALSE, TRUE, sign } from './edge.ts';
import type { Kernel } from './kernel.ts';
import type { NodeList } from './node-list.ts';

/** The conjunction of literals. It is FALSE when an index comes with both values. */
export function buildCube(kernel: Kernel, indices: readonly number[], values: readonly boolean[]): Bdd {
  const { table } = kernel;
  const literals = sortedLiterals(kernel, indices, values);
  let cube = TRUE;
  for (let i = indices.length - 1; i >= 0; i--) {
    const level = literals[i] >> 1;
    if (level !== table.level(cube)) {
      cube = literals[i] & 1 ? table.make(level, FALSE, cube) : table.make(level, cube, FALSE);
    } else if (literals[i] !== literals[i + 1]) {
      return FALSE;
    }
  }
  kernel.spend(indices.length);
  return cube;
}

/** Each is twice its level plus its value. They borrow the stack when they fit, to spare an allocation. */
function sortedLiterals(kernel: Kernel, indices: readonly number[], values: readonly boolean[]): Int32Array {
  const literals = indices.length <= kernel.stack.length ? kernel.stack : new Int32Array(indices.length);
  let isSorted = true;
  for (let i = 0; i < indices.length; i++) {
    literals[i] = 2 * kernel.order.checkedLevel(indices[i]) + (values[i] ? 1 : 0);
    if (i > 0 && literals[i] < literals[i - 1]) isSorted = false;
  }
  return isSorted ? literals : literals.subarray(0, indices.length).sort();
}

/** `f` with the values of `cube` put in for their variables. */
export function cofactor(kernel: Kernel, list: NodeList, values: Assignment, f: Bdd, cube: Bdd): Bdd {
  const { table } = kernel;
  if (values.resetToStem(cube) !== TRUE) throw new RangeError('A cofactor needs a satisfiable cube.');
  list.load(f, values);
  /** By position in the list. */
  const results = [FALSE];
  const resultOf = (edge: Bdd): Bdd => results[list.positionOf(edge)] ^ sign(edge);
  for (let position = 1; position < list.length; position++) {
    const node = list.nodes[position];
    const level = table.level(node);
    const value = values.at(level);
    results[position] =
      value === FREE
        ? table.make(level, resultOf(table.low(node)), resultOf(table.high(node)))
        : resultOf(value === 1 ? table.high(node) : table.low(node));
    kernel.spend(1);
  }
  return resultOf(f);
}
