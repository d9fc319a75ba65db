import type { ReactNode } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import {
  DETAIL_FONT,
  type DiagramNode,
  LINE_HEIGHT,
  NODE_FONT,
  NODE_LINE_HEIGHT,
  ROOM_FOR,
  TITLE_FONT,
} from './diagram.ts';
import { directionOf, moved } from './geometry.ts';
import { Details, GroupShape, PriorityMark, WarningMark } from './chart-shapes.tsx';
import { FILLS, INK, LINE, MUTED, PLATE, WARNING } from './colours.ts';
import { INITIAL_MARK_LENGTH, initialMarkDrop } from './nesting.ts';
import type { Drawing } from './routing.ts';

const DASHES = '5 3';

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
  const radius =
    shape === 'call' || shape === 'constraint' ? Math.min(bottom, 22) : shape === 'hidden' ? 2 : 10;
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
  const dot = { x: tip.x - INITIAL_MARK_LENGTH + 6, y: 0 };
  return (
    <>
      {node.isInitial && (
        <g transform={`translate(0 ${initialMarkDrop(node)})`}>
          <circle cx={dot.x} r={5} fill={LINE} />
          <line x1={dot.x} x2={tip.x - 4} stroke={LINE} strokeWidth={1.5} />
          <Arrowhead from={dot} tip={tip} />
        </g>
      )}
      {node.group ? <GroupShape node={node} /> : <PlainShape node={node} />}
    </>
  );
}

function PlainShape({ node }: { node: DiagramNode }): ReactNode {
  const { details = [] } = node;
  const lines = node.label.split('\n');
  const laterLines = (lines.length - 1) * NODE_LINE_HEIGHT;
  const firstBaseline = (node.note ? 10 : 5) - (laterLines + details.length * LINE_HEIGHT) / 2;
  return (
    <>
      <Outline {...node} />
      {node.note && (
        <text {...DETAIL_FONT} y={firstBaseline - 17} textAnchor="middle" fill={MUTED}>
          {node.note}
        </text>
      )}
      {lines.map((line, i) => (
        <text key={i} {...NODE_FONT} y={firstBaseline + i * NODE_LINE_HEIGHT} textAnchor="middle" fill={INK}>
          {line}
        </text>
      ))}
      <Details lines={details} below={{ x: 0, y: firstBaseline + laterLines }} anchor="middle" />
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
        stroke={edge.warning ? WARNING.line : LINE}
        strokeWidth={1.5}
        strokeDasharray={edge.stroke && DASHES}
      />
      {edge.stroke !== 'tie' && <Arrowhead from={edge.curve[2]} tip={edge.curve[3]} />}
    </>
  );
}

/** Around the origin. */
export function EdgeLabel({
  edge: { lines, isList, priority, warning, width, height },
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
        fill={warning ? WARNING.wash : PLATE.wash}
        stroke={warning ? WARNING.line : PLATE.line}
      />
      {warning && <title>{warning}</title>}
      {warning && <WarningMark x={width / 2 + 2} y={-height / 2 - 2} />}
      {priority && <PriorityMark x={13 - width / 2} priority={priority} />}
      {lines.map((line, i) => (
        <text
          key={i}
          {...(i === 0 || isList ? TITLE_FONT : DETAIL_FONT)}
          x={priority ? ROOM_FOR.priority / 2 : 0}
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
