import { type Bdd, TRUE, type VariableSet } from '../../../solvers/bdd/index.ts';
import type { Workspace } from './workspace.ts';

/** A relation that is conjoined piece by piece. Each variable is quantified as soon as no later piece reads it. */
export interface Schedule {
  pieces: { relation: Bdd; finished: VariableSet }[];
}

const LARGEST_CLUSTER = 2500;

/**
 * Next comes the piece that lets the most variables go for the fewest that it brings in, after Ranjan and others (1995).
 * `present` are those that the set has from the start.
 */
function ordered(
  supports: readonly number[][],
  quantified: ReadonlySet<number>,
  present: ReadonlySet<number>,
): number[] {
  const users = new Map<number, number>();
  for (const input of supports.flat()) users.set(input, (users.get(input) ?? 0) + 1);
  const live = new Set(present);
  const left = new Set(supports.keys());
  const order: number[] = [];
  while (left.size > 0) {
    let best = { piece: -1, score: -Infinity };
    for (const piece of left) {
      let score = 0;
      for (const input of supports[piece]) {
        if (quantified.has(input)) score += 1 / users.get(input)! ** 2;
        if (!live.has(input)) score -= 1;
      }
      if (score > best.score) best = { piece, score };
    }
    for (const input of supports[best.piece]) {
      users.set(input, users.get(input)! - 1);
      live.add(input);
    }
    left.delete(best.piece);
    order.push(best.piece);
  }
  return order;
}

/** Joins pieces that go well together, and drops the `disposable` inputs that only one cluster reads. The clusters are kept. */
export function clustered(
  space: Workspace,
  pieces: readonly Bdd[],
  disposable: ReadonlySet<number> = new Set(),
  currents: ReadonlySet<number> = new Set(),
): Bdd[] {
  const { bdd } = space;
  const supports = pieces.map((piece) => bdd.support(piece));
  const order = ordered(supports, new Set([...disposable, ...currents]), currents);
  const lastUse = new Map(order.flatMap((piece, at) => supports[piece].map((input) => [input, at] as const)));
  const clusters: Bdd[] = [];
  const spent = new Set<number>();
  let reads = new Set<number>();
  space.holding(pieces, () =>
    order.forEach((piece, at) => {
      space.tidy(...clusters);
      const conjoined = (cluster: Bdd): Bdd => {
        const local = supports[piece].filter(
          (input) => disposable.has(input) && !spent.has(input) && lastUse.get(input) === at,
        );
        return bdd.andExists(cluster, pieces[piece], bdd.variableSet(local));
      };
      const open = clusters.at(-1);
      const mayFit =
        open !== undefined && Math.max(bdd.size(open), bdd.size(pieces[piece])) <= LARGEST_CLUSTER;
      const joined = mayFit ? conjoined(open) : undefined;
      if (joined !== undefined && bdd.size(joined) <= LARGEST_CLUSTER) clusters[clusters.length - 1] = joined;
      else {
        reads.forEach((input) => spent.add(input));
        reads = new Set();
        clusters.push(conjoined(TRUE));
      }
      supports[piece].forEach((input) => reads.add(input));
    }),
  );
  return clusters.filter((cluster) => cluster !== TRUE).map((cluster) => bdd.keep(cluster));
}

export function scheduleOf(
  { bdd }: Workspace,
  clusters: readonly Bdd[],
  quantified: readonly number[],
  present: readonly number[],
): Schedule {
  const all = clusters.length > 0 ? clusters : [TRUE];
  const supports = all.map((cluster) => bdd.support(cluster));
  const order = ordered(supports, new Set(quantified), new Set(present));
  const lastUse = new Map(order.flatMap((piece, at) => supports[piece].map((input) => [input, at] as const)));
  return {
    pieces: order.map((piece, at) => ({
      relation: all[piece],
      finished: bdd.variableSet(quantified.filter((input) => (lastUse.get(input) ?? 0) === at)),
    })),
  };
}

export function product(space: Workspace, { pieces }: Schedule, start: Bdd): Bdd {
  let set = start;
  for (const { relation, finished } of pieces) {
    space.tidy(set);
    set = space.bdd.andExists(set, relation, finished);
  }
  return set;
}
