import { LIMITS } from '../../language/limits.ts';
import { misspelling, type Problem, problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { tokenize } from '../smv/lexer.ts';
import { parseModules } from '../smv/parse.ts';
import type { Node } from '../smv/syntax.ts';
import { type Column, isConstant } from './columns.ts';
import type { RecordedTrace, Setting } from './record.ts';
import { codesIn, describeValues } from './values.ts';

/** What a trace says of one column in one row. */
export interface Given {
  column: Column;
  codes: number[];
  setting: Setting;
}

function lastName({ op, text, operands }: Node): string {
  return op === 'index' ? lastName(operands[0]) : text!;
}

/** What NuSMV lists beside the variables of an SMV file, without the instances that they belong to. */
export function definedNames(source: SourceFile): Set<string> {
  const names = parseModules(tokenize(source).tokens).modules.flatMap(({ parameters, items }) => [
    ...parameters,
    ...items.flatMap((item) => (item.kind === 'define' ? lastName(item.target) : [])),
  ]);
  return new Set(['running', ...names]);
}

function isDefined(name: string, defined: ReadonlySet<string>): boolean {
  const [, last] = /("[^"]*"|[^.[\]]*)(?:\[-?\d+\])*$/.exec(name) ?? [];
  return defined.has(last);
}

function givenBy(setting: Setting, column: Column, isAmongInputs: boolean): Given | Problem {
  const { name, value } = setting;
  const { type, isInput } = column;
  if (isInput !== isAmongInputs && !isConstant(column)) {
    const [is, belongs] = isInput ? ['is an input', 'the inputs of a step'] : ['is no input', 'a state'];
    return problem('type', name.span, `${quoted(name.text)} ${is}, so it belongs to ${belongs}.`);
  }
  const codes = codesIn(value.text, column);
  if (codes) return { column, codes, setting };
  const message = `${quoted(name.text)} cannot be ${quoted(value.text)}: it is ${describeValues(type)}.`;
  return misspelling('type', value, message, type.kind === 'enum' ? type.members.map(String) : []);
}

/** For each state, what is known of it and of the step that leaves it. */
export function bind(
  trace: RecordedTrace,
  columns: readonly Column[],
  defined: ReadonlySet<string>,
): { rows: Given[][]; diagnostics: Diagnostic[] } {
  const byName = new Map(columns.map((column) => [column.name, column]));
  const problems = new Map<string, Problem>();
  const unknown = new Set<string>();

  function read(setting: Setting, isAmongInputs: boolean, row: Map<Column, Given>): void {
    const { name } = setting;
    const column = byName.get(name.text);
    if (problems.size >= LIMITS.diagnostics || unknown.has(name.text)) return;
    if (!column) unknown.add(name.text);
    if (!column && isDefined(name.text, defined)) return;
    let found = column
      ? givenBy(setting, column, isAmongInputs)
      : misspelling(
          'unknown-name',
          name,
          `${quoted(name.text)} is not a variable of this model.`,
          byName.keys(),
        );
    if (
      !(found instanceof Error) &&
      String(row.get(found.column)?.codes ?? found.codes) !== String(found.codes)
    ) {
      found = problem('duplicate', name.span, `${quoted(name.text)} has two values in one state.`);
    }
    if (!(found instanceof Error)) row.set(found.column, found);
    else if (!problems.has(found.message)) problems.set(found.message, found);
  }

  let before = new Map<Column, Given>();
  const rows = trace.states.map(({ settings, inputs }, position) => {
    const listed = new Map<Column, Given>();
    for (const setting of settings) read(setting, false, listed);
    for (const setting of inputs) read(setting, true, listed);
    before = trace.listsChanges ? new Map([...before, ...listed]) : listed;
    const isLast = position === trace.states.length - 1;
    return [...before.values()].filter(({ column }) => !(isLast && column.isInput));
  });
  return { rows, diagnostics: [...problems.values()].map(({ diagnostic }) => diagnostic!) };
}
