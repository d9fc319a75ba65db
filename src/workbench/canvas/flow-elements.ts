import { Position } from '@xyflow/react';
import type { Drawing } from '../diagram/routing.ts';
import type { IsSelected } from '../store/selection.ts';
import { COVERING_WORDS } from './coverage-paint.ts';
import type { FlowEdgeType } from './flow-edge.tsx';
import type { FlowNodeType } from './flow-node.tsx';
import { selectionOf } from './open-canvas.ts';
import type { Paint } from './paint.ts';

// A drawing as React Flow wants it.

export function flowNodes(
  { nodes }: Drawing,
  paint: Paint,
  isSelected: IsSelected,
  receiver?: string,
): FlowNodeType[] {
  return nodes.map((node, order) => {
    const { id, x, y, width, height, group } = node;
    const whole = { x: 0, y: 0, width, height };
    const covering = paint.coverage?.get(id);
    const look = paint.nodes.has(id) ? 'active' : paint.faulty?.has(id) && 'faulty';
    return {
      id,
      type: 'shape',
      position: { x, y },
      width,
      height,
      measured: { width, height },
      // Open groups lie under the arrows, each over those around it.
      zIndex: group === 'open' ? order - nodes.length : undefined,
      handles: [
        { ...whole, type: 'source', position: Position.Right },
        { ...whole, type: 'target', position: Position.Left },
      ],
      selected: isSelected(selectionOf(node)),
      className: [
        look,
        covering && `is-${covering}`,
        group && `${group}-group`,
        id === receiver && 'receiver',
      ]
        .filter(Boolean)
        .join(' '),
      ariaLabel: `${node.shape} ${node.label}${covering ? `, ${COVERING_WORDS[covering]}` : ''}`,
      data: { node, value: group === 'open' ? undefined : paint.values.get(id), parts: paint.parts?.get(id) },
    };
  });
}

export function flowEdges({ edges }: Drawing, paint: Paint, isSelected: IsSelected): FlowEdgeType[] {
  return edges.map((edge) => {
    const { id, source, target, lines, priority, warning } = edge;
    const look = paint.edges.has(id) ? 'active' : paint.faulty?.has(id) ? 'faulty' : undefined;
    const covering = paint.coverage?.get(id);
    const marks = [
      priority && `priority ${priority}`,
      warning && 'overlaps another',
      covering && COVERING_WORDS[covering],
    ].filter(Boolean);
    return {
      id,
      type: 'route',
      source,
      target,
      selected: isSelected(edge.selection),
      focusable: edge.selection !== undefined,
      className: [look, covering && `is-${covering}`].filter(Boolean).join(' '),
      ariaLabel: [`from ${source} to ${target}`, ...lines, ...marks].join(', '),
      data: { edge, look },
    };
  });
}
