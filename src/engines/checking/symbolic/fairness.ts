import { type Bdd, FALSE, TRUE } from '../../../solvers/bdd/index.ts';
import type { Relation } from './relation.ts';

/** The states from which a path stays in a set for ever and meets each condition again and again (Emerson and Lei, 1986). */
export function fairCore(relation: Relation, within: Bdd, justice: readonly Bdd[]): Bdd {
  const { space } = relation;
  const { bdd } = space;
  const withFuture = (states: Bdd): Bdd => space.iterate(states, (set) => bdd.and(set, relation.before(set)));
  if (justice.length === 0) return withFuture(within);

  function leadingTo(condition: Bdd, states: Bdd): Bdd {
    const seed = bdd.and(states, relation.before(states, condition));
    return relation.close('before', [seed, seed], states, (fresh) => fresh === states);
  }

  let core = within;
  // It is settled once every condition in turn has left it as it was.
  for (let turn = 0, unchanged = 0; unchanged < justice.length && core !== FALSE; turn++) {
    const narrower = space.holding([core], () => leadingTo(justice[turn % justice.length], core));
    unchanged = narrower === core ? unchanged + 1 : 0;
    // A long chain without a cycle would lose only its last state in each turn (Fisler and others, 2001).
    const isEroding = unchanged === 0 && turn >= 2 * justice.length;
    core = isEroding ? withFuture(narrower) : narrower;
  }
  return core;
}

const MOST_STUMBLES = 500;

/** Whether a short depth-first search finds a run that goes on for ever. It spares finding all the reachable states. */
export function stumblesOnCycle(relation: Relation, initial: Bdd): boolean {
  const { space } = relation;
  const { bdd } = space;
  const currents = space.slice.system.latches.map(({ current }) => current);
  let bits: boolean[] | undefined;
  const path: Bdd[] = [];
  const sets = [FALSE, FALSE];
  const [ON_PATH, SEEN] = sets.keys();
  return space.holding(path, () =>
    space.holding(sets, () => {
      for (let count = 0; count < MOST_STUMBLES; count++) {
        const following = path.length > 0 ? relation.after(path.at(-1)!) : initial;
        if (bdd.intersects(following, sets[ON_PATH])) return true;
        const fresh = space.minus(following, sets[SEEN]);
        if (fresh === FALSE && path.length === 0) return false;
        if (fresh === FALSE) sets[ON_PATH] = space.minus(sets[ON_PATH], path.pop()!);
        else {
          // Changing as little as possible closes a cycle soonest.
          bits = bdd.pick(fresh, currents, bits);
          const state = bdd.cube(currents, bits);
          path.push(state);
          sets.forEach((set, i) => (sets[i] = bdd.or(set, state)));
        }
      }
      return false;
    }),
  );
}

export function orAnyStep(justice: readonly Bdd[]): readonly Bdd[] {
  return justice.length > 0 ? justice : [TRUE];
}
