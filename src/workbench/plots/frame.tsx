import type { ReactNode } from 'react';

export const PLOT = { left: 64, top: 10, height: 60, width: 170, right: 14 };

interface Props {
  name: string;
  /** What it shows, in words. */
  description: string;
  width: number;
  /** The landmarks, each with its height from 0 to 1. */
  marks: { name: string; level: number }[];
  children: ReactNode;
}

const LONGEST_MARK = 9;

export function yOf(level: number): number {
  return PLOT.top + (1 - level) * PLOT.height;
}

/** The axis of one plot. Its children are drawn from the axis rightwards. */
export function Frame({ name, description, width, marks, children }: Props): ReactNode {
  return (
    <figure>
      <figcaption>{name}</figcaption>
      <svg
        role="img"
        aria-label={description}
        width={PLOT.left + width + PLOT.right}
        height={PLOT.height + 2 * PLOT.top}
      >
        <g transform={`translate(${PLOT.left} 0)`}>
          {marks.map(({ name: mark, level }) => (
            <g key={mark} className="landmark" transform={`translate(0 ${yOf(level)})`}>
              <title>{mark}</title>
              <line x2={width} />
              <text x={-6} y={4}>
                {mark.length > LONGEST_MARK ? `${mark.slice(0, LONGEST_MARK - 1)}…` : mark}
              </text>
            </g>
          ))}
          {children}
        </g>
      </svg>
    </figure>
  );
}
