import { Encoding } from '../../encoding/encoding.ts';
import { Unrolling } from '../../encoding/unrolling.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { evaluate } from '../../model/evaluate.ts';
import { allOf, anyOf, type Expr, negation, nodesOf, variablesIn } from '../../model/expr.ts';
import type { Model, Table } from '../../model/model.ts';
import { isDerived } from '../../model/queries.ts';
import { valueOf } from '../../model/types.ts';
import { listOf } from '../../model/wording.ts';
import { LimitReached, type Poll } from '../../solvers/limit.ts';
import { Replayer } from '../replay.ts';

const MOST_PER_TABLE = 5;
const MOST_CONFLICTS = 20_000;

/** A table that settles a derived variable should have just one answer for whatever its causes can be. */
export function reviewTables(model: Model, poll: Poll): Diagnostic[] {
  const settles = ({ columns }: Table): boolean => {
    const { expr } = columns.at(-1)!;
    return columns.length > 1 && expr.kind === 'variable' && isDerived(model.variables[expr.id]);
  };
  const tables =
    model.timing === 'clocked'
      ? model.tables.filter(settles)
      : model.tables.filter((table) => settles(table) && isFinite(model, table));
  const warnings: Diagnostic[] = [];
  try {
    const encoding = tables.length > 0 ? new Encoding(model, poll) : undefined;
    for (const table of tables) warnings.push(...review(encoding!, table, poll));
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
  }
  return warnings;
}

function isFinite({ constraints }: Model, { constraint }: Table): boolean {
  return nodesOf([constraints[constraint].expr]).every(({ kind }) => kind !== 'qualitative');
}

function review(encoding: Encoding, table: Table, poll: Poll): Diagnostic[] {
  const { model, layout } = encoding;
  const { columns, rows, span } = table;
  const solver = new Unrolling(encoding, poll, MOST_CONFLICTS);
  const { reference } = new Replayer(encoding);
  const factOf = (expr: Expr): number => solver.at(0, encoding.holds(expr));
  const [effect] = variablesIn([columns.at(-1)!.expr]);
  const others = model.constraints.filter(
    ({ expr }, constraint) => isFinite(model, { ...table, constraint }) && !variablesIn([expr]).has(effect),
  );
  const known = [
    solver.at(0, encoding.withinBounds(layout.current)),
    ...others.map(({ expr }) => factOf(expr)),
  ];
  const applies = rows.map(({ cells }) => allOf(cells.slice(0, -1)));

  /** Some values of the causes for which the condition holds, in words and as a condition. */
  function example(...conditions: Expr[]): { text: string; expr: Expr } | undefined {
    const facts = [...known, ...conditions.map(factOf)];
    if (!solver.isPossible(facts)) return undefined;
    const valuation = reference.valuation(solver.choose(facts, 0, layout.current));
    const causes = columns
      .slice(0, -1)
      .map((column) => ({ ...column, value: Number(evaluate(column.expr, valuation) ?? 0) }));
    return {
      text: listOf(
        causes.map(({ text, type, value }) => `${text} is ${valueOf(type, value)}`),
        'and',
        Infinity,
      ),
      expr: allOf(
        causes.map(({ expr, value }) => ({
          kind: 'compare',
          op: '==',
          left: expr,
          right: { kind: 'constant', value },
        })),
      ),
    };
  }

  const gaps: Diagnostic[] = [];
  const covered = [...applies];
  for (
    let gap = example(negation(anyOf(covered)));
    gap && gaps.length < MOST_PER_TABLE;
    gap = example(negation(anyOf(covered)))
  ) {
    gaps.push(warning('table-gap', span, `No row applies where ${gap.text}.`));
    covered.push(gap.expr);
  }
  const overlaps: Diagnostic[] = [];
  rows.forEach((row, i) => {
    for (let earlier = 0; earlier < i && overlaps.length < MOST_PER_TABLE; earlier++) {
      const differs: Expr = {
        kind: 'compare',
        op: '!=',
        left: row.cells.at(-1)!,
        right: rows[earlier].cells.at(-1)!,
      };
      const overlap = example(applies[earlier], applies[i], differs);
      if (overlap) {
        overlaps.push(
          warning(
            'table-overlap',
            row.span,
            `Rows ${earlier + 1} and ${i + 1} both apply, with different results, where ${overlap.text}.`,
          ),
        );
      }
    }
  });
  return [...gaps, ...overlaps];
}
