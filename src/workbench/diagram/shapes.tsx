import type { ReactNode } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import {
  DETAIL_FONT,
  type DiagramNode,
  LINE_HEIGHT,
  NODE_FONT,
  NODE_LINE_HEIGHT,
  type Shape,
  TITLE_FONT,
} from './diagram.ts';
import { directionOf, moved } from './geometry.ts';
import { type Drawing, INITIAL_MARK_LENGTH } from './routing.ts';

// Colours are attributes, so that a saved picture has them. On the canvas, style sheets override them.

const INK = '#1d2433';
const MUTED = '#4c566b';
const LINE = '#6b7488';
const DASHES = '5 3';

const FILLS: Record<Shape, string> = {
  state: '#ffffff',
  machine: '#ffffff',
  call: '#f1ecfd',
  input: '#e7f0ff',
  uncontrolled: '#fdf3dc',
  output: '#e3f5ea',
  hidden: '#f3f4f7',
  gate: '#ffffff',
  constraint: '#fdf3dc',
};

function pointsOf(points: readonly Point[]): string {
  return points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
}

function Arrowhead({ from, tip }: { from: Point; tip: Point }): ReactNode {
  const along = directionOf(from, tip);
  const base = moved(tip, along, -10);
  const wings = [4.5, -4.5].map((spread) => moved(base, { x: -along.y, y: along.x }, spread));
  return <polygon className="arrowhead" points={pointsOf([tip, ...wings])} fill={LINE} />;
}

/** Inputs point in, outputs are pointed into, and what is hidden has a broken line. */
function Outline({ shape, width, height }: DiagramNode): ReactNode {
  const [right, bottom] = [width / 2, height / 2];
  const paint = {
    className: 'outline',
    fill: FILLS[shape],
    stroke: LINE,
    strokeWidth: 1.5,
    strokeLinejoin: 'round',
  } as const;
  const pointed = (leftInset: number, rightInset: number): ReactNode => {
    const corners = [
      [-right, 0],
      [leftInset - right, -bottom],
      [right - rightInset, -bottom],
      [right, 0],
      [right - rightInset, bottom],
      [leftInset - right, bottom],
    ];
    return <polygon {...paint} points={pointsOf(corners.map(([x, y]) => ({ x, y })))} />;
  };
  if (shape === 'input') return pointed(0, 14);
  if (shape === 'output') return pointed(14, 0);
  if (shape === 'uncontrolled') return pointed(14, 14);
  const radius = shape === 'call' || shape === 'constraint' ? bottom : shape === 'hidden' ? 2 : 10;
  return (
    <rect
      {...paint}
      x={-right}
      y={-bottom}
      width={width}
      height={height}
      rx={radius}
      strokeDasharray={shape === 'hidden' || shape === 'constraint' ? DASHES : undefined}
    />
  );
}

/** Around the origin. */
export function NodeShape({ node }: { node: DiagramNode }): ReactNode {
  const tip = { x: -node.width / 2 - 1, y: 0 };
  const lines = node.label.split('\n');
  const firstBaseline = (node.note ? 10 : 5) - ((lines.length - 1) * NODE_LINE_HEIGHT) / 2;
  const dot = { x: tip.x - INITIAL_MARK_LENGTH + 6, y: 0 };
  return (
    <>
      {node.isInitial && (
        <g>
          <circle cx={dot.x} r={5} fill={LINE} />
          <line x1={dot.x} x2={tip.x - 4} stroke={LINE} strokeWidth={1.5} />
          <Arrowhead from={dot} tip={tip} />
        </g>
      )}
      <Outline {...node} />
      {node.note && (
        <text {...DETAIL_FONT} y={-7} textAnchor="middle" fill={MUTED}>
          {node.note}
        </text>
      )}
      {lines.map((line, i) => (
        <text key={i} {...NODE_FONT} y={firstBaseline + i * NODE_LINE_HEIGHT} textAnchor="middle" fill={INK}>
          {line}
        </text>
      ))}
    </>
  );
}

export function pathOf({ curve: [start, ...rest] }: Drawing['edges'][number]): string {
  return `M${pointsOf([start])}C${pointsOf(rest)}`;
}

export function EdgeLine({ edge }: { edge: Drawing['edges'][number] }): ReactNode {
  return (
    <>
      <path
        className="line"
        d={pathOf(edge)}
        fill="none"
        stroke={LINE}
        strokeWidth={1.5}
        strokeDasharray={edge.stroke && DASHES}
      />
      {edge.stroke !== 'tie' && <Arrowhead from={edge.curve[2]} tip={edge.curve[3]} />}
    </>
  );
}

/** Around the origin. */
export function EdgeLabel({
  edge: { lines, isList, width, height },
}: {
  edge: Drawing['edges'][number];
}): ReactNode {
  if (lines.length === 0) return null;
  return (
    <>
      <rect
        className="plate"
        x={-width / 2}
        y={-height / 2}
        width={width}
        height={height}
        rx={6}
        fill="#f6f7fa"
        stroke="#d9dde6"
      />
      {lines.map((line, i) => (
        <text
          key={i}
          {...(i === 0 || isList ? TITLE_FONT : DETAIL_FONT)}
          y={(i + 1) * LINE_HEIGHT - height / 2}
          textAnchor="middle"
          fill={i === 0 || isList ? INK : MUTED}
        >
          {line}
        </text>
      ))}
    </>
  );
}
