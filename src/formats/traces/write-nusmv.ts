import type { Model } from '../../model/model.ts';
import { type Column, columnsOf, isConstant, type Row, rowsOf, type Trace } from './columns.ts';
import { MARK, plainTitle } from './mark.ts';
import { spell } from './values.ts';

function statesAndInputs(model: Model): [states: Column[], inputs: Column[]] {
  const columns = columnsOf(model);
  return [
    columns.filter(({ isInput }) => !isInput),
    columns.filter((column) => column.isInput && !isConstant(column)),
  ];
}

/** As NuSMV prints a trace by default: after the first state, only what changes. */
export function writeText(model: Model, trace: Trace, title: string): string {
  const [states, inputs] = statesAndInputs(model);
  const { rows, loop } = rowsOf(model, trace);
  const changes = (columns: readonly Column[], row: Row, before?: Row): string[] =>
    columns
      .filter((column) => !before || spell(column, before) !== spell(column, row))
      .map((column) => `    ${column.name} = ${spell(column, row)}`);
  const lines = rows.flatMap((row, i) => [
    ...(i === loop ? ['  -- Loop starts here'] : []),
    `  -> State: 1.${i + 1} <-`,
    ...changes(states, row, rows[i - 1]),
    ...(row.call && inputs.length > 0
      ? [`  -> Input: 1.${i + 2} <-`, ...changes(inputs, row, rows[i - 1])]
      : []),
  ]);
  return [
    `-- ${MARK}`,
    `Trace Description: ${plainTitle(title)}`,
    'Trace Type: Counterexample',
    ...lines,
    '',
  ].join('\n');
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function writeXml(model: Model, trace: Trace, title: string): string {
  const [states, inputs] = statesAndInputs(model);
  const { rows, loop } = rowsOf(model, trace);
  const element = (tag: string, id: number, columns: readonly Column[], row: Row): string[] => [
    `    <${tag} id="${id}">`,
    ...columns.map(
      (column) => `      <value variable="${escaped(column.name)}">${escaped(spell(column, row))}</value>`,
    ),
    `    </${tag}>`,
  ];
  const nodes = rows.flatMap((row, i) => [
    '  <node>',
    ...element('state', i + 1, states, row),
    ...(row.call && inputs.length > 0 ? element('input', i + 2, inputs, row) : []),
    '  </node>',
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<!-- ${MARK} -->`,
    `<counter-example type="0" id="1" desc="${escaped(plainTitle(title))}">`,
    ...nodes,
    ...(loop === undefined ? [] : [`  <loops> ${loop + 1} </loops>`]),
    '</counter-example>\n',
  ].join('\n');
}
