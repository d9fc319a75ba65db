import type { Behaviour } from '../../suites/behaviours.ts';

/** A behaviour as one row of the tree. It draws only the nodes that no row above has. */
export interface TreeRow extends Behaviour {
  /** The depth of its first own node. */
  fork: number;
  /** The node at that depth in the row above. */
  neighbour?: number;
  /** The depths from which a line goes down to a later row. */
  descents: number[];
}

export function rowsOf(behaviours: readonly Behaviour[]): TreeRow[] {
  const rows = behaviours.map(({ path, end }, i): TreeRow => {
    const above = behaviours[i - 1]?.path ?? [];
    const parting = path.findIndex((index, depth) => index !== above[depth]);
    return { path, end, fork: parting < 0 ? path.length : parting, neighbour: above[parting], descents: [] };
  });
  for (let i = rows.length - 2; i >= 0; i--) {
    const { fork, descents } = rows[i + 1];
    rows[i].descents = [...descents.filter((depth) => depth < fork - 1), ...(fork > 0 ? [fork - 1] : [])];
  }
  return rows;
}
