import { isInfinite } from '../../encoding/qualitative/continuity.ts';
import { anyOf } from '../../model/expr.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { type Bdd, FALSE } from '../../solvers/bdd/index.ts';
import { type Answer, undecided, unreachable } from '../answer.ts';
import type { Aim } from './certainty.ts';
import type { Dynamics } from './dynamics.ts';
import { exitsIn } from './prospects.ts';

/**
 * What it is worth that no run reaches a goal. Dead ends beside other behaviours are only spurious branches, but
 * where every run meets one, no real system fits the model. The sets of the aim must be held.
 */
export function verdictOnProof(
  dynamics: Dynamics,
  { start, playable }: Aim,
  explain: () => Explanation,
): Answer {
  const { space, timeline, inputs, jumps } = dynamics;
  const { bdd, sets, encoding } = space;
  const [exits, diverges] = [anyOf(exitsIn(timeline)), isInfinite(timeline.quantities)].map((expr) =>
    sets.hold(sets.of(encoding.holds(expr))),
  );
  const ends = sets.union([dynamics.rests, exits, diverges]);
  const reached = dynamics.closure(playable, (states) => dynamics.after(states));
  const alive = dynamics.greatest(reached, (states) => bdd.or(ends, dynamics.before(states)));

  const others = sets.variablesOf(encoding.layout.current.filter((_, id) => !inputs.includes(id)));
  const onlyDies = (ways: (into: Bdd) => Bdd): boolean => sets.minus(ways(playable), ways(alive)) !== FALSE;
  const isDoomed =
    onlyDies((into) => bdd.exists(bdd.and(start, into), others)) ||
    jumps.some((jump) =>
      onlyDies((into) => bdd.and(bdd.and(playable, alive), dynamics.before(into, [jump]))),
    );
  if (isDoomed) {
    return undecided(
      'No run gets there, but that proves nothing: from some start or jump on, every run meets a dead end, so no real system fits the model. Its behaviours name the constraints at fault.',
    );
  }
  const mayExit = bdd.intersects(playable, exits);
  const { text, causes } = explain();
  return unreachable({
    text: mayExit
      ? `${text} A quantity can leave its landmarks, and the model says nothing of what follows.`
      : text,
    causes,
  });
}
