import { useEffect, useState } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { layoutWorker } from '../workers/workers.ts';
import { type Diagram, nodeLabelled } from './diagram.ts';
import { grown, Occupancy } from './geometry.ts';

export type Positions = ReadonlyMap<string, Point>;

interface Placement {
  diagram: Diagram;
  stored: Positions;
  /** For nodes that the text gives no position. Once a node has one it keeps it, so typing moves nothing. */
  given: Positions;
  /** Absent until the first layout has come. */
  all?: Positions;
}

const GRID = { columns: 3, width: 260, height: 170 };

/** The layout of a machine this large would take minutes, so it is put on a grid. */
const MOST_EDGES_TO_LAY_OUT = 400;

export async function automaticLayout(diagram: Diagram): Promise<Positions> {
  const onGrid = (): Positions => filledIn(diagram, new Map());
  if (diagram.edges.length > MOST_EDGES_TO_LAY_OUT) return onGrid();
  return layoutWorker.run((api) => api.layOut(diagram)).catch(onGrid);
}

/** Where each node is: where the text says, or else where it was, or else in a free place. */
export function usePositions(diagram: Diagram, stored: Positions): Positions | undefined {
  const [placement, setPlacement] = useState<Placement>(() => placed(diagram, stored));
  const current =
    placement.diagram === diagram && placement.stored === stored
      ? placement
      : placed(diagram, stored, placement);
  if (current !== placement) setPlacement(current);

  const awaitsLayout = !current.all;
  useEffect(() => {
    let isWanted = awaitsLayout;
    if (isWanted) {
      void automaticLayout(diagram).then(
        (all) => isWanted && setPlacement({ diagram, stored, given: all, all }),
      );
    }
    return () => void (isWanted = false);
  }, [awaitsLayout, diagram, stored]);
  return current.all;
}

function placed(diagram: Diagram, stored: Positions, before?: Placement): Placement {
  const ids = new Set(diagram.nodes.map(({ id }) => id));
  const given = new Map(before?.given);
  diagram.nodes.forEach(({ id }, i) => {
    // A node in the place of one that is gone has been renamed.
    const former = before?.diagram.nodes[i]?.id;
    const position = before?.all?.get(
      former !== undefined && !ids.has(former) && !before.all.has(id) ? former : id,
    );
    if (position && !stored.has(id) && (!given.has(id) || !before?.all?.has(id))) given.set(id, position);
  });
  const known = new Map([...given, ...stored].filter(([id]) => ids.has(id)));
  if (known.size === 0 && ids.size > 1) return { diagram, stored, given };
  const all = filledIn(diagram, known);
  for (const [id, position] of all) if (!known.has(id)) given.set(id, position);
  return { diagram, stored, given, all };
}

/** For one more node. */
export function freePlace(diagram: Diagram, positions: Positions): Point {
  const extra = { id: '', path: [], shape: 'state', ...nodeLabelled('') } as const;
  return filledIn({ ...diagram, nodes: [...diagram.nodes, extra] }, positions).get(extra.id)!;
}

function filledIn({ nodes }: Diagram, known: Positions): Positions {
  const all = new Map(known);
  const taken = new Occupancy();
  for (const node of nodes) if (known.has(node.id)) taken.add(grown({ ...node, ...known.get(node.id)! }, 50));
  const origin = [...known.values()][0] ?? { x: 200, y: 120 };
  const columns = Math.max(GRID.columns, Math.ceil(Math.sqrt(nodes.length)));
  let cell = 0;
  for (const node of nodes) {
    for (; !all.has(node.id); cell++) {
      const point = {
        x: origin.x + (cell % columns) * GRID.width,
        y: origin.y + Math.floor(cell / columns) * GRID.height,
      };
      if (taken.overlap({ ...node, ...point }) === 0) all.set(node.id, point);
    }
  }
  return all;
}
