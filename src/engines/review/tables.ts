import { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import { writeValue } from '../../language/printer/names.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { evaluate } from '../../model/evaluate.ts';
import {
  allOf,
  anyOf,
  constant,
  equality,
  type Expr,
  negation,
  nodesOf,
  variablesIn,
} from '../../model/expr.ts';
import type { Model, Table } from '../../model/model.ts';
import { isDerived } from '../../model/queries.ts';
import { valueOf } from '../../model/types.ts';
import { listOf } from '../../model/wording.ts';
import { type Poll, unlessLimited } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import { Replayer } from '../replay.ts';

export interface TableFinding extends Diagnostic {
  /** For a gap: the cause cells of a row that would fill it, as source text. Null stands for any value. */
  cells?: (string | null)[];
  /** For an overlap: the positions of the two rows. */
  rows?: [number, number];
}

/** The value of each cause, or null for any. */
type Case = (number | null)[];

const MOST_PER_TABLE = 8;
const MOST_CONFLICTS = 20_000;

function isFinite(expr: Expr): boolean {
  return nodesOf([expr]).every(({ kind }) => kind !== 'qualitative');
}

/** A table that settles a derived variable should have just one answer for whatever its causes can be. */
export function reviewTables(model: Model, poll: Poll): TableFinding[] {
  const tables = model.tables.filter(({ columns, constraint }) => {
    const { expr } = columns.at(-1)!;
    const settles = columns.length > 1 && expr.kind === 'variable' && isDerived(model.variables[expr.id]);
    return settles && isFinite(model.constraints[constraint].expr);
  });
  if (tables.length === 0) return [];
  const findings: TableFinding[] = [];
  const isComplete = unlessLimited(() => {
    const encoding = new Encoding(model, poll);
    for (const table of tables) {
      const review = new TableReview(encoding, table, poll);
      findings.push(...review.gaps(), ...review.overlaps());
    }
    return true;
  });
  const doubt = warning(
    'table-unreviewed',
    tables.at(-1)!.span,
    'A limit ended the search for gaps and overlaps in tables.',
  );
  return isComplete ? findings : [...findings, doubt];
}

class TableReview {
  private readonly table: Table;
  private readonly causes: Table['columns'];
  private readonly solver: Unrolling;
  private readonly replayer: Replayer;
  /** What the other constraints say of the causes. */
  private readonly known: Lit[];
  /** For each row. */
  private readonly applies: Expr[];

  constructor(encoding: Encoding, table: Table, poll: Poll) {
    this.table = table;
    this.causes = table.columns.slice(0, -1);
    this.solver = unroll(encoding, poll, MOST_CONFLICTS);
    this.replayer = new Replayer(encoding);
    const [effect] = variablesIn([table.columns.at(-1)!.expr]);
    const others = encoding.model.constraints.filter(
      ({ expr }) => isFinite(expr) && !variablesIn([expr]).has(effect),
    );
    const wires = [encoding.withinBounds(encoding.layout.current), encoding.allHold(others)];
    this.known = wires.map((wire) => this.solver.at(0, wire));
    this.applies = table.rows.map(({ cells }) => allOf(cells.slice(0, -1)));
  }

  *gaps(): Generator<TableFinding> {
    const covered = [...this.applies];
    for (let count = 0; count < MOST_PER_TABLE; count++) {
      const example = this.example(negation(anyOf([...covered])));
      if (!example) return;
      const gap = this.widened(example, anyOf([...covered]));
      const cells = gap.map((code, i) => (code === null ? null : writeValue(this.causes[i].type, code)));
      yield { ...warning('table-gap', this.table.span, `No row applies${this.where(gap)}.`), cells };
      covered.push(this.conditionOf(gap));
    }
  }

  *overlaps(): Generator<TableFinding> {
    const { rows } = this.table;
    let count = 0;
    for (const [later, row] of rows.entries()) {
      for (let earlier = 0; earlier < later && count < MOST_PER_TABLE; earlier++) {
        const differs = negation(equality(row.cells.at(-1)!, rows[earlier].cells.at(-1)!));
        const overlap = this.example(this.applies[earlier], this.applies[later], differs);
        if (!overlap) continue;
        count += 1;
        const message = `Rows ${earlier + 1} and ${later + 1} both apply, with different results,${this.where(overlap)}.`;
        yield { ...warning('table-overlap', row.span, message), rows: [earlier, later] };
      }
    }
  }

  private factsOf(conditions: readonly Expr[]): Lit[] {
    return [...this.known, ...conditions.map((expr) => this.solver.at(0, this.solver.encoding.holds(expr)))];
  }

  private example(...conditions: Expr[]): Case | undefined {
    const { solver } = this;
    const facts = this.factsOf(conditions);
    if (!solver.isPossible(facts)) return undefined;
    const valuation = this.replayer.reference.valuation(
      solver.choose(facts, 0, solver.encoding.layout.current),
    );
    return this.causes.map(({ expr }) => Number(evaluate(expr, valuation) ?? 0));
  }

  /** Lets go of each cause whose value has nothing to do with the gap. */
  private widened(example: Case, covered: Expr): Case {
    let gap = example;
    for (const column of example.keys()) {
      const wider = gap.with(column, null);
      if (!this.solver.isPossible(this.factsOf([this.conditionOf(wider), covered]))) gap = wider;
    }
    return gap;
  }

  private conditionOf(codes: Case): Expr {
    return allOf(
      codes.flatMap((code, i) => (code === null ? [] : equality(this.causes[i].expr, constant(code)))),
    );
  }

  private where(codes: Case): string {
    const values = this.causes.flatMap(({ text, type }, i) =>
      codes[i] === null ? [] : `${text} is ${valueOf(type, codes[i])}`,
    );
    return values.length > 0 ? ` where ${listOf(values, 'and', Infinity)}` : '';
  }
}
