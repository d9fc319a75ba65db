import Papa from 'papaparse';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { locator } from '../locator.ts';
import { Chart, type Label, oneLine, type State } from './chart.ts';
import { readLabel, readTrigger } from './label.ts';

// What the two layouts of a transition table have in common.

export interface Row {
  /** Trimmed, without the empty ones at the end. */
  cells: string[];
  span: Span;
  hasOpenQuote: boolean;
}

/** Titles and remarks may stand above the headers, but not without end. */
export const MOST_TITLE_ROWS = 30;

const START_ARROW = /^(?:-+>|→) ?(?=.)/;

/** Without blank rows, and without Markdown's fences and rules. */
export function rowsOf(source: SourceFile, delimiter: string): Row[] {
  const spanAt = locator(source);
  const rows: Row[] = [];
  let start = 0;
  // Line ends may be mixed. They become one kind without moving anything.
  Papa.parse<string[]>(source.text.replaceAll('\r\n', ' \n').replaceAll('\r', '\n'), {
    delimiter,
    newline: '\n',
    step: ({ data, errors, meta }) => {
      const cells = data.map((cell) => cell.trim());
      while (cells.at(-1) === '') cells.pop();
      const isBlank = cells.every((cell) => /^(:?-{3,}:?|```\w*)?$/.test(cell));
      if (!isBlank) rows.push({ cells, span: spanAt(start, meta.cursor), hasOpenQuote: errors.length > 0 });
      start = meta.cursor;
    },
  });
  return rows;
}

/** A dash and the like, which people write where there is nothing to say. */
export function isNothing(cell: string): boolean {
  return /^([-–—/]*|n\/a)$/i.test(cell);
}

export function saysStay(cell: string): boolean {
  return /^\(?(same|stay|no change|unchanged|ignored?)\)?$/i.test(cell);
}

/** The same for every spelling of a name. */
export function keyOf(cell: string): string {
  return oneLine(cell)
    .replace(START_ARROW, '')
    .replace(/(?<=\p{L})\.$/u, '')
    .normalize('NFKC')
    .toLowerCase();
}

/** Cells are typed one by one, so a name in another letter case is taken for the same one. */
export class TableChart extends Chart {
  private readonly spellings = new Map<string, string>();
  private readonly reported = new Set<string>();

  spelling(sort: 'state' | 'event', name: string, span: Span): string {
    const key = `${sort} ${keyOf(name)}`;
    const first = this.spellings.get(key) ?? name;
    this.spellings.set(key, first);
    if (first !== name && !this.reported.has(name)) {
      this.reported.add(name);
      this.warn(span, `${quoted(name)} is read as the ${sort} ${quoted(first)}.`);
    }
    return first;
  }

  sourceIn(cell: string, span: Span): State {
    if (cell === '[*]') return this.mark('start', span);
    const state = this.targetIn(cell, span);
    if (START_ARROW.test(cell)) this.startIn(state);
    return state;
  }

  targetIn(cell: string, span: Span): State {
    if (cell === '[*]') return this.mark('final', span);
    return this.state(this.spelling('state', oneLine(cell).replace(START_ARROW, ''), span), span);
  }

  /** The cell of an event may have a guard and an action too, beside those in other cells. */
  labelOf(cell: string, guards: readonly string[], actions: readonly string[], span: Span): Label {
    const trigger = oneLine(cell);
    // A bare slash, as in ‘on/off’, is part of the event's name.
    const label = /\[| \/ /.test(trigger) ? readLabel(trigger) : readTrigger(trigger);
    const unbracketed = guards.map((guard) => guard.replace(/^\[(.*)\]$/, '$1'));
    return {
      ...label,
      event: label.event && this.spelling('event', label.event, span),
      guard: allOf([label.guard ?? [], unbracketed].flat()),
      action: [label.action ?? [], actions].flat().join('; '),
    };
  }

  /** Unless the table marks one, it begins in the state that it names first. */
  ensureStart(): void {
    const [first] = this.states;
    if (first && !this.states.some(({ kind }) => kind === 'start')) this.startIn(first);
  }

  private startIn(target: State): void {
    this.arrows.push({ source: this.mark('start', target.span), target, span: target.span });
  }
}

function allOf(guards: readonly string[]): string | undefined {
  if (guards.length < 2) return guards[0];
  return guards.map((guard) => (/\|| or /i.test(guard) ? `(${guard})` : guard)).join(' && ');
}
