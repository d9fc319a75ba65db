import type { Run } from '../engines/checking/completion.ts';
import type { Fact } from '../engines/following/follower.ts';
import type { Judgement } from '../engines/following/judge.ts';
import type { Obstacle } from '../engines/following/obstacle.ts';
import type { Given } from '../formats/traces/bind.ts';
import { type Column, isConstant } from '../formats/traces/columns.ts';
import type { RecordedTrace, Setting } from '../formats/traces/record.ts';
import { type Diagnostic, type Span, warning } from '../model/diagnostic.ts';
import { listOf, quoted, quotedTexts } from '../model/wording.ts';

// States are numbered from 1 here, as they are in the file.

export type Known = Fact & { given: Given };

export function error(code: string, span: Span, message: string): Diagnostic {
  return { code, severity: 'error', span, message };
}

function describeSettings(settings: readonly Setting[]): string {
  const values = listOf(settings.map(({ name, value }) => quoted(`${name.text} = ${value.text}`)));
  return `${values} cannot hold${settings.length > 1 ? ' together' : ''}`;
}

export function impasseError(
  { states }: RecordedTrace,
  state: number,
  { facts, causes }: Obstacle<Known>,
): Diagnostic {
  const settings = [...new Set(facts.map(({ given }) => given.setting))];
  const [head, lack] =
    state === 0
      ? ['State 1 is not a first state', 'the model has none']
      : [`State ${state + 1} does not follow from state ${state}`, 'no step leaves that state'];
  const what = settings.length > 0 ? describeSettings(settings) : lack;
  const why = causes.length > 0 ? `of ${quotedTexts(causes)}` : 'a step changes only what it writes';
  // A value that is carried over stands under an earlier state, which is not where the trace goes wrong.
  const listed = new Set([...states[state].settings, ...(states[state - 1]?.inputs ?? [])]);
  const { span } = settings.findLast((setting) => listed.has(setting))?.name ?? states[state];
  return error(
    'no-step',
    span,
    `${head}: ${what}${settings.length + causes.length > 0 ? `, because ${why}` : ''}.`,
  );
}

export function omissionWarnings(
  { span }: RecordedTrace,
  columns: readonly Column[],
  rows: readonly Given[][],
): Diagnostic[] {
  const listed = rows.map((row) => new Set(row.map(({ column }) => column)));
  const isOmitted = (column: Column): boolean =>
    (column.isInput ? listed.slice(0, -1) : listed).some((row) => !row.has(column));
  const names = columns
    .filter((column) => !isConstant(column) && isOmitted(column))
    .map(({ name }) => quoted(name));
  const message = `The trace leaves out values of ${listOf(names)}. Values that fit are filled in; others may fit too.`;
  return names.length > 0 ? [warning('filled-in', span, message)] : [];
}

export function fairnessWarnings({ states }: RecordedTrace, { loop, unfair }: Run & Judgement): Diagnostic[] {
  if (unfair.length === 0) return [];
  const message = `This loop breaks the condition of fairness on line ${unfair[0].span.line} of the model, so it says nothing about LTL.`;
  return [warning('unfair', states[loop!].span, message)];
}
