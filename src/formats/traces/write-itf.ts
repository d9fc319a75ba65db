import type { Model } from '../../model/model.ts';
import { type Column, readingOf, type Row, rowsOf, type Trace } from './columns.ts';
import { MARK } from './mark.ts';
import { visibleColumnsOf } from './own-terms.ts';

// Apalache's Informal Trace Format. It has no inputs, so each state says what led to it, in the two variables that Quint uses.

const [ACTION, PICKS] = ['mbt::actionTaken', 'mbt::nondetPicks'];
const NONE = { tag: 'None', value: { '#tup': [] } };

function valueIn(column: Column, row: Row): unknown {
  const value = readingOf(column, row);
  return typeof value === 'bigint' ? { '#bigint': String(value) } : value;
}

export function writeItf(model: Model, trace: Trace, title: string): string {
  const { variables, actions } = model;
  const columns = visibleColumnsOf(model);
  const own = columns.filter(({ isInput }) => !isInput);
  const picks = columns.filter(({ isInput, ids }) => isInput && ids[0] !== variables.length);
  const callers = [
    ...variables.map(() => 0),
    0,
    ...actions.flatMap(({ parameters }, action) => parameters.map(() => action)),
  ];
  const pickIn = (column: Column, before?: Row): unknown =>
    before?.call?.action === callers[column.ids[0]] ? { tag: 'Some', value: valueIn(column, before) } : NONE;

  const { rows, loop } = rowsOf(model, trace);
  const states = rows.map((row, index) => {
    const before: Row | undefined = rows[index - 1];
    return {
      '#meta': { index },
      ...Object.fromEntries(own.map((column) => [column.name, valueIn(column, row)])),
      [ACTION]: before ? (before.call ? actions[before.call.action].name : '') : 'init',
      [PICKS]: Object.fromEntries(picks.map((column) => [column.name, pickIn(column, before)])),
    };
  });
  const file = {
    '#meta': { generator: MARK, format: 'ITF', source: model.name, description: title },
    vars: [...own.map(({ name }) => name), ACTION, PICKS],
    states,
    // The last state repeats the one at `loop` but for what led to it, so it goes on to the one after that.
    loop: loop === undefined ? undefined : loop + 1,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
