import type { ReactNode } from 'react';
import type { Witness } from '../../jobs/simulate.ts';
import type { QuantityType } from '../../model/types.ts';
import type { Trace } from '../store/playback.ts';
import { Frame, PLOT, yOf } from './frame.tsx';

const LEAST_MARK_WIDTH = 4;

interface Props {
  trace: Trace;
  witness: Witness;
  curve: Witness['curves'][number];
}

/** One quantity of a witness against time. Its numbers were sampled, so the axis names only the landmarks. */
export function WitnessPlot({ trace: { model, step }, witness: { times, marks }, curve }: Props): ReactNode {
  const { name, type } = model.variables[curve.variable];
  const numbers = [...curve.values, ...curve.landmarks].filter(Number.isFinite);
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const levelOf = (number: number): number => (most === least ? 0.5 : (number - least) / (most - least));
  const xOf = (time: number): number => (PLOT.width * time) / (times.at(-1) || 1);
  const landmarks = curve.landmarks.flatMap((number, i) =>
    Number.isFinite(number) ? { name: (type as QuantityType).landmarks[i], level: levelOf(number) } : [],
  );
  const points = curve.values.map(
    (value, i) => `${xOf(times[i]).toFixed(1)} ${yOf(levelOf(value)).toFixed(1)}`,
  );
  const [from, to] = [marks[step], marks[step + 1] ?? times.at(-1)!].map(xOf);
  return (
    <Frame name={name} description={`${name} in numbers`} width={PLOT.width} marks={landmarks}>
      <rect
        className="step current"
        x={from - LEAST_MARK_WIDTH / 2}
        width={to - from + LEAST_MARK_WIDTH}
        height="100%"
      />
      <path className="curve" d={`M${points.join('L')}${times.at(-1) ? '' : `H${PLOT.width}`}`} />
    </Frame>
  );
}
