import type { ReactNode } from 'react';
import type { Model, Variable } from '../../model/model.ts';
import { describeCall, idsWhere } from '../../model/queries.ts';
import { boundsOf, valueOf } from '../../model/types.ts';
import { goToStep, type Trace } from '../store/playback.ts';
import { LongList } from './long-list.tsx';

export const MOST_VARIABLES_SHOWN = 200;
const WIDEST_COLUMN = 30;

/** Machines first, because they say most about where the model is. */
export function shownVariables(model: Model): number[] {
  const ids = new Set([
    ...model.machines.map(({ variable }) => variable),
    ...idsWhere(model, ({ role }) => role !== 'bookkeeping'),
  ]);
  return [...ids].slice(0, MOST_VARIABLES_SHOWN);
}

export function stimulusAt({ model, steps }: Trace, index: number): string {
  const { call } = steps[index];
  return call ? describeCall(model, call) : 'start';
}

function charactersFor({ name, type }: Variable): number {
  const { min, max } = boundsOf(type);
  const values = type.kind === 'enum' ? type.values : [min, max].map((code) => String(valueOf(type, code)));
  const longest = values.reduce((length, value) => Math.max(length, value.length), name.length);
  return Math.min(longest, WIDEST_COLUMN);
}

export function TraceTable({ trace }: { trace: Trace }): ReactNode {
  const { model, steps, step } = trace;
  const ids = shownVariables(model);
  const widths = ids.map((id) => ({ width: `${charactersFor(model.variables[id]) + 1}ch` }));

  const header = (
    <>
      <small role="columnheader">#</small>
      <span role="columnheader">call</span>
      {ids.map((id, i) => (
        <span key={id} role="columnheader" style={widths[i]} title={model.variables[id].role}>
          {model.variables[id].name}
        </span>
      ))}
    </>
  );
  const row = (index: number): ReactNode => (
    <>
      <small role="gridcell">{index}</small>
      <code
        role="gridcell"
        title={steps[index].rules.map((position) => model.rules[position].name).join(', ')}
      >
        {stimulusAt(trace, index)}
      </code>
      {ids.map((id, i) => {
        const text = String(valueOf(model.variables[id].type, steps[index].state[id]));
        const hasChanged = index > 0 && steps[index].state[id] !== steps[index - 1].state[id];
        return (
          <span key={id} role="gridcell" style={widths[i]}>
            {hasChanged ? <mark>{text}</mark> : text}
          </span>
        );
      })}
    </>
  );
  return (
    <LongList
      className="trace-table"
      label="Trace"
      count={steps.length}
      current={step}
      choose={goToStep}
      header={header}
      row={row}
    />
  );
}
