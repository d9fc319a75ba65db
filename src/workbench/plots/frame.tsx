import type { ReactNode } from 'react';

export const PLOT = { left: 64, top: 10, height: 60, width: 170, right: 14 };

interface Props {
  name: string;
  /** What it shows, in words. */
  description: string;
  width: number;
  /** The landmarks, lowest first, each with its height from 0 to 1. */
  marks: { name: string; level: number }[];
  children: ReactNode;
}

const LONGEST_MARK = 9;
const LINE_HEIGHT = 11;

export function yOf(level: number): number {
  return PLOT.top + (1 - level) * PLOT.height;
}

/** Names of landmarks that lie close together give way to each other, down from the top and then back up. */
function labelHeights(levels: readonly number[]): number[] {
  const gap = Math.min(LINE_HEIGHT, PLOT.height / (levels.length - 1));
  const heights = levels.map(yOf);
  for (let i = heights.length - 2; i >= 0; i--) heights[i] = Math.max(heights[i], heights[i + 1] + gap);
  return heights.map((height, i) => Math.min(height, yOf(0) - i * gap));
}

/** The axis of one plot. Its children are drawn from the axis rightwards. */
export function Frame({ name, description, width, marks, children }: Props): ReactNode {
  const heights = labelHeights(marks.map(({ level }) => level));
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
          {marks.map(({ name: mark, level }, i) => (
            <g key={mark} className="landmark" transform={`translate(0 ${yOf(level)})`}>
              <title>{mark}</title>
              <line x2={width} />
              <text x={-6} y={heights[i] - yOf(level) + 4}>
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
