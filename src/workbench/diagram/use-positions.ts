import { useEffect, useState } from 'react';
import type { Point } from '../../language/edits/positions.ts';
import { automaticLayout } from './automatic-layout.ts';
import type { Diagram } from './diagram.ts';
import { filledIn } from './free-places.ts';
import { Nesting, type Positions } from './nesting.ts';

interface Placement {
  diagram: Diagram;
  stored: Positions;
  /** For nodes that the text gives no position. Once a node has one it keeps it, so typing moves nothing. */
  given: Positions;
  /** Absent until the first layout has come. */
  all?: Positions;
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
  const nesting = new Nesting(diagram);
  const given = new Map(before?.given);
  diagram.nodes.forEach(({ id }, i) => {
    // A node in the place of one that is gone has been renamed.
    const former = before?.diagram.nodes[i]?.id;
    const isRenamed = former !== undefined && !ids.has(former) && !before?.all?.has(id);
    const position =
      before && (before.all?.get(isRenamed ? former : id) ?? inheritedPlace(id, nesting, before));
    if (position && !stored.has(id) && (!given.has(id) || !before?.all?.has(id))) given.set(id, position);
  });
  const known = new Map([...given, ...stored].filter(([id]) => ids.has(id) && !nesting.isGroup(id)));
  if (known.size === 0 && ids.size > 1) return { diagram, stored, given };
  const all = filledIn(diagram, known);
  for (const [id, position] of all) if (!known.has(id)) given.set(id, position);
  return { diagram, stored, given, all };
}

/** The first state of a group that was a plain state takes its place, and the other way round. */
function inheritedPlace(id: string, nesting: Nesting, before: Placement): Point | undefined {
  const formerParent = nesting
    .around(id)
    .find((group) => before.all?.has(group) && nesting.leavesOf(group)[0] === id);
  const formerChild = before.diagram.nodes.find(({ parent }) => parent === id)?.id;
  const predecessor = formerParent ?? formerChild;
  return predecessor === undefined ? undefined : before.all?.get(predecessor);
}
