import type { Point } from '../../language/edits/positions.ts';
import type { Diagram, DiagramEdge, DiagramNode } from './diagram.ts';
import { boxAround, type Box } from './geometry.ts';

export type Positions = ReadonlyMap<string, Point>;

export const INITIAL_MARK_LENGTH = 30;

const NONE: readonly string[] = [];

const GROUP_PADDING = { side: 24, top: 12, bottom: 24 };

/** Which nodes of a diagram are in which. Only the innermost have positions, and a group is drawn around its own. */
export class Nesting {
  readonly hasGroups: boolean;
  private readonly nodes: Map<string, DiagramNode>;
  private readonly children = new Map<string | undefined, DiagramNode[]>();
  private readonly lines = new Map<string, string[]>();

  constructor({ nodes }: Pick<Diagram, 'nodes'>) {
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    for (const node of nodes) {
      if (!this.children.has(node.parent)) this.children.set(node.parent, []);
      this.children.get(node.parent)!.push(node);
    }
    this.hasGroups = this.children.size > 1;
  }

  node(id: string): DiagramNode {
    return this.nodes.get(id)!;
  }

  /** Without a group, the outermost nodes. */
  childrenOf(group: string | undefined): DiagramNode[] {
    return this.children.get(group) ?? [];
  }

  isGroup(id: string): boolean {
    return this.children.has(id);
  }

  /** The groups around a node, the outermost first. */
  around(id: string): readonly string[] {
    const parent = this.nodes.get(id)?.parent;
    if (parent === undefined) return NONE;
    if (!this.lines.has(parent)) this.lines.set(parent, this.lineOf(parent));
    return this.lines.get(parent)!;
  }

  /** The groups around a node, and then the node. */
  lineOf(id: string): string[] {
    return [...this.around(id), id];
  }

  /** The innermost nodes in a group, or the node itself. */
  leavesOf(id: string): string[] {
    return this.isGroup(id) ? this.childrenOf(id).flatMap((child) => this.leavesOf(child.id)) : [id];
  }

  /** The innermost group that is around both ends. */
  holderOf({ source, target }: DiagramEdge): string | undefined {
    const aroundTarget = this.around(target);
    return this.around(source).findLast((group) => aroundTarget.includes(group));
  }

  byHolder(edges: readonly DiagramEdge[]): Map<string | undefined, DiagramEdge[]> {
    const held = new Map<string | undefined, DiagramEdge[]>();
    for (const edge of edges) {
      const holder = this.holderOf(edge);
      if (!held.has(holder)) held.set(holder, []);
      held.get(holder)!.push(edge);
    }
    return held;
  }

  /** All that a group holds, each before what it holds in turn. */
  inside(group: string): DiagramNode[] {
    return this.childrenOf(group).flatMap((child) => [child, ...this.inside(child.id)]);
  }

  /** Those of some nodes that are in none of the others. */
  outermostOf(ids: readonly string[]): string[] {
    const all = new Set(ids);
    return [...all].filter((id) => !this.around(id).some((group) => all.has(group)));
  }

  /** With all that they hold. */
  shifted(positions: Positions, ids: readonly string[], from: Point, to: Point): Positions {
    const moved = ids
      .flatMap((id) => this.leavesOf(id))
      .map((leaf): [string, Point] => {
        const { x, y } = positions.get(leaf)!;
        return [leaf, { x: Math.round(x + to.x - from.x), y: Math.round(y + to.y - from.y) }];
      });
    return new Map([...positions, ...moved]);
  }
}

/** The border of a group. Its own size is that of its heading. */
export function frameAround(heading: DiagramNode, contents: readonly Box[]): Box {
  const inner = boxAround(contents);
  const above = heading.height + GROUP_PADDING.top;
  return {
    x: inner.x,
    y: inner.y + (GROUP_PADDING.bottom - above) / 2,
    width: Math.max(heading.width, inner.width + 2 * GROUP_PADDING.side),
    height: inner.height + above + GROUP_PADDING.bottom,
  };
}

/** How far below the centre of a node its initial mark is. That of an open group points at its title. */
export function initialMarkDrop({ group, height }: DiagramNode): number {
  return group === 'open' ? 20 - height / 2 : 0;
}

/** A placed node, and its initial mark if it has one. */
export function footprintOf(node: DiagramNode & Point): Box[] {
  const x = node.x - (node.width + INITIAL_MARK_LENGTH) / 2;
  const mark = { x, y: node.y + initialMarkDrop(node), width: INITIAL_MARK_LENGTH, height: 14 };
  return node.isInitial ? [node, mark] : [node];
}
