import { type Assignment, FREE } from './assignment.ts';
import { type Bdd, FALSE, TRUE, isConstant } from './edge.ts';
import type { Kernel } from './kernel.ts';
import type { NodeList } from './node-list.ts';
import { Paths } from './paths.ts';

/** Reads satisfying assignments off a function. A cube is all stem, so it needs no analysis of paths. */
export class Solutions {
  private readonly kernel: Kernel;
  private readonly values: Assignment;
  private readonly paths: Paths;

  constructor(kernel: Kernel, list: NodeList, values: Assignment) {
    this.kernel = kernel;
    this.values = values;
    this.paths = new Paths(kernel, list);
  }

  first(f: Bdd, indices: readonly number[], preferred: readonly boolean[] | undefined): boolean[] {
    if (f === FALSE) throw new RangeError('FALSE has no satisfying assignment.');
    const { kernel, values, paths } = this;
    const rest = values.resetToStem(f);
    if (rest !== TRUE) paths.load(rest);

    const picked: boolean[] = [];
    for (let i = 0; i < indices.length; i++) {
      const level = kernel.order.checkedLevel(indices[i]);
      if (values.at(level) === FREE) {
        let value = preferred?.[i] ? 1 : 0;
        if (rest !== TRUE) {
          if (paths.allows(level, value)) paths.fix(level, value);
          else value = 1 - value;
        }
        values.set(level, value);
      }
      picked.push(values.at(level) === 1);
    }
    return picked;
  }

  forced(f: Bdd): Map<number, boolean> {
    const { kernel, values, paths } = this;
    const rest = values.resetToStem(f);
    const forced = new Map<number, boolean>();
    for (let i = 0; i < values.size; i++) {
      const level = values.levels[i];
      forced.set(kernel.order.variableAt[level], values.at(level) === 1);
    }
    if (isConstant(rest)) return forced;

    // A forced variable is tested on every path to TRUE, so any one path names all the candidates.
    const { table } = kernel;
    paths.load(rest);
    for (let node = rest; node !== TRUE;) {
      const level = table.level(node);
      const isHigh = table.low(node) === FALSE;
      if (!paths.allows(level, isHigh ? 0 : 1)) forced.set(kernel.order.variableAt[level], isHigh);
      node = isHigh ? table.high(node) : table.low(node);
    }
    return forced;
  }
}
