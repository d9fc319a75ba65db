import { type Bdd, FALSE } from '../../../solvers/bdd/index.ts';
import type { Relation } from './relation.ts';

// COMPUTE, as NuSMV defines it. The sets are held, and lie within the fair states that can be reached.

export function shortestLength(relation: Relation, start: Bdd, end: Bdd, fair: Bdd): string {
  const { space } = relation;
  const { bdd } = space;
  const sets = [start, start];
  return space.holding(sets, () => {
    for (let length = 0; sets[1] !== FALSE; length++) {
      if (bdd.intersects(sets[1], end)) return String(length);
      const following = relation.after(sets[1]);
      sets[1] = space.minus(bdd.and(following, fair), sets[0]);
      sets[0] = bdd.or(sets[0], sets[1]);
    }
    return 'infinity';
  });
}

/** The most steps before the end is met. */
export function longestLength(relation: Relation, start: Bdd, end: Bdd, fair: Bdd): string {
  const { space } = relation;
  const { bdd } = space;
  if (start === FALSE || end === FALSE) return 'undefined';
  let length = 0;
  const avoiding = space.iterate(space.minus(fair, end), (states) => {
    if (!bdd.intersects(states, start)) return states;
    length += 1;
    return bdd.and(states, relation.before(states));
  });
  return bdd.intersects(avoiding, start) ? 'infinity' : String(length);
}
