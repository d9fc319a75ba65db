import { groupBy } from '../../src/model/group-by.ts';
import type { Row } from './measure.ts';

/** Whole numbers from 10 up, and two digits below. */
export function figure(value: number): string {
  return value.toLocaleString(
    'en',
    value < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 },
  );
}

/** Markdown, without the columns that are empty. */
export function printTable(headings: string[], lines: string[][]): void {
  const isUsed = (_, column: number) => lines.some((cells) => cells[column]);
  const rule = headings.map((_, column) =>
    lines.some((cells) => /^\d/.test(cells[column])) && column > 0 ? '---:' : '---',
  );
  for (const cells of [headings, rule, ...lines]) console.log(`| ${cells.filter(isUsed).join(' | ')} |`);
  console.log();
}

function cellsOf({ name, value, unit, atMost, atLeast, peer, peerValue }: Row): string[] {
  const amount = (number: number) => `${figure(number)} ${unit}`;
  const bounds = [atMost && `at most ${amount(atMost)}`, atLeast && `at least ${amount(atLeast)}`];
  const isMissed = value > atMost || value < atLeast;
  const target = [...bounds, isMissed && '**missed**'].filter(Boolean).join(', ');
  const beside = peer ? [peer, amount(peerValue), figure(value / peerValue)] : ['', '', ''];
  return [name, amount(value), target, ...beside];
}

/** Those with a target, those with a peer, and the rest. */
export function printRows(rows: Row[]): void {
  const kindOf = ({ atMost, atLeast, peer }: Row) => ((atMost ?? atLeast) ? 0 : peer ? 1 : 2);
  for (const table of groupBy(
    rows.toSorted((a, b) => kindOf(a) - kindOf(b)),
    kindOf,
  )) {
    printTable(['Case', 'Telltale', 'Target', 'Beside', 'Its figure', 'Ratio'], table.map(cellsOf));
  }
}
