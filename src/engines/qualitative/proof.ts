import { isInfinite } from '../../encoding/qualitative/continuity.ts';
import { allOf, anyOf, negation } from '../../model/expr.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { type Predicate, FALSE } from '../../solvers/logic.ts';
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
  const { logic, sets, encoding } = space;
  // A transition that is about to fire comes first, and may turn the quantity round.
  const leaves = allOf([anyOf(exitsIn(timeline)), negation(timeline.isUrgent)]);
  const [exits, diverges] = [leaves, isInfinite(timeline.quantities)].map((expr) =>
    sets.hold(sets.of(encoding.holds(expr))),
  );
  const ends = sets.union([dynamics.rests, exits, diverges]);
  const reached = dynamics.closure(playable, (states) => dynamics.after(states));
  const alive = dynamics.greatest(reached, (states) => logic.or(ends, dynamics.before(states)));

  const others = sets.variablesOf(encoding.layout.current.filter((_, id) => !inputs.includes(id)));
  const onlyDies = (ways: (into: Predicate) => Predicate): boolean =>
    sets.minus(ways(playable), ways(alive)) !== FALSE;
  const isDoomed =
    onlyDies((into) => logic.exists(logic.and(start, into), others)) ||
    jumps.some((jump) =>
      onlyDies((into) => logic.and(logic.and(playable, alive), dynamics.before(into, [jump]))),
    );
  if (isDoomed) {
    return undecided(
      'No run gets there, but that proves nothing: from some start or jump on, every run meets a dead end, so no real system fits the model. Its behaviours name the constraints at fault.',
    );
  }
  const mayExit = logic.intersects(playable, exits);
  const { text, causes } = explain();
  return unreachable({
    text: mayExit
      ? `${text} A quantity can leave its landmarks, and the model says nothing of what follows.`
      : text,
    causes,
  });
}
