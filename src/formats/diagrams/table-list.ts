import { quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { checkEdgeCount } from '../mealy/limit.ts';
import { type Arrow, oneLine, refuse, type State } from './chart.ts';
import { isNothing, type Row, saysStay, type TableChart } from './table.ts';

// A table with a row for each transition.

const STATE = '(state|status)';
/** Matched against the letters of a header, in lower case. */
const HEADERS = {
  source: `${STATE}|from|source|(current|present|from|source|start|starting|initial|old|previous)${STATE}|current|${STATE}before`,
  target: `to|next|target|destination|(next|to|target|destination|end|final|new|expected|expectednext|result|resulting)${STATE}|${STATE}after`,
  event:
    'events?|inputs?|triggers?|stimulus|on|command|(input|trigger|triggering)event|event(name|trigger|input)',
  guard: 'guards?|conditions?|guardcondition|precondition|when|if',
  action: 'actions?|effects?|do',
  output: '(expected)?(outputs?|results?|response|outcome)|expected|(output|expected).+',
  requirement: '(req|requirement)s?(id)?',
  note: 'notes?|comments?|description|remarks?|(transition|test)?(id|name|no|number)|transition',
};
type Role = keyof typeof HEADERS;

const ROLES = Object.entries(HEADERS).map(
  ([role, words]) => [role as Role, new RegExp(`^(${words})$`)] as const,
);
const SINGLE: Role[] = ['source', 'target', 'event'];

export function rolesOf({ cells }: Row): (Role | undefined)[] {
  const roles = cells.map((cell) => {
    const letters = cell.toLowerCase().replace(/\([^()]*\)|\P{L}/gu, '');
    return cell === '#' ? 'note' : ROLES.find(([, pattern]) => pattern.test(letters))?.[0];
  });
  // Without a column of events, the action is the tester's.
  if (!roles.includes('event') && roles.includes('action')) roles[roles.indexOf('action')] = 'event';
  return roles;
}

export function isListHeader(row: Row): boolean {
  const roles = rolesOf(row);
  return roles.includes('source') && roles.includes('target');
}

export function readList(chart: TableChart, [header, ...body]: readonly Row[]): void {
  const roles = rolesOf(header);
  checkHeaders(chart, header, roles);
  const fromAnyState: Omit<Arrow, 'source'>[] = [];
  let above = '';
  for (const row of body) {
    const { cells, span } = row;
    if (cells.join() === header.cells.join()) continue;
    const cellsFor = (role: Role): string[] =>
      cells.filter((cell, i) => roles[i] === role && !isNothing(cell)).map(oneLine);
    const [[written], [next], [trigger = '']] = SINGLE.map(cellsFor);
    // Cells that are merged in a spreadsheet are saved as one value with blanks below it.
    const from = cells[roles.indexOf('source')] ? written : above;
    above = from;
    if (!from || (!next && !trigger)) {
      chart.warn(
        span,
        `The row ${quoted(excerpt(cells.join(' ')))} has no ${from ? 'event or next state' : 'state'}, and is left out.`,
      );
      continue;
    }
    for (const cell of cells.filter((text, i) => text && !header.cells[i])) {
      chart.warn(span, `${quoted(excerpt(cell))} is under no header, and is left out.`);
    }
    const isAny = /^(\*|\(?(any|all)( states?)?\)?)$/i.test(from);
    const source = isAny ? undefined : chart.sourceIn(from, span);
    const target = next && !saysStay(next) ? chart.targetIn(next, span) : source;
    if (!target) refuse(span, 'A row for any state needs a next state.');
    if (!cells[roles.indexOf('target')]) {
      chart.warn(span, `${quoted(trigger)} has no next state, so it stays in ${quoted(target.name)}.`);
    }

    const arrow = {
      ...chart.labelOf(trigger, cellsFor('guard'), cellsFor('action'), span),
      target,
      outputs: outputsIn(row, header, roles),
      requirements: cellsFor('requirement').flatMap((cell) => cell.split(/ ?[,;] ?/).filter(Boolean)),
      note: cellsFor('note').join(': '),
      span,
    };
    if (source) chart.arrows.push({ ...arrow, source });
    else fromAnyState.push(arrow);
  }
  addFromEveryState(chart, fromAnyState);
}

function checkHeaders(chart: TableChart, { cells, span }: Row, roles: readonly (Role | undefined)[]): void {
  cells.forEach((cell, i) => {
    const role = roles[i];
    if (cell && !role) {
      chart.warn(span, `The column ${quoted(excerpt(cell))} is not understood, and is left out.`);
    }
    if (!role || !SINGLE.includes(role) || roles.indexOf(role) === i) return;
    refuse(
      span,
      `${quoted(cells[roles.indexOf(role)])} and ${quoted(cell)} both name the ${role}. Rename one.`,
    );
  });
}

/** A single column is `output` whatever its header, and several are told apart by theirs. */
function outputsIn({ cells }: Row, header: Row, roles: readonly (Role | undefined)[]): Arrow['outputs'] {
  const columns = roles.flatMap((role, i) => (role === 'output' ? i : []));
  return columns.map((i) => [
    columns.length > 1 ? oneLine(header.cells[i]) : 'output',
    isNothing(cells[i] ?? '') ? '' : oneLine(cells[i]),
  ]);
}

/** A state's own row for the event takes precedence. */
function addFromEveryState(chart: TableChart, arrows: readonly Omit<Arrow, 'source'>[]): void {
  const keyOf = (source: State, event?: string): string => JSON.stringify([source.name, event]);
  const own = new Set(
    chart.arrows.flatMap(({ source, event, guard }) => (guard ? [] : keyOf(source, event))),
  );
  const sources = chart.states.filter(({ kind }) => kind === 'state');
  for (const arrow of arrows) {
    for (const source of sources.filter((state) => !own.has(keyOf(state, arrow.event)))) {
      checkEdgeCount(chart.arrows.push({ ...arrow, source }), arrow.span);
    }
  }
}
