import { countOf } from '../../model/wording.ts';
import { type Diagram, type DiagramEdge, type DiagramNode, edgeLabelled, withDetails } from './diagram.ts';
import { boxAround } from './geometry.ts';
import { Nesting, type Positions } from './nesting.ts';
import { draw, type Drawing, type DrawingOptions } from './routing.ts';

/** A diagram, with a position for each node that is drawn around no others. */
export interface Sheet {
  diagram: Diagram;
  positions: Positions;
}

export function drawFolded(sheet: Sheet, groups: ReadonlySet<string>, options?: DrawingOptions): Drawing {
  const { diagram, positions } = folded(sheet, groups);
  return draw(diagram, positions, options);
}

/** Each folded group becomes one node in the middle of its states, and takes over their arrows to the outside. */
function folded(sheet: Sheet, groups: ReadonlySet<string>): Sheet {
  if (groups.size === 0) return sheet;
  const { diagram } = sheet;
  const nesting = new Nesting(diagram);
  const isFolded = (id: string): boolean => groups.has(id) && nesting.isGroup(id);
  const shownAs = (id: string): string => nesting.around(id).find(isFolded) ?? id;
  const positions = new Map(sheet.positions);

  const nodes = diagram.nodes
    .filter(({ id }) => shownAs(id) === id)
    .map((node): DiagramNode => {
      if (!isFolded(node.id)) return node;
      const leaves = nesting.leavesOf(node.id);
      const { x, y } = boxAround(leaves.map((leaf) => ({ ...positions.get(leaf)!, width: 0, height: 0 })));
      positions.set(node.id, { x, y });
      return { ...withDetails(node, [countOf(leaves.length, 'state')]), group: 'folded' };
    });

  const edges = diagram.edges.flatMap((edge): DiagramEdge | DiagramEdge[] => {
    const [source, target] = [shownAs(edge.source), shownAs(edge.target)];
    const hiddenEnds = [
      ...(source === edge.source ? [] : [`from ${edge.source}`]),
      ...(target === edge.target ? [] : [`to ${edge.target}`]),
    ];
    if (hiddenEnds.length === 0) return edge;
    if (hiddenEnds.length === 2 && source === target) return [];
    return {
      ...edge,
      source,
      target,
      ...edgeLabelled([...edge.lines, hiddenEnds.join(' ')], false, edge.priority),
    };
  });
  return { diagram: { ...diagram, nodes, edges }, positions };
}
