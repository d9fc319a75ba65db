import { useShallow, useViewportStore } from '@xyflow/react';
import { useMemo, useState } from 'react';
import { type Box, hullOf, isInside, overlapOf } from '../diagram/geometry.ts';
import type { FlowEdgeType } from './flow-edge.tsx';
import type { FlowNodeType } from './flow-node.tsx';

// Of a large drawing, only what can be seen and read gets elements of its own. The rest is sketched.

export interface Elements {
  nodes: FlowNodeType[];
  edges: FlowEdgeType[];
}

const MOST_ELEMENTS_DRAWN_UNSEEN = 150;
const MOST_ELEMENTS_DRAWN = 700;
const LEAST_LEGIBLE_ZOOM = 0.3;
/** The region reaches beyond the view to the next multiples of this many pixels, so it seldom changes in a pan. */
const REGION_STEP = 128;

const NOTHING: Elements = { nodes: [], edges: [] };

/** Undefined from afar, and before the view has a size. */
function useRegion(isWanted: boolean): Box | undefined {
  return useViewportStore(
    useShallow(({ transform: [x, y, zoom], width, height }) => {
      if (!isWanted || zoom < LEAST_LEGIBLE_ZOOM || width === 0) return undefined;
      const step = 2 ** Math.round(Math.log2(REGION_STEP / zoom));
      const [left, top] = [x, y].map((offset) => step * Math.floor(-offset / zoom / step));
      const [right, bottom] = [width - x, height - y].map((end) => step * Math.ceil(end / zoom / step));
      return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
    }),
  );
}

function split({ nodes, edges }: Elements, region?: Box): { close: Elements; sketched: Elements } {
  const afar = { close: NOTHING, sketched: { nodes, edges } };
  if (!region) return afar;
  const near = new Set(nodes.filter(({ data }) => overlapOf(data.node, region) > 0).map(({ id }) => id));
  const isClose = ({ data }: FlowEdgeType): boolean =>
    isInside(data!.edge.curve[0], region) ||
    isInside(data!.edge.curve[3], region) ||
    isInside(data!.edge.label, region) ||
    overlapOf(data!.edge.label, region) > 0;
  const close = edges.filter(isClose);
  // React Flow draws an arrow only if it has both its ends.
  for (const { source, target } of close) near.add(source).add(target);
  if (near.size + close.length > MOST_ELEMENTS_DRAWN) return afar;
  const passesBy = ({ data }: FlowEdgeType): boolean => overlapOf(hullOf(data!.edge.curve), region) > 0;
  return {
    close: { nodes: nodes.filter(({ id }) => near.has(id)), edges: close },
    sketched: { nodes: [], edges: edges.filter((edge) => !isClose(edge) && passesBy(edge)) },
  };
}

/** React Flow draws an element again unless it is the very same object. */
function useUnchanged<Item extends { id: string }>(items: Item[]): Item[] {
  const [known] = useState(() => new Map<string, { text: string; item: Item }>());
  return useMemo(
    () =>
      items.map((item) => {
        const before = known.get(item.id);
        if (before?.item === item) return item;
        const text = JSON.stringify(item);
        if (before?.text === text) return before.item;
        known.set(item.id, { text, item });
        return item;
      }),
    [items, known],
  );
}

export function useCloseUp(
  nodes: FlowNodeType[],
  edges: FlowEdgeType[],
  hasView: boolean,
): { close: Elements; sketched: Elements } {
  const isLarge = nodes.length + edges.length > MOST_ELEMENTS_DRAWN_UNSEEN;
  const region = useRegion(isLarge);
  const { close, sketched } = useMemo(() => {
    if (!isLarge) return { close: { nodes, edges }, sketched: NOTHING };
    return hasView ? split({ nodes, edges }, region) : { close: NOTHING, sketched: NOTHING };
  }, [isLarge, hasView, nodes, edges, region]);
  return { close: { nodes: useUnchanged(close.nodes), edges: useUnchanged(close.edges) }, sketched };
}
