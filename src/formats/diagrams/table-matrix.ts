import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { type Label, oneLine } from './chart.ts';
import { readLabel } from './label.ts';
import { isNothing, keyOf, MOST_TITLE_ROWS, type Row, saysStay, type TableChart } from './table.ts';

// A table with states along one side, events along the other, and the next state in each cell.

export interface Matrix {
  /** The index of the row of headers. */
  top: number;
  /** The index of the column of headers. */
  left: number;
  statesAreRows: boolean;
}

/** It marks an event that is not permitted, unless a state has that name. */
const CROSS = /^[x×✗]$/i;

/** So many cells are enough to tell the layout by. */
const SAMPLE = 500;

/** The states are along the side whose names come back in the cells. */
export function findMatrix(rows: readonly Row[]): Matrix | undefined {
  const widths = rows.slice(0, MOST_TITLE_ROWS).map(({ cells }) => cells.length);
  const candidates = widths.flatMap((width, top) => {
    const body = rows.slice(top + 1);
    const left = body[0]?.cells.findIndex(Boolean) ?? width;
    if (width < left + 2 || body[0].cells.length > width) return [];
    const headers = rows[top].cells.slice(left + 1);
    const targets = body
      .flatMap(({ cells }) => cells.slice(left + 1))
      .filter(Boolean)
      .slice(0, SAMPLE)
      .flatMap((cell) => entriesIn(excerpt(cell)))
      .flatMap(({ event }) => event ?? []);
    const shareOf = (names: readonly string[]): number => {
      const known = new Set(names.map(keyOf));
      const named = targets.filter((target) => known.has(keyOf(target)) || !CROSS.test(target));
      const found = named.filter((target) => known.has(keyOf(target)) || saysStay(target));
      return found.length / Math.max(1, named.length);
    };
    const [down, across] = [shareOf(body.map(({ cells }) => cells[left] ?? '')), shareOf(headers)];
    return { top, left, statesAreRows: down >= across, share: Math.max(down, across) };
  });
  return candidates.find(({ share }) => share >= 0.5);
}

/** Each line of a cell is `next state [guard] / action`, so the label's event is the next state. */
function entriesIn(cell: string): Label[] {
  return cell
    .split(/[\r\n]+/)
    .map(oneLine)
    .filter((line) => !isNothing(line))
    .map((line) => readLabel(line));
}

export function readMatrix(
  chart: TableChart,
  rows: readonly Row[],
  { top, left, statesAreRows }: Matrix,
): void {
  const [header, ...body] = rows.slice(top);
  // The headers come first, so that they give the states their order and their spelling.
  const stateHeaders = statesAreRows
    ? body.map(({ cells, span }) => ({ name: cells[left], span }))
    : header.cells.slice(left + 1).map((name) => ({ name, span: header.span }));
  const listed = new Set(stateHeaders.flatMap(({ name, span }) => (name ? chart.sourceIn(name, span) : [])));

  const hasStateX = [...listed].some(({ name }) => CROSS.test(name));

  for (const { cells, span } of body) {
    cells.forEach((cell, column) => {
      if (column === left || cell === '') return;
      const sides = [cells[left], column > left ? header.cells[column] : ''];
      const [from, trigger] = statesAreRows ? sides : sides.toReversed();
      if (!from || !trigger) {
        return chart.warn(span, `${quoted(excerpt(cell))} lacks a header, and is left out.`);
      }
      const source = chart.targetIn(from, span);
      for (const { event: next, guard, action } of entriesIn(cell)) {
        if (!hasStateX && CROSS.test(next ?? '')) continue;
        const target = next && !saysStay(next) ? chart.targetIn(next, span) : source;
        if (target.kind === 'state' && !listed.has(target)) {
          listed.add(target);
          chart.warn(
            span,
            `${quoted(target.name)} has no ${statesAreRows ? 'row' : 'column'}, so nothing leaves it.`,
          );
        }
        chart.arrows.push({
          ...chart.labelOf(trigger, [guard ?? []].flat(), [action ?? []].flat(), span),
          source,
          target,
          span,
        });
      }
    });
  }
  warnOfIdleStates(chart);
}

/** A remark under the table looks like the row of a state. */
function warnOfIdleStates(chart: TableChart): void {
  const used = new Set(chart.arrows.flatMap(({ source, target }) => [source, target]));
  for (const { name, span } of chart.states.filter((state) => !used.has(state))) {
    chart.warn(span, `${quoted(excerpt(name))} is read as a state, but nothing enters or leaves it.`);
  }
}
