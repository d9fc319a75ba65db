import type { Unrolling } from '../../encoding/unrolling.ts';
import { allOf, type Expr, nodesOf } from '../../model/expr.ts';
import type { Model, Table } from '../../model/model.ts';
import { isDerived } from '../../model/queries.ts';

/** A table whose first columns are causes, and whose others are results. */
export interface Specification extends Table {
  causeCount: number;
}

export function isFiniteExpr(expr: Expr): boolean {
  return nodesOf([expr]).every(({ kind }) => kind !== 'qualitative');
}

/** The variable that a column is, if that is a derived one. */
function derivedIn(model: Model, { expr }: Table['columns'][number]): number | undefined {
  return expr.kind === 'variable' && isDerived(model.variables[expr.id]) ? expr.id : undefined;
}

/** The tables that settle something. The others only rule combinations out. */
export function settlingTables(model: Model): Table[] {
  return model.tables.filter(
    ({ columns, constraint }) =>
      columns.length > 1 &&
      derivedIn(model, columns.at(-1)!) !== undefined &&
      isFiniteExpr(model.constraints[constraint].expr),
  );
}

/** The last column is a result, and so are those before it that nothing else settles. The first is always a cause. */
export function specificationOf(table: Table, all: readonly Table[], solver: Unrolling): Specification {
  const isResult = (position: number): boolean => {
    const id = derivedIn(solver.encoding.model, table.columns[position]);
    return id !== undefined && !endsAnother(id, table, all, solver) && isOpenWithout(id, table, solver);
  };
  let causeCount = table.columns.length - 1;
  while (causeCount > 1 && isResult(causeCount - 1)) causeCount -= 1;
  return { ...table, causeCount };
}

/** Whether it is the last column of another table that can apply at the same time, however loosely that settles it. */
function endsAnother(id: number, table: Table, all: readonly Table[], solver: Unrolling): boolean {
  const { encoding } = solver;
  return all.some(
    (other) =>
      other !== table &&
      derivedIn(encoding.model, other.columns.at(-1)!) === id &&
      solver.isPossible([solver.at(0, encoding.holds(allOf([table.when, other.when])))]),
  );
}

/** Whether the other constraints allow two values of it, where everything that is not derived is the same. */
function isOpenWithout(id: number, table: Table, solver: Unrolling): boolean {
  const { encoding } = solver;
  const { model, layout } = encoding;
  const others = model.constraints.filter(({ expr }, i) => i !== table.constraint && isFiniteExpr(expr));
  const wires = [encoding.withinBounds(layout.current), encoding.allHold(others), encoding.holds(table.when)];
  return solver.isPossible([
    ...[0, 1].flatMap((time) => wires.map((wire) => solver.at(time, wire))),
    solver.agreeing(0, 1, encoding.fieldsOf('stored', 'input', 'uncontrolled')),
    solver.disagreeing(0, 1, layout.current[id]),
  ]);
}
