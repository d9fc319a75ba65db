import type { ReactNode } from 'react';
import { FONT_FAMILY } from './diagram.ts';
import type { Drawing } from './routing.ts';
import { EdgeLabel, EdgeLine, NodeShape } from './shapes.tsx';

const MARGIN = 20;

interface Props {
  drawing: Drawing;
  /** The id of a node to mark. */
  current?: string;
  choose?: (id: string) => void;
}

/** A whole drawing as one SVG that needs nothing else. */
export function Picture({ drawing: { nodes, edges, bounds }, current, choose }: Props): ReactNode {
  const [x, y] = [bounds.x - MARGIN, bounds.y - MARGIN].map(Math.floor);
  const [width, height] = [bounds.width + 2 * MARGIN, bounds.height + 2 * MARGIN].map(Math.ceil);
  return (
    <svg
      viewBox={`${x} ${y} ${width} ${height}`}
      width={width}
      height={height}
      fontFamily={FONT_FAMILY}
      style={{ fontVariantLigatures: 'none' }}
    >
      <rect className="paper" x={x} y={y} width={width} height={height} fill="#ffffff" />
      {edges.map((edge) => (
        <EdgeLine key={edge.id} edge={edge} />
      ))}
      {edges.map((edge) => (
        <g key={edge.id} transform={`translate(${edge.label.x} ${edge.label.y})`}>
          <EdgeLabel edge={edge} />
        </g>
      ))}
      {nodes.map((node) => (
        <g
          key={node.id}
          className={node.id === current ? 'node current' : 'node'}
          onClick={() => choose?.(node.id)}
          transform={`translate(${node.x} ${node.y})`}
        >
          <NodeShape node={node} />
        </g>
      ))}
    </svg>
  );
}
