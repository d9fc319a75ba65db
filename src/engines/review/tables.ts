import { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import { writeValue } from '../../language/printer/names.ts';
import { type Diagnostic, type Span, warning } from '../../model/diagnostic.ts';
import { evaluate } from '../../model/evaluate.ts';
import {
  allOf,
  anyOf,
  type Comparison,
  constant,
  equality,
  type Expr,
  implication,
  negation,
  variablesIn,
} from '../../model/expr.ts';
import type { Model, Table } from '../../model/model.ts';
import { type Bounds, type ScalarType, type Value, valueOf } from '../../model/types.ts';
import { listOf } from '../../model/wording.ts';
import { type Poll, unlessLimited } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import { Replayer } from '../replay.ts';
import { isFiniteExpr, settlingTables, type Specification, specificationOf } from './table-columns.ts';

export interface TableFinding extends Diagnostic {
  /** For a gap: the cause cells of a row that would fill it, as source text. Null stands for any value. */
  cells?: (string | null)[];
  /** For an overlap: the positions of the two rows. */
  rows?: [number, number];
}

export interface TableReport {
  findings: TableFinding[];
  /** For each table that settles something, how many of its columns are causes. */
  layouts: { span: Span; causeCount: number }[];
}

/** The values of each cause, or null for any. Only numbers have more than one. */
type Case = (Bounds | null)[];

const MOST_PER_TABLE = 8;
const MOST_CONFLICTS = 20_000;

/** A table that settles derived variables should have just one answer for whatever its causes can be. */
export function reviewTables(model: Model, poll: Poll): TableReport {
  const tables = settlingTables(model);
  const findings: TableFinding[] = [];
  const layouts: TableReport['layouts'] = [];
  if (tables.length === 0) return { findings, layouts };
  const isComplete = unlessLimited(() => {
    const encoding = new Encoding(model, poll);
    const newSolver = (): Unrolling => unroll(encoding, poll, MOST_CONFLICTS);
    const specifications = tables.map((table) => specificationOf(table, tables, newSolver()));
    layouts.push(...specifications.map(({ span, causeCount }) => ({ span, causeCount })));
    for (const table of specifications) {
      const review = new TableReview(newSolver(), table, specifications);
      findings.push(
        ...firstOf(review.gaps(), table, 'gaps'),
        ...firstOf(review.overlaps(), table, 'overlaps'),
      );
    }
    return true;
  });
  const doubt = warning(
    'table-unreviewed',
    tables.at(-1)!.span,
    'A limit ended the search for gaps and overlaps in tables.',
  );
  return { findings: isComplete ? findings : [...findings, doubt], layouts };
}

function firstOf(findings: Iterable<TableFinding>, { span }: Table, noun: string): TableFinding[] {
  const listed: TableFinding[] = [];
  for (const finding of findings) {
    if (listed.length === MOST_PER_TABLE) {
      const message = `This table has more ${noun} than the ${MOST_PER_TABLE} that are listed.`;
      return [...listed, warning('table-cut-off', span, message)];
    }
    listed.push(finding);
  }
  return listed;
}

/** For each row, the condition on its causes. */
function causesOf({ rows, causeCount }: Specification): Expr[] {
  return rows.map(({ cells }) => allOf(cells.slice(0, causeCount)));
}

function resultsOf({ rows, causeCount }: Specification): Expr[] {
  return rows.map(({ cells }) => allOf(cells.slice(causeCount)));
}

/** As a constraint, a table rules out its own gaps, and would hide the same ones in another. Here any row may fill them. */
function withGapsFilled(table: Specification, constraint: Expr): Expr {
  const isInGap = allOf([negation(anyOf(causesOf(table))), anyOf(resultsOf(table))]);
  return implication(negation(isInGap), constraint);
}

/** The most steps for which a test passes. It does for none, and does not again once it has failed. */
function mostSteps(passes: (steps: number) => boolean): number {
  let [passed, failed] = [0, 1];
  while (passes(failed)) [passed, failed] = [failed, 2 * failed];
  while (failed - passed > 1) {
    const middle = passed + Math.floor((failed - passed) / 2);
    if (passes(middle)) passed = middle;
    else failed = middle;
  }
  return passed;
}

function compared(left: Expr, op: Comparison, code: number): Expr {
  return { kind: 'compare', op, left, right: constant(code) };
}

function spell(
  type: ScalarType,
  { min, max }: Bounds,
  write: (type: ScalarType, code: number) => Value,
): string {
  return min === max ? String(write(type, min)) : `${min}..${max}`;
}

class TableReview {
  private readonly table: Specification;
  private readonly causes: Table['columns'];
  private readonly solver: Unrolling;
  private readonly replayer: Replayer;
  /** The table is in force, and what the other constraints say of the causes. */
  private readonly known: Lit[];
  /** For each row. */
  private readonly applies: Expr[];

  constructor(solver: Unrolling, table: Specification, all: readonly Specification[]) {
    const { encoding } = solver;
    this.table = table;
    this.causes = table.columns.slice(0, table.causeCount);
    this.solver = solver;
    this.replayer = new Replayer(encoding);
    this.applies = causesOf(table);
    const results = [...variablesIn(table.columns.slice(table.causeCount).map(({ expr }) => expr))];
    const others = encoding.model.constraints.flatMap(({ expr }, position) => {
      const read = variablesIn([expr]);
      if (!isFiniteExpr(expr) || results.some((id) => read.has(id))) return [];
      const other = all.find(({ constraint }) => constraint === position);
      return other ? withGapsFilled(other, expr) : expr;
    });
    const wires = [
      encoding.withinBounds(encoding.layout.current),
      ...[table.when, ...others].map((expr) => encoding.holds(expr)),
    ];
    this.known = [solver.at(0, encoding.circuit.all(wires))];
  }

  *gaps(): Generator<TableFinding> {
    for (let covered = anyOf(this.applies); ;) {
      const example = this.example(negation(covered));
      if (!example) return;
      const gap = this.widened(example, covered);
      const cells = gap.map((codes, i) => codes && spell(this.causes[i].type, codes, writeValue));
      yield { ...warning('table-gap', this.table.span, `No row applies${this.where(gap)}.`), cells };
      covered = anyOf([covered, this.conditionOf(gap)]);
    }
  }

  *overlaps(): Generator<TableFinding> {
    const results = resultsOf(this.table);
    for (const [later, row] of this.table.rows.entries()) {
      for (let earlier = 0; earlier < later; earlier++) {
        const differs = negation(equality(results[later], results[earlier]));
        const overlap = this.example(this.applies[earlier], this.applies[later], differs);
        if (!overlap) continue;
        const message = `Rows ${earlier + 1} and ${later + 1} both apply, with different results,${this.where(overlap)}.`;
        yield { ...warning('table-overlap', row.span, message), rows: [earlier, later] };
      }
    }
  }

  private factsOf(conditions: readonly Expr[]): Lit[] {
    return [...this.known, ...conditions.map((expr) => this.solver.at(0, this.solver.encoding.holds(expr)))];
  }

  private canOccur(...conditions: Expr[]): boolean {
    return this.solver.isPossible(this.factsOf(conditions));
  }

  private example(...conditions: Expr[]): Case | undefined {
    const { solver } = this;
    const facts = this.factsOf(conditions);
    if (!solver.isPossible(facts)) return undefined;
    const valuation = this.replayer.reference.valuation(
      solver.choose(facts, 0, solver.encoding.layout.current),
    );
    return this.causes.map(({ expr }) => {
      const code = Number(evaluate(expr, valuation) ?? 0);
      return { min: code, max: code };
    });
  }

  /** Lets go of each cause whose value has nothing to do with the gap, and then stretches the numbers. */
  private widened(example: Case, covered: Expr): Case {
    let gap = example;
    for (const column of example.keys()) {
      const wider = gap.with(column, null);
      if (!this.canOccur(this.conditionOf(wider), covered)) gap = wider;
    }
    for (const [column, { type }] of this.causes.entries()) {
      if (!gap[column] || (type.kind !== 'range' && type.kind !== 'int')) continue;
      gap = this.stretched(gap, column, 'min', covered);
      gap = this.stretched(gap, column, 'max', covered);
    }
    return gap;
  }

  /** Moves one end of a range out, up to a row or to the last value that can occur. */
  private stretched(gap: Case, column: number, end: keyof Bounds, covered: Expr): Case {
    const bounds = gap[column]!;
    const endAfter = (steps: number): number => bounds[end] + (end === 'max' ? steps : -steps);
    const gapAfter = (steps: number): Case => gap.with(column, { ...bounds, [end]: endAfter(steps) });
    const rest = allOf([this.conditionOf(gap.with(column, null)), negation(covered)]);
    const isStillGap = (steps: number): boolean =>
      Number.isSafeInteger(endAfter(steps)) &&
      this.canOccur(rest, compared(this.causes[column].expr, end === 'max' ? '>=' : '<=', endAfter(steps))) &&
      !this.canOccur(this.conditionOf(gapAfter(steps)), covered);
    return gapAfter(mostSteps(isStillGap));
  }

  private conditionOf(values: Case): Expr {
    return allOf(
      this.causes.flatMap(({ expr }, i) => {
        const bounds = values[i];
        return bounds ? [compared(expr, '>=', bounds.min), compared(expr, '<=', bounds.max)] : [];
      }),
    );
  }

  private where(values: Case): string {
    const phrases = this.causes.flatMap(({ text, type }, i) => {
      const bounds = values[i];
      return bounds
        ? `${text} is ${bounds.min < bounds.max ? 'in ' : ''}${spell(type, bounds, valueOf)}`
        : [];
    });
    return phrases.length > 0 ? ` where ${listOf(phrases, 'and', Infinity)}` : '';
  }
}
