import type { ReactNode } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { GROUP, INK, LINE, MUTED, PAPER, WARNING } from './colours.ts';
import { DETAIL_FONT, type DiagramNode, LINE_HEIGHT, NODE_FONT, ROOM_FOR } from './diagram.ts';

// The groups of a state chart, and the marks on its states and arrows.

const MARK_FONT = { fontSize: 10.5, fontWeight: 700, textAnchor: 'middle' } as const;
const CHEVRONS = { open: 'M-4,-2 0,2 4,-2', folded: 'M-2,-4 2,0 -2,4' };

/** Around the origin, with its heading in the top left corner. Its tint adds to that of the groups around it. */
export function GroupShape({ node }: { node: DiagramNode }): ReactNode {
  const { label, details = [], group = 'open', hasHistory, width, height } = node;
  return (
    <g transform={`translate(${-width / 2} ${-height / 2})`}>
      <rect
        className="outline"
        width={width}
        height={height}
        rx={12}
        fill={GROUP}
        fillOpacity={0.07}
        stroke={LINE}
        strokeWidth={1.5}
      />
      <path transform="translate(19 19)" d={CHEVRONS[group]} fill="none" stroke={MUTED} strokeWidth={1.8} />
      {hasHistory && (
        <g transform={`translate(${ROOM_FOR.foldMark + 10} 19)`} role="img" aria-label="history">
          <circle r={9} fill={PAPER} stroke={LINE} strokeWidth={1.2} />
          <text {...MARK_FONT} y={4} fill={INK}>
            H
          </text>
        </g>
      )}
      <text {...NODE_FONT} x={ROOM_FOR.foldMark + (hasHistory ? ROOM_FOR.historyMark : 0)} y={24} fill={INK}>
        {label}
      </text>
      <Details lines={details} below={{ x: 15, y: 26 }} anchor="start" />
    </g>
  );
}

interface DetailsProps {
  lines: readonly string[];
  /** The baseline of the text above them. */
  below: Point;
  anchor: 'start' | 'middle';
}

export function Details({ lines, below, anchor }: DetailsProps): ReactNode {
  return lines.map((line, i) => (
    <text
      key={i}
      {...DETAIL_FONT}
      x={below.x}
      y={below.y + (i + 1) * LINE_HEIGHT}
      textAnchor={anchor}
      fill={MUTED}
    >
      {line}
    </text>
  ));
}

export function PriorityMark({ x, priority }: { x: number; priority: number }): ReactNode {
  return (
    <g className="priority" transform={`translate(${x} 0)`}>
      <circle r={8} fill={MUTED} />
      <text {...MARK_FONT} y={3.8} fill={PAPER}>
        {priority}
      </text>
    </g>
  );
}

/** It sits on a corner and takes no room, so that nothing moves when a warning arrives. */
export function WarningMark({ x, y }: Point): ReactNode {
  return (
    <g transform={`translate(${x} ${y})`} role="img" aria-label="overlaps">
      <path
        d="M0,-9 9,7 -9,7Z"
        fill={WARNING.line}
        stroke={WARNING.line}
        strokeWidth={2}
        strokeLinejoin="round"
      />
      <path d="M0,-3.5V2M0,3.7V5.7" stroke={PAPER} strokeWidth={2} />
    </g>
  );
}
