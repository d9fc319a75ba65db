import { type ReactNode, useMemo } from 'react';
import { NO_RESULT } from '../../suites/describe-trace.ts';
import { describeTime, timesOf } from '../../suites/time-axis.ts';
import { faultyValuesIn, faultyVariables } from '../faults/faulty-values.ts';
import { goToStep, type Trace } from '../store/playback.ts';
import { LongList } from './long-list.tsx';
import {
  charactersIn,
  charactersOfValues,
  firingsAt,
  shownVariables,
  showsFirings,
  stimulusAt,
  valuesAt,
  widthOf,
} from './trace-cells.ts';

export function TraceTable({ trace }: { trace: Trace }): ReactNode {
  const { model, steps, step, loop, blame, rival, finding } = trace;
  const last = steps.length - 1;
  const failing = finding?.actual ? model.variables.findIndex(({ name }) => name === finding.subject) : -1;
  const differing = useMemo(() => faultyVariables({ model, steps, rival }), [model, steps, rival]);
  const shown = shownVariables(trace);
  // The variable that a run has failed on, and those that a fault changes, come first, so that they are in view.
  const ids = [
    ...new Set([...(failing < 0 ? [] : [failing]), ...shown.filter((id) => differing.has(id)), ...shown]),
  ];
  const widths = ids.map((id) => {
    const variable = model.variables[id];
    const value = charactersOfValues(variable) + 1;
    const forFault = differing.has(id) ? value + 2 : 0;
    const forActual = id === failing ? charactersIn([finding!.actual!]) + 8 : 0;
    return { width: `${Math.max(charactersIn([variable.name]) + 1, value + forFault) + forActual}ch` };
  });

  const hasFirings = showsFirings(trace);
  const { times, firings, timeWidth, firingsWidth } = useMemo(() => {
    const allTimes = model.timing === 'durations' ? timesOf(steps).map(describeTime) : undefined;
    const allFirings = hasFirings ? steps.map((_, index) => firingsAt({ model, steps }, index)) : undefined;
    return {
      times: allTimes,
      firings: allFirings,
      timeWidth: widthOf(['time', ...(allTimes ?? [])]),
      firingsWidth: widthOf(['fired', ...(allFirings ?? [])]),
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
