import { type ReactNode, useMemo } from 'react';
import type { Variable } from '../../model/model.ts';
import { boundsOf, everyCode, valueOf } from '../../model/types.ts';
import { NO_RESULT } from '../../suites/describe-trace.ts';
import { describeTime, timesOf } from '../../suites/time-axis.ts';
import { faultyValuesIn } from '../faults/faulty-values.ts';
import { goToStep, type Trace } from '../store/playback.ts';
import { LongList } from './long-list.tsx';
import { firingsAt, shownVariables, showsFirings, stimulusAt, valuesAt } from './trace-cells.ts';

const WIDEST_COLUMN = 30;

function charactersFor({ name, type }: Variable): number {
  const { min, max } = boundsOf(type);
  const codes = type.kind === 'enum' || type.kind === 'quantity' ? everyCode(type) : [min, max];
  const marks = type.kind !== 'quantity' ? '' : type.saturating ? ' ○ held' : ' ○';
  return charactersIn([name, ...codes.map((code) => valueOf(type, code) + marks)]);
}

function charactersIn(texts: readonly string[]): number {
  const longest = texts.reduce((length, text) => Math.max(length, text.length), 0);
  return Math.min(longest, WIDEST_COLUMN);
}

function widthOf(texts: readonly string[] = []): { width: string } {
  return { width: `${charactersIn(['fired', ...texts]) + 1}ch` };
}

export function TraceTable({ trace }: { trace: Trace }): ReactNode {
  const { model, steps, step, loop, blame, rival, finding } = trace;
  const last = steps.length - 1;
  // The variable that a run has failed on comes first, so that it is in view.
  const failing = finding?.actual ? model.variables.findIndex(({ name }) => name === finding.subject) : -1;
  const ids = [...new Set([...(failing < 0 ? [] : [failing]), ...shownVariables(trace)])];
  const roomForActual = (id: number): number => (id === failing ? charactersIn([finding!.actual!]) + 8 : 0);
  const widths = ids.map((id) => ({
    width: `${(rival ? 2 : 1) * (charactersFor(model.variables[id]) + 1) + roomForActual(id)}ch`,
  }));

  const hasFirings = showsFirings(trace);
  const { times, firings, timeWidth, firingsWidth } = useMemo(() => {
    const allTimes = model.timing === 'durations' ? timesOf(steps).map(describeTime) : undefined;
    const allFirings = hasFirings ? steps.map((_, index) => firingsAt({ model, steps }, index)) : undefined;
    return {
      times: allTimes,
      firings: allFirings,
      timeWidth: widthOf(allTimes),
      firingsWidth: widthOf(allFirings),
    };
  }, [model, steps, hasFirings]);

  const header = (
    <>
      <small role="columnheader">#</small>
      {times && (
        <time role="columnheader" style={timeWidth}>
          time
        </time>
      )}
      <span role="columnheader" className="stimulus">
        {model.timing === 'clocked' ? 'call' : 'step'}
      </span>
      {firings && (
        <span role="columnheader" style={firingsWidth}>
          fired
        </span>
      )}
      {ids.map((id, i) => (
        <span key={id} role="columnheader" style={widths[i]} title={model.variables[id].role}>
          {model.variables[id].name}
        </span>
      ))}
    </>
  );

  function valueCells(index: number): ReactNode {
    const [values, before] = [valuesAt(trace, index, ids), valuesAt(trace, index - 1, ids)];
    const faulty = faultyValuesIn(trace, index);
    return ids.map((id, i) => {
      // A result is new with each call, even where it reads the same.
      const isNew = model.variables[id].result
        ? values[i] !== NO_RESULT
        : index > 0 && values[i] !== before[i];
      return (
        <span key={id} role="gridcell" style={widths[i]}>
          {isNew ? <mark>{values[i]}</mark> : values[i]}
          {id === failing && index === last && (
            <span className="faulty" title="What the system gave">
              but {finding!.actual}
            </span>
          )}
          {faulty[id] !== undefined && (
            <span className="faulty" title="With the fault">
              / {faulty[id]}
            </span>
          )}
        </span>
      );
    });
  }

  const row = (index: number): ReactNode => (
    <>
      <small role="gridcell" className={index >= (loop ?? Infinity) ? 'looping' : undefined}>
        {index}
      </small>
      {times && (
        <time
          role="gridcell"
          className={times[index] === times[index - 1] ? 'same' : undefined}
          style={timeWidth}
        >
          {times[index]}
        </time>
      )}
      <code
        role="gridcell"
        className="stimulus"
        title={steps[index].rules.map((position) => model.rules[position].name).join(', ')}
      >
        {stimulusAt(trace, index)}
        {index === loop && <span className="badge loop">loop</span>}
        {finding && index === last && (
          <span className={finding.kind === 'inconclusive' ? 'badge loop' : 'badge error'}>
            {finding.kind === 'inconclusive' ? 'ends' : 'fails'}
          </span>
        )}
        {index === blame?.step && (
          <span className={trace.isWitness ? 'badge loop' : 'badge error'}>
            {trace.isWitness ? 'shows' : 'breaks'}
          </span>
        )}
      </code>
      {firings && (
        <span role="gridcell" className="firings" style={firingsWidth}>
          {firings[index]}
        </span>
      )}
      {valueCells(index)}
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
