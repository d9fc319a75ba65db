import { Encoding } from '../../encoding/encoding.ts';
import { Unrolling } from '../../encoding/unrolling.ts';
import { type Fault, siteOf } from '../../formats/smv/faults.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { holds } from '../../model/evaluate.ts';
import { nodesOf } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { valueOf } from '../../model/types.ts';
import { listOf } from '../../model/wording.ts';
import type { Poll } from '../../solvers/limit.ts';

const MOST_REPORTED = 20;

/** Each place where some values of the variables, reachable or not, leave an expression without a value. */
export function findFaults(model: Model, faults: readonly Fault[], poll: Poll): Diagnostic[] {
  if (faults.length === 0) return [];
  const bare = { ...model, initial: [], constraints: [], rules: [] };
  const encoding = new Encoding(bare, poll, 0);
  const { layout, circuit } = encoding;
  const solver = new Unrolling(encoding, poll);
  const inBounds = solver.at(0, encoding.withinBounds([...layout.current, ...layout.next]));
  const found = new Map<number, Diagnostic>();
  const wires = faults.map(({ when }) => encoding.holds(when));
  if (!solver.isPossible([inBounds, solver.at(0, circuit.any(wires))])) return [];

  for (const [i, fault] of faults.entries()) {
    if (found.size === MOST_REPORTED || !solver.isPossible([inBounds, solver.at(0, wires[i])])) continue;
    const valuation = {
      state: solver.read(0, layout.current),
      next: solver.read(0, layout.next),
      known: new Map(),
    };
    const { when, site } = siteOf(fault, (expr) => holds(expr, valuation));
    const values = nodesOf([when]).flatMap((node) => {
      if (node.kind !== 'variable') return [];
      const { name, type } = model.variables[node.id];
      const value = valueOf(type, (node.next ? valuation.next : valuation.state)[node.id]);
      return `${node.next ? `next(${name})` : name} = ${typeof value === 'boolean' ? String(value).toUpperCase() : value}`;
    });
    const where = values.length > 0 ? ` where ${listOf([...new Set(values)], 'and', 10)}` : '';
    found.set(site!.span.start, {
      code: 'no-value',
      severity: 'error',
      span: site!.span,
      message: `${site!.message}${where}.`,
    });
  }
  return [...found.values()];
}
