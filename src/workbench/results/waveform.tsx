import { type ReactNode, useMemo, useRef } from 'react';
import { describeTime, timesOf } from '../../suites/time-axis.ts';
import { goToStep, type Trace } from '../store/playback.ts';
import { stepKeys } from './step-keys.ts';
import {
  charactersIn,
  charactersOfValues,
  firingsAt,
  shownVariables,
  showsFirings,
  stimulusAt,
  valuesAt,
} from './trace-cells.ts';
import { type Column, useColumns } from './use-columns.ts';

const CHARACTER_WIDTH = 7;

function widthFor(characters: number, least: number): number {
  return Math.max(least, characters * CHARACTER_WIDTH + 20);
}

/** A wait is drawn as a stretch before its step, a little longer for each tenfold, so that 50 ms shows beside 1 h. */
function widthOfWait(milliseconds?: number): number {
  return milliseconds ? Math.round(68 + 10 * Math.log10(milliseconds)) : 0;
}

interface SegmentProps {
  isFlag: boolean;
  text: string;
  before?: string;
  isFirst: boolean;
  /** The width of the wait, through which the value before lasts. */
  lead: number;
  end: number;
}

/** A truth value is a line that is high or low. Anything else is a band that is pinched where it changes. */
function Segment({ isFlag, text, before, isFirst, lead, end }: SegmentProps): ReactNode {
  const hasChanged = before !== undefined && before !== text;
  const levelOf = (truth: string): number => (truth === 'true' ? 5 : 21);
  const steady = (from: number, to: number, value: string): string =>
    isFlag ? `M${from} ${levelOf(value)}H${to}` : `M${from} 4H${to}M${from} 22H${to}`;
  const change = isFlag
    ? `M${lead} ${levelOf(before ?? text)}V${levelOf(text)}H${end}`
    : `M${end} 4H${lead + 5}L${lead} 13L${lead + 5} 22H${end}`;
  return (
    <svg width={end} height={27} className={hasChanged ? 'changed' : undefined}>
      {lead > 0 && <path className="waiting" d={steady(0, lead, before ?? text)} />}
      <path d={hasChanged ? change : steady(lead, end, text)} />
      {!isFlag && (hasChanged || isFirst) && (
        <text x={lead + 9} y={17}>
          {text}
        </text>
      )}
    </svg>
  );
}

export function Waveform({ trace }: { trace: Trace }): ReactNode {
  const { model, steps, step, loop = Infinity, blame } = trace;
  const ids = shownVariables(trace);
  const times = useMemo(() => (model.timing === 'durations' ? timesOf(steps) : undefined), [model, steps]);
  const hasFirings = showsFirings(trace);
  const variables = ids.map((id) => model.variables[id]);
  const calls = charactersIn(model.actions.map(({ name }) => name));
  const stepWidth = widthFor(Math.max(calls, ...variables.map(charactersOfValues)), 92);
  const nameWidth = widthFor(charactersIn(variables.map(({ name }) => name)), 140);
  const scroller = useRef<HTMLDivElement>(null);
  const widths = useMemo(
    () => steps.map(({ moment }) => stepWidth + widthOfWait(moment?.milliseconds)),
    [steps, stepWidth],
  );
  const { columns, width, scrolled } = useColumns(scroller, widths, nameWidth, step);
  const firstInView = columns.find((each) => each.left + each.width - stepWidth - nameWidth >= scrolled);

  function column({ index, left, width: size }: Column): ReactNode {
    const lead = size - stepWidth;
    const [values, before] = [valuesAt(trace, index, ids), valuesAt(trace, index - 1, ids)];
    const looks = [
      index === step && 'current',
      index >= loop && 'looping',
      index === blame?.step && 'deciding',
    ];
    const [stimulus, firings] = [stimulusAt(trace, index), firingsAt(trace, index)];
    return (
      <div
        key={index}
        className={['column', ...looks].filter(Boolean).join(' ')}
        style={{ left, width: size }}
        onClick={() => goToStep(index)}
      >
        {lead > 0 && <div className="wait" style={{ width: lead }} />}
        {times && (
          <div className="axis" style={{ paddingLeft: lead }}>
            {times[index] !== times[index - 1] && <time>{describeTime(times[index])}</time>}
          </div>
        )}
        <code title={stimulus}>{steps[index].moment?.cause === 'inputs' ? 'inputs' : stimulus}</code>
        {hasFirings && (
          <span className="firings" style={{ marginLeft: lead }} title={firings}>
            {firings}
          </span>
        )}
        {ids.map((id, i) => {
          const { type, result } = model.variables[id];
          return (
            <Segment
              key={id}
              isFlag={type.kind === 'bool' && !result}
              text={values[i]}
              before={before[i]}
              isFirst={index === firstInView?.index}
              lead={lead}
              end={size}
            />
          );
        })}
      </div>
    );
  }

  return (
    <div
      className="waveform scroll"
      ref={scroller}
      role="img"
      aria-label="Waveform of the trace"
      tabIndex={0}
      onKeyDown={stepKeys('right', { count: steps.length, current: step, choose: goToStep })}
    >
      <div style={{ width }}>
        <div className="names" style={{ width: nameWidth }}>
          {times && <span className="legend">time, not to scale</span>}
          <span />
          {hasFirings && <span className="legend">fired</span>}
          {ids.map((id) => (
            <span key={id} title={model.variables[id].name}>
              {model.variables[id].name}
            </span>
          ))}
        </div>
        {columns.map(column)}
      </div>
    </div>
  );
}
