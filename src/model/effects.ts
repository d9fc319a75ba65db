import { ALWAYS, type Expr, variablesIn } from './expr.ts';
import type { Model } from './model.ts';
import { isDerived } from './queries.ts';

// A constraint does not say which variable it sets. For those without quantities, this works it out from what is known first.

/** One thing that a constraint demands, perhaps under a condition. */
interface Demand {
  expr: Expr;
  /** The derived variables in it and in its conditions. */
  derived: number[];
  /** The one that it seems to define: the last column of a table, or what stands alone on the left of `==`. */
  subject?: number;
}

function isImplication(expr: Expr): expr is Expr & { kind: 'or' } {
  return expr.kind === 'or' && expr.operands.length === 2 && expr.operands[0].kind === 'not';
}

/** Copies a constraint, with what `change` gives for each demand in it. */
export function withDemands(
  expr: Expr,
  change: (demand: Expr, conditions: Expr[]) => Expr,
  conditions: Expr[] = [],
): Expr {
  if (expr.kind === 'and') {
    return { ...expr, operands: expr.operands.map((each) => withDemands(each, change, conditions)) };
  }
  if (!isImplication(expr)) return change(expr, conditions);
  const [unless, conclusion] = expr.operands;
  return { ...expr, operands: [unless, withDemands(conclusion, change, [...conditions, unless])] };
}

function demandsOf({ variables, constraints, tables }: Model): Demand[] {
  const demands: Demand[] = [];
  const lastColumns = new Map(tables.map(({ constraint, columns }) => [constraint, columns.at(-1)!.expr]));
  constraints.forEach((clause, position) =>
    withDemands(clause.expr, (expr, conditions) => {
      const derived = [...variablesIn([expr, ...conditions])].filter((id) => isDerived(variables[id]));
      const place =
        lastColumns.get(position) ?? (expr.kind === 'compare' && expr.op === '==' ? expr.left : ALWAYS);
      demands.push({
        expr,
        derived,
        subject: place.kind === 'variable' && derived.includes(place.id) ? place.id : undefined,
      });
      return expr;
    }),
  );
  return demands;
}

const known = new WeakMap<Model, Map<Expr, Set<number>>>();

/** For each demand that sets anything, what it sets: one variable, unless a definition is used in several places. */
export function effectsIn(model: Model): Map<Expr, Set<number>> {
  if (known.has(model)) return known.get(model)!;
  const effects = new Map<Expr, Set<number>>();
  const settled = new Set<number>();
  const openIn = ({ derived }: Demand): number[] => derived.filter((id) => !settled.has(id));
  for (let open = demandsOf(model); (open = open.filter((demand) => openIn(demand).length > 0)).length > 0;) {
    const single = open
      .filter((demand) => openIn(demand).length === 1)
      .map((demand) => ({ ...demand, id: openIn(demand)[0] }));
    const defined = new Set(open.map(({ subject }) => subject));
    // Best is a definition whose causes are known. A variable that still waits for its definition comes last.
    const candidates = [
      single.filter(({ id, subject }) => id === subject).map(({ id }) => id),
      single.map(({ id }) => id).filter((id) => !defined.has(id)),
      open
        .flatMap(openIn)
        .filter((id) => !defined.has(id) && model.variables[id].role !== 'output')
        .slice(0, 1),
      single.map(({ id }) => id),
    ];
    const found = candidates.find((ids) => ids.length > 0);
    const next = new Set(
      found ?? [
        open[0].subject !== undefined && !settled.has(open[0].subject) ? open[0].subject : openIn(open[0])[0],
      ],
    );
    const setters = found
      ? single
      : open.flatMap((demand) => (next.has(demand.subject!) ? { ...demand, id: demand.subject! } : []));
    for (const { expr, id } of setters) {
      if (next.has(id)) effects.set(expr, new Set([...(effects.get(expr) ?? []), id]));
    }
    next.forEach((id) => settled.add(id));
  }
  known.set(model, effects);
  return effects;
}
