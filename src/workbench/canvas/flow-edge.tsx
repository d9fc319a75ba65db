import {
  type ConnectionLineComponentProps,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
} from '@xyflow/react';
import type { ReactNode } from 'react';
import type { Drawing } from '../diagram/routing.ts';
import { EdgeLabel, EdgeLine, pathOf } from '../diagram/shapes.tsx';

export type FlowEdgeType = Edge<{ edge: Drawing['edges'][number]; look?: 'active' | 'faulty' }, 'route'>;

export function FlowEdge({ data, selected }: EdgeProps<FlowEdgeType>): ReactNode {
  const { edge, look } = data!;
  const { x, y, width, height } = edge.label;
  return (
    <>
      <path d={pathOf(edge)} fill="none" stroke="transparent" strokeWidth={16} />
      <EdgeLine edge={edge} />
      {edge.lines.length > 0 && (
        <EdgeLabelRenderer>
          <svg
            className={`edge-label nopan${selected ? ' selected' : ''} ${look ?? ''}`}
            style={{ left: x - width / 2, top: y - height / 2 }}
            width={width}
            height={height}
            viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
          >
            <EdgeLabel edge={edge} />
          </svg>
        </EdgeLabelRenderer>
      )}
    </>
  );
}

export function DraftEdge({ fromNode, toNode, toX, toY }: ConnectionLineComponentProps): ReactNode {
  const [from, to] = [fromNode.position, toNode?.position ?? { x: toX, y: toY }];
  if (toNode?.id === fromNode.id) return <circle className="draft" cx={from.x} cy={from.y - 34} r={16} />;
  return <line className="draft" x1={from.x} y1={from.y} x2={to.x} y2={to.y} />;
}
