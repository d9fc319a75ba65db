import type { ReactNode } from 'react';
import type { TraceStep } from '../../jobs/assemble.ts';
import type { Model } from '../../model/model.ts';
import { boundsOf, everyCode, type ScalarType, sizeOf, valueOf } from '../../model/types.ts';
import { markedValueIn, typeIn } from '../../suites/describe-trace.ts';
import { goToStep, type Trace } from '../store/playback.ts';
import { Frame, PLOT, yOf } from './frame.tsx';

const LEAST_SPACING = 18;
const MOST_NAMED_VALUES = 7;

const SHAPES = {
  rising: 'M0 -6L5 3H-5Z',
  falling: 'M0 6L5 -3H-5Z',
  steady: 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0',
  any: 'M0 -7L4 -1H-4ZM0 7L4 1H-4Z',
};

/** New landmarks come between the old ones, so an earlier value is found on the axis by its names. */
function levelOf(axis: ScalarType, model: Model, step: TraceStep, id: number): number {
  const [type, code] = [typeIn(model, step, id), step.state[id]];
  const { min, max } = boundsOf(axis);
  if (axis.kind !== 'quantity' || type.kind !== 'quantity') return (code - min) / (max - min || 1);
  const places = type.landmarks.map((name) => axis.landmarks.indexOf(name));
  const below = places.findLast((place, i) => place >= 0 && 2 * i <= code)!;
  const above = places.find((place, i) => place >= 0 && 2 * i >= code)!;
  return (below + above) / max;
}

function marksOf(axis: ScalarType): { name: string; level: number }[] {
  const { min, max } = boundsOf(axis);
  const codes =
    axis.kind === 'quantity'
      ? axis.landmarks.map((_, i) => 2 * i)
      : sizeOf(axis) <= MOST_NAMED_VALUES
        ? everyCode(axis)
        : [min, max];
  return codes.map((code) => ({ name: String(valueOf(axis, code)), level: (code - min) / (max - min || 1) }));
}

/** One variable against time. A time point has a filled mark and an interval an open one, pointing its way. */
export function QualitativePlot({
  trace,
  other,
  id,
}: {
  trace: Trace;
  other?: readonly TraceStep[];
  id: number;
}): ReactNode {
  const { model, steps, step: current } = trace;
  const axis = typeIn(model, steps.at(-1)!, id);
  const count = Math.max(steps.length, other?.length ?? 0);
  const spacing = Math.max(LEAST_SPACING, PLOT.width / count);
  const xOf = (index: number): number => (index + 0.5) * spacing;

  function course(run: readonly TraceStep[], className: string): ReactNode {
    const ys = run.map((step) => yOf(levelOf(axis, model, step, id)));
    const moves = ys.map((y, i) =>
      i === 0 ? `M${xOf(i)} ${y}` : axis.kind === 'quantity' ? `L${xOf(i)} ${y}` : `H${xOf(i)}V${y}`,
    );
    return (
      <g className={className}>
        <path className="course" d={moves.join('')} />
        {run.map(({ moment }, i) => (
          <path
            key={i}
            className={moment!.isPoint ? 'point' : 'interval'}
            transform={`translate(${xOf(i)} ${ys[i]})`}
            d={SHAPES[moment!.directions[id] ?? 'steady']}
          />
        ))}
      </g>
    );
  }

  const { name } = model.variables[id];
  const values = steps.map((step) => markedValueIn(model, step, id));
  return (
    <Frame
      name={name}
      description={`${name}: ${values.join(', ')}`}
      width={count * spacing}
      marks={marksOf(axis)}
    >
      {other && course(other, 'other')}
      {course(steps, 'own')}
      {values.map((value, i) => (
        <rect
          key={i}
          className={i === current ? 'step current' : 'step'}
          x={i * spacing}
          width={spacing}
          height="100%"
          onClick={() => goToStep(i)}
        >
          <title>{value}</title>
        </rect>
      ))}
    </Frame>
  );
}
