import type { ReactNode } from 'react';
import type { Variable } from '../../model/model.ts';
import { idsWhere } from '../../model/queries.ts';
import { boundsOf, everyCode, valueOf } from '../../model/types.ts';
import { describeCause, markedValueIn } from '../../suites/describe-trace.ts';
import { faultyValuesIn } from '../faults/faulty-values.ts';
import { goToStep, type Trace } from '../store/playback.ts';
import { LongList } from './long-list.tsx';

export const MOST_VARIABLES_SHOWN = 200;
const WIDEST_COLUMN = 30;

/** First what the blamed part reads, and then machines, because they say most about where the model is. */
export function shownVariables({ model, blame }: Trace): number[] {
  const ids = new Set([
    ...(blame?.reads ?? []),
    ...model.machines.map(({ variable }) => variable),
    ...idsWhere(model, ({ role }) => role !== 'bookkeeping'),
  ]);
  return [...ids].slice(0, MOST_VARIABLES_SHOWN);
}

export function stimulusAt({ model, steps }: Trace, index: number): string {
  return describeCause(model, steps[index]);
}

function charactersFor({ name, type }: Variable): number {
  const { min, max } = boundsOf(type);
  const codes = type.kind === 'enum' || type.kind === 'quantity' ? everyCode(type) : [min, max];
  const marks = type.kind !== 'quantity' ? '' : type.saturating ? ' ○ held' : ' ○';
  const values = codes.map((code) => valueOf(type, code) + marks);
  const longest = values.reduce((length, value) => Math.max(length, value.length), name.length);
  return Math.min(longest, WIDEST_COLUMN);
}

export function TraceTable({ trace }: { trace: Trace }): ReactNode {
  const { model, steps, step, loop, blame, rival } = trace;
  const ids = shownVariables(trace);
  const widths = ids.map((id) => ({
    width: `${(rival ? 2 : 1) * (charactersFor(model.variables[id]) + 1)}ch`,
  }));

  const header = (
    <>
      <small role="columnheader">#</small>
      <span role="columnheader">{model.timing === 'clocked' ? 'call' : 'step'}</span>
      {ids.map((id, i) => (
        <span key={id} role="columnheader" style={widths[i]} title={model.variables[id].role}>
          {model.variables[id].name}
        </span>
      ))}
    </>
  );
  const row = (index: number, faulty = faultyValuesIn(trace, index)): ReactNode => (
    <>
      <small role="gridcell" className={index >= (loop ?? Infinity) ? 'looping' : undefined}>
        {index}
      </small>
      <code
        role="gridcell"
        title={steps[index].rules.map((position) => model.rules[position].name).join(', ')}
      >
        {stimulusAt(trace, index)}
        {index === loop && <span className="badge loop">loop</span>}
        {index === blame?.step && (
          <span className={trace.isWitness ? 'badge loop' : 'badge error'}>
            {trace.isWitness ? 'shows' : 'breaks'}
          </span>
        )}
      </code>
      {ids.map((id, i) => {
        const text = markedValueIn(model, steps[index], id);
        const hasChanged = index > 0 && text !== markedValueIn(model, steps[index - 1], id);
        return (
          <span key={id} role="gridcell" style={widths[i]}>
            {hasChanged ? <mark>{text}</mark> : text}
            {faulty[id] !== undefined && (
              <span className="faulty" title="With the fault">
                / {faulty[id]}
              </span>
            )}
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
