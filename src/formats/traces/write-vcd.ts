import type { Model } from '../../model/model.ts';
import { type Column, readingOf, type Row, rowsOf, type Trace } from './columns.ts';
import { MARK, plainTitle } from './mark.ts';
import { type Origin, visibleColumnsOf, withOwnCalls } from './own-terms.ts';

// A value change dump, as in IEEE 1364. Without durations, one unit of time is one step.

const INSTANTS = 'A step that takes no time is given 1 us, so that it can be seen.';

/** The characters of identifier codes: all that are printable, apart from `!` to `$`, so that no code is a keyword. */
const [FIRST_CHARACTER, CHARACTERS] = [37, 90];

function identifierCode(position: number): string {
  const last = String.fromCharCode(FIRST_CHARACTER + (position % CHARACTERS));
  return position < CHARACTERS ? last : identifierCode(Math.floor(position / CHARACTERS) - 1) + last;
}

/** The file is ASCII, and `$end` would close a command. */
function harmless(text: string): string {
  return plainTitle(text).replace(/[^ -~]|\$/gu, '_');
}

/** Brackets would select bits, unless the name is escaped as in Verilog. */
function reference(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) ? name : `\\${harmless(name).replaceAll(' ', '_')}`;
}

function hasNames({ type }: Column): boolean {
  return type.kind === 'enum' && type.members.some((member) => typeof member === 'string');
}

function shapeOf(column: Column): { kind: string; width: number } {
  const { type } = column;
  const unsigned = (max: number): { kind: string; width: number } => ({
    kind: 'reg',
    width: max.toString(2).length,
  });
  if (type.kind === 'boolean') return unsigned(1);
  if (type.kind === 'word') return { kind: 'reg', width: type.width };
  if (type.kind === 'enum' && hasNames(column)) return unsigned(type.members.length - 1);
  const ends = type.kind === 'range' ? [type.min, type.max] : type.members.map(Number);
  if (Math.min(...ends) >= 0) return unsigned(Math.max(...ends));
  return { kind: 'integer', width: ends.every((end) => end === (end | 0)) ? 32 : 64 };
}

function bitsOf(column: Column, row: Row): string {
  if (column.isInput && !row.call) return 'x';
  const value = BigInt(hasNames(column) ? row.codes[column.ids[0]] : readingOf(column, row));
  return BigInt.asUintN(shapeOf(column).width, value).toString(2);
}

interface Scope {
  lines: string[];
  inner: Map<string, Scope>;
}

function linesOf(name: string, { lines, inner }: Scope): string[] {
  const nested = [...inner].flatMap(([innerName, scope]) => linesOf(innerName, scope));
  return [`$scope module ${reference(name)} $end`, ...lines, ...nested, '$upscope $end'];
}

/** Each instance of a module is a scope. */
function declarations(columns: readonly Column[]): string[] {
  const main: Scope = { lines: [], inner: new Map() };
  columns.forEach((column, i) => {
    const path = column.name.match(/(?:"[^"]*"|[^."])+/g)!;
    let scope = main;
    for (const name of path.slice(0, -1)) {
      if (!scope.inner.has(name)) scope.inner.set(name, { lines: [], inner: new Map() });
      scope = scope.inner.get(name)!;
    }
    const { kind, width } = shapeOf(column);
    scope.lines.push(`$var ${kind} ${width} ${identifierCode(i)} ${reference(path.at(-1)!)} $end`);
  });
  return linesOf('main', main);
}

/** With durations they are in microseconds. The states of one instant need times of their own, or only the last shows. */
function timesOf(rows: readonly Row[], { wait }: Origin): number[] {
  let [elapsed, time] = [0, -1];
  return rows.map(({ call }) => {
    time = Math.max(time + 1, 1000 * elapsed);
    if (call && call.action === wait) elapsed += call.args[0];
    return time;
  });
}

export function writeVcd(
  model: Model,
  trace: Trace,
  title: string,
  origin: Origin = { ownActions: model.actions.length },
): string {
  const columns = withOwnCalls(model, visibleColumnsOf(model), origin);
  const { rows: all, loop } = rowsOf(model, trace);
  const times = timesOf(all, origin);
  const rows = all.map((row) =>
    row.call && row.call.action < origin.ownActions ? row : { codes: row.codes },
  );
  const hasDurations = origin.wait !== undefined;
  const legends = columns.filter(hasNames).map(({ name, type }) => {
    const members = type.kind === 'enum' ? type.members : [];
    return `${name}: ${members.map((member, code) => `${code} = ${member}`).join(', ')}`;
  });
  const repeats =
    loop === undefined ? [] : [`Time ${times.at(-1)} repeats time ${times[loop]}, and so on for ever.`];
  const dump = rows.flatMap((row, step) => {
    const changes = columns.flatMap((column, i) => {
      const bits = bitsOf(column, row);
      if (step > 0 && bits === bitsOf(column, rows[step - 1])) return [];
      return shapeOf(column).width === 1 ? bits + identifierCode(i) : `b${bits} ${identifierCode(i)}`;
    });
    return [`#${times[step]}`, ...(step === 0 ? ['$dumpvars', ...changes, '$end'] : changes)];
  });
  return [
    `$version ${MARK} $end`,
    ...[title, ...(hasDurations ? [INSTANTS] : []), ...repeats, ...legends].map(
      (text) => `$comment ${harmless(text)} $end`,
    ),
    `$timescale 1 ${hasDurations ? 'us' : 's'} $end`,
    ...declarations(columns),
    '$enddefinitions $end',
    ...dump,
    // Without a later time, a viewer gives the last state no width.
    `#${times.at(-1)! + 1}\n`,
  ].join('\n');
}
