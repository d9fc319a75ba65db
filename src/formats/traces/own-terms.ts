// NuSMV's formats must match the SMV form of a model. The others are read by people, who know only their own model.

import type { Model } from '../../model/model.ts';
import { keyOf } from '../../model/queries.ts';
import { type Column, columnsOf, isFromSmv } from './columns.ts';

/** How the actions of the model that the engines worked on relate to the modeller's. */
export interface Origin {
  /** How many are the modeller's. They come first. */
  ownActions: number;
  /** With durations: the one that lets time pass. Its argument is the milliseconds. */
  wait?: number;
}

/** Without bookkeeping, and with each element of an array under the value that picks it. */
export function visibleColumnsOf(model: Model): Column[] {
  const columns = columnsOf(model).filter(({ isBookkeeping }) => !isBookkeeping);
  if (isFromSmv(model)) return columns;
  const slots = [...model.variables, undefined, ...model.actions.flatMap(({ parameters }) => parameters)];
  return columns.map((column) => {
    const turns = slots[column.ids[0]]?.within?.turns ?? [];
    const keys = turns.flatMap((turn) => ('position' in turn ? String(keyOf(turn)) : []));
    // A dot or a quote would be taken for part of a path.
    const name = column.name.replace(/\[\d+\]/g, (index) =>
      keys.length > 0 ? `[${keys.shift()!.replace(/[."]/g, '_')}]` : index,
    );
    return { ...column, name };
  });
}

/** Without the actions that were added, such as waiting and staying, and without their arguments. */
export function withOwnCalls(model: Model, columns: readonly Column[], { ownActions }: Origin): Column[] {
  const call = model.variables.length;
  const lastArgument =
    call + model.actions.slice(0, ownActions).flatMap(({ parameters }) => parameters).length;
  return columns.flatMap((column) => {
    const { ids, type } = column;
    if (ids[0] !== call || type.kind !== 'enum') return ids[0] <= lastArgument ? column : [];
    return ownActions > 0 ? { ...column, type: { ...type, members: type.members.slice(0, ownActions) } } : [];
  });
}
