import type { Model } from '../../model/model.ts';
import { type Column, columnsOf, readingOf, type Row, rowsOf, type Trace } from './columns.ts';
import { MARK, plainTitle } from './mark.ts';

// A value change dump, as in IEEE 1364. One unit of time is one step.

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

export function writeVcd(model: Model, trace: Trace, title: string): string {
  const columns = columnsOf(model).filter(({ isBookkeeping }) => !isBookkeeping);
  const { rows, loop } = rowsOf(model, trace);
  const legends = columns.filter(hasNames).map(({ name, type }) => {
    const members = type.kind === 'enum' ? type.members : [];
    return `${name}: ${members.map((member, code) => `${code} = ${member}`).join(', ')}`;
  });
  const repeats =
    loop === undefined ? [] : [`Time ${rows.length - 1} repeats time ${loop}, and so on for ever.`];
  const dump = rows.flatMap((row, time) => {
    const changes = columns.flatMap((column, i) => {
      const bits = bitsOf(column, row);
      if (time > 0 && bits === bitsOf(column, rows[time - 1])) return [];
      return shapeOf(column).width === 1 ? bits + identifierCode(i) : `b${bits} ${identifierCode(i)}`;
    });
    return [`#${time}`, ...(time === 0 ? ['$dumpvars', ...changes, '$end'] : changes)];
  });
  return [
    `$version ${MARK} $end`,
    ...[title, ...repeats, ...legends].map((text) => `$comment ${harmless(text)} $end`),
    '$timescale 1 s $end',
    ...declarations(columns),
    '$enddefinitions $end',
    ...dump,
    // Without a later time, a viewer gives the last state no width.
    `#${rows.length}\n`,
  ].join('\n');
}
