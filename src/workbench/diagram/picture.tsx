import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from 'react';
import { automaticLayout } from './automatic-layout.ts';
import { PAPER } from './colours.ts';
import { type Diagram, FONT_FAMILY } from './diagram.ts';
import { draw, type Drawing, type DrawnNode } from './routing.ts';
import { EdgeLabel, EdgeLine, NodeShape } from './shapes.tsx';

const MARGIN = 20;

/** A picture shrinks so far to fit, and then scrolls. */
const LEAST_SCALE = 0.7;

interface Props {
  drawing: Drawing;
  /** The ids of the nodes and edges to mark. */
  lit?: ReadonlySet<string>;
  choose?: (id: string) => void;
  chooseEdge?: (id: string) => void;
}

/** A whole drawing as one SVG that needs nothing else. */
export function Picture({ drawing: { nodes, edges, bounds }, lit, choose, chooseEdge }: Props): ReactNode {
  const [x, y] = [bounds.x - MARGIN, bounds.y - MARGIN].map(Math.floor);
  const [width, height] = [bounds.width + 2 * MARGIN, bounds.height + 2 * MARGIN].map(Math.ceil);
  const shapeOf = (node: DrawnNode): ReactNode => (
    <g
      key={node.id}
      className={lit?.has(node.id) ? 'node current' : 'node'}
      onClick={() => choose?.(node.id)}
      transform={`translate(${node.x} ${node.y})`}
    >
      <NodeShape node={node} />
    </g>
  );
  return (
    <svg
      viewBox={`${x} ${y} ${width} ${height}`}
      width={width}
      height={height}
      fontFamily={FONT_FAMILY}
      style={{ fontVariantLigatures: 'none' }}
    >
      <rect className="paper" x={x} y={y} width={width} height={height} fill={PAPER} />
      {nodes.filter(({ group }) => group === 'open').map(shapeOf)}
      {edges.map((edge) => (
        <g key={edge.id} className={lit?.has(edge.id) ? 'current' : undefined}>
          <EdgeLine edge={edge} />
        </g>
      ))}
      {edges.map((edge) => (
        <g
          key={edge.id}
          className={lit?.has(edge.id) ? 'answer current' : 'answer'}
          onClick={() => chooseEdge?.(edge.id)}
          transform={`translate(${edge.label.x} ${edge.label.y})`}
        >
          <EdgeLabel edge={edge} />
        </g>
      ))}
      {nodes.filter(({ group }) => group !== 'open').map(shapeOf)}
    </svg>
  );
}

/** A diagram that is laid out by itself, and scrolls. */
export function LaidOutPicture({
  label,
  diagram,
  ...rest
}: Omit<Props, 'drawing'> & { label: string; diagram: Diagram }): ReactNode {
  const [drawing, setDrawing] = useState<Drawing>();
  useEffect(() => {
    let isWanted = true;
    void automaticLayout(diagram).then((positions) => isWanted && setDrawing(draw(diagram, positions)));
    return () => void (isWanted = false);
  }, [diagram]);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (drawing) {
      frame.current!.querySelector('.node.current')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    }
  }, [drawing]);
  const { width = 0, height = 0 } = drawing?.bounds ?? {};
  const least = {
    '--least-width': `${width * LEAST_SCALE}px`,
    '--least-height': `${height * LEAST_SCALE}px`,
  } as CSSProperties;
  return (
    <div ref={frame} style={least} className="picture scroll" role="group" aria-label={label} tabIndex={0}>
      {drawing && <Picture drawing={drawing} {...rest} />}
    </div>
  );
}
