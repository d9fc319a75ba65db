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
    core = narrower;
  }
  return core;
}

export function orAnyStep(justice: readonly Bdd[]): readonly Bdd[] {
  return justice.length > 0 ? justice : [TRUE];
}
