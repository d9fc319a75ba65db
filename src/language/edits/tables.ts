import { INDENT } from '../printer/print.ts';
import type { ExpressionOf, ParsedFile } from '../syntax/tree.ts';
import { insert, insertInBlock, sourceOf, type TextEdit, tokenAfter, tokenIndexAt } from './text.ts';

export type TableSyntax = ExpressionOf<'table'>;

export const ANY_VALUE = '_';

export function writeTable(columns: readonly string[], rows: readonly string[][]): string {
  return [`table (${columns.join(', ')}) {`, ...rows.map((row) => `${INDENT}(${row.join(', ')})`), '}'].join(
    '\n',
  );
}

/** Where each cell of a row stands. `_` has no node of its own. */
export function cellsOf(file: ParsedFile, { cells, span }: TableSyntax['rows'][number]): TextEdit[] {
  let separator = file.tokens[tokenIndexAt(file, span.start)];
  return cells.map((members) => {
    const first = members?.[0].low ?? tokenAfter(file, separator);
    const last = members ? (members.at(-1)!.high ?? members.at(-1)!.low) : first;
    separator = tokenAfter(file, last);
    const [start, end] = [first.span.start, last.span.end];
    return { start, end, text: sourceOf(file, { span: { ...span, start, end } }) };
  });
}

/** A cell that is not given matches anything. */
export function addRow(
  file: ParsedFile,
  table: TableSyntax,
  cells: readonly (string | null)[] = [],
): TextEdit {
  return insertInBlock(file, table, [`(${table.columns.map((_, i) => cells[i] ?? ANY_VALUE).join(', ')})`]);
}

/** The new cause goes before the effect, and matters in no row yet. */
export function addColumn(file: ParsedFile, { columns, rows }: TableSyntax, cause: string): TextEdit[] {
  return [
    insert(columns.at(-1)!.span.start, `${cause}, `),
    ...rows.map((row) => insert(cellsOf(file, row).at(-1)!.start, `${ANY_VALUE}, `)),
  ];
}
