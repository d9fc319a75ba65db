import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef } from 'react';
import { markedValueIn } from '../../suites/describe-trace.ts';
import { goToStep, type Trace } from '../store/playback.ts';
import { shownVariables, stimulusAt } from './trace-table.tsx';

const STEP_WIDTH = 92;
const NAME_WIDTH = 140;

/** A truth value is a line that is high or low. Anything else is a band that is pinched where it changes. */
function Segment({
  isFlag,
  text,
  before,
  isFirst,
}: {
  isFlag: boolean;
  text: string;
  before?: string;
  isFirst: boolean;
}): ReactNode {
  const hasChanged = before !== undefined && before !== text;
  const levelOf = (truth: string): number => (truth === 'true' ? 5 : 21);
  const band = hasChanged
    ? `M${STEP_WIDTH} 4H5L0 13L5 22H${STEP_WIDTH}`
    : `M0 4H${STEP_WIDTH}M0 22H${STEP_WIDTH}`;
  return (
    <svg width={STEP_WIDTH} height={27} className={hasChanged ? 'changed' : undefined}>
      <path d={isFlag ? `M0 ${levelOf(before ?? text)}V${levelOf(text)}H${STEP_WIDTH}` : band} />
      {!isFlag && (hasChanged || isFirst) && (
        <text x={9} y={17}>
          {text}
        </text>
      )}
    </svg>
  );
}

export function Waveform({ trace }: { trace: Trace }): ReactNode {
  const { model, steps, step, loop = Infinity, blame } = trace;
  const ids = shownVariables(trace);
  const scroller = useRef<HTMLDivElement>(null);
  const columns = useVirtualizer({
    horizontal: true,
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => STEP_WIDTH,
    paddingStart: NAME_WIDTH,
    scrollPaddingStart: NAME_WIDTH,
    useFlushSync: false,
  });
  useEffect(() => columns.scrollToIndex(step), [columns, step]);
  const firstInView = Math.ceil((columns.scrollOffset ?? 0) / STEP_WIDTH);

  return (
    <div
      className="waveform scroll"
      ref={scroller}
      role="img"
      aria-label="Waveform of the trace"
      tabIndex={0}
    >
      <div style={{ width: columns.getTotalSize() }}>
        <div className="names" style={{ width: NAME_WIDTH }}>
          <span />
          {ids.map((id) => (
            <span key={id}>{model.variables[id].name}</span>
          ))}
        </div>
        {columns.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            className={[
              'column',
              index === step && 'current',
              index >= loop && 'looping',
              index === blame?.step && 'deciding',
            ]
              .filter(Boolean)
              .join(' ')}
            style={{ left: start, width: STEP_WIDTH }}
            onClick={() => goToStep(index)}
          >
            <code title={stimulusAt(trace, index)}>{stimulusAt(trace, index)}</code>
            {ids.map((id) => (
              <Segment
                key={id}
                isFlag={model.variables[id].type.kind === 'bool'}
                text={markedValueIn(model, steps[index], id)}
                before={steps[index - 1] && markedValueIn(model, steps[index - 1], id)}
                isFirst={index === firstInView}
              />
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
