import type { SourceFile } from '../../language/syntax/tree.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { locator } from '../locator.ts';
import { type Chart, refuse } from './chart.ts';
import { rejectLongText } from './lines.ts';
import { isListHeader, readList, rolesOf } from './table-list.ts';
import { findMatrix, readMatrix } from './table-matrix.ts';
import { MOST_TITLE_ROWS, type Row, rowsOf, TableChart } from './table.ts';

const SEPARATORS = ['\t', ';', ',', '|'];

/** The separator is the one that makes a transition table of the text. Counting them would be misled by titles. */
export function chartOfTable(source: SourceFile): Chart {
  const readings = SEPARATORS.filter((each) => source.text.includes(each)).map((each) =>
    rowsOf(source, each),
  );
  for (const rows of readings) {
    const top = rows.slice(0, MOST_TITLE_ROWS).findIndex(isListHeader);
    if (top >= 0) return chartOf(rows, top, (chart) => readList(chart, rows.slice(top)));
  }
  const heads = readings.flatMap((rows) => rows.slice(0, MOST_TITLE_ROWS));
  rejectIncompleteHeaders(heads);
  for (const rows of readings) {
    const matrix = findMatrix(rows);
    if (matrix) return chartOf(rows, matrix.top, (chart) => readMatrix(chart, rows, matrix));
  }
  return refuse(
    locator(source)(0),
    'There is no transition table here. One has headers such as ‘State’, ‘Event’ and ‘Next state’, or states along ' +
      'one side and events along the other. Commas, semicolons or tabs separate its cells.',
  );
}

function chartOf(rows: readonly Row[], top: number, read: (chart: TableChart) => void): Chart {
  for (const { cells, span, hasOpenQuote } of rows) {
    if (hasOpenQuote) refuse(span, 'A quotation mark in this row is not closed at the end of its cell.');
    for (const text of cells) rejectLongText({ text, span });
  }
  const chart = new TableChart();
  const titles = rows.slice(0, top).map(({ cells }) => cells.filter(Boolean).join(' '));
  // Excel reads the separator from such a line.
  chart.notes.push(...titles.filter((title) => !/^sep=/i.test(title)));
  read(chart);
  chart.ensureStart();
  return chart;
}

/** Otherwise a list with one unknown header could pass for a matrix. */
function rejectIncompleteHeaders(rows: readonly Row[]): void {
  for (const row of rows) {
    const roles = rolesOf(row);
    const [hasSource, hasTarget] = [roles.includes('source'), roles.includes('target')];
    const namesEvents = row.cells.some((cell) => /^(event|input|trigger)$/i.test(cell));
    if (!namesEvents || (!hasSource && !hasTarget)) continue;
    const found = listOf(row.cells.filter(Boolean).map((cell) => quoted(excerpt(cell))));
    refuse(
      row.span,
      `No column is headed ${hasSource ? '‘Next state’ or ‘To’' : '‘State’ or ‘From’'}. The headers are ${found}.`,
    );
  }
}
