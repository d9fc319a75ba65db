import type { Predicate } from '../../solvers/logic.ts';
import type { Beliefs, Turn } from './beliefs.ts';
import { actionsAfter, type Clue, clueIn, extended, type Trail, UNBEGUN } from './possible.ts';

export interface Rated {
  clue: Clue;
  /** Of the observations that either allows, the part that only one does. */
  share: number;
}

/** One belief that some moves can lead to, and the number of observations that do. */
interface Weighted extends Trail {
  count: number;
}

/**
 * Ever better tests of so many steps, the last of them the best. No shorter test may tell anything, so that all
 * observations are common up to the last step. One after which the next call is not permitted ends there, and tells nothing.
 */
export function* bestShares(beliefs: Beliefs, steps: number): Generator<Rated> {
  let best = 0;
  for (const rated of sharesFrom(beliefs, [{ ...UNBEGUN, count: 1 }], 0, steps, new Set())) {
    if (rated.share > best) yield rated;
    best = Math.max(best, rated.share);
  }
}

function* sharesFrom(
  beliefs: Beliefs,
  trails: readonly Weighted[],
  ended: number,
  left: number,
  known: Set<string>,
): Generator<Rated> {
  const key = JSON.stringify([
    left,
    ended,
    trails.map(({ belief, count }) => [belief, count]).sort(([a], [b]) => a - b),
  ]);
  if (trails.length === 0 || known.has(key)) return;
  known.add(key);
  const { space } = beliefs.arena;
  const { logic, sets } = space;
  const sights = sets.variablesOf(beliefs.sights);
  const countOf = (set: Predicate): number => Number(sets.count(set, beliefs.sights));

  for (const action of actionsAfter(beliefs, trails[0].moves)) {
    const turns = trails.map(({ belief }) => beliefs.turnOf(belief, action));
    const [{ choices }] = turns;
    const isLast = left === 1;
    const deciding = turns.flatMap(({ own, theirs, agreeing }) =>
      isLast ? [logic.xor(own, theirs), logic.or(own, theirs)] : [agreeing],
    );
    const useful = sets.union(
      turns.map(({ own, theirs }) => logic.exists(isLast ? logic.xor(own, theirs) : own, sights)),
    );
    const others = sets.variablesOf(
      space.encoding.layout.current.filter((field) => !choices.includes(field)),
    );

    for (const { codes } of beliefs.kinds(
      useful,
      choices,
      deciding,
      others,
      isLast ? [] : beliefs.keptOf(choices),
    )) {
      const chosen = sets.having(choices, codes);
      const weighed = (count: (turn: Turn) => number): number =>
        turns.reduce((sum, turn, i) => sum + trails[i].count * count(turn), 0);
      const stopped = ended + weighed(({ own }) => Number(!logic.intersects(own, chosen)));
      if (isLast) {
        const telling = weighed(({ own, theirs }) => countOf(logic.cofactor(logic.xor(own, theirs), chosen)));
        const all = weighed(({ own, theirs }) => countOf(logic.cofactor(logic.or(own, theirs), chosen)));
        const clues = turns.flatMap((turn, i) => clueIn(beliefs, trails[i], turn, chosen) ?? []);
        yield { clue: clues.find(({ isTheirs }) => isTheirs) ?? clues[0], share: telling / (all + stopped) };
      } else {
        yield* sharesFrom(beliefs, trailsAfter(beliefs, trails, turns, chosen), stopped, left - 1, known);
      }
    }
  }
}

function trailsAfter(
  beliefs: Beliefs,
  trails: readonly Weighted[],
  turns: readonly Turn[],
  chosen: Predicate,
): Weighted[] {
  const { logic, sets } = beliefs.arena.space;
  const byBelief = new Map<Predicate, Weighted>();
  turns.forEach((turn, i) => {
    const labels = [...turn.choices, ...beliefs.sights];
    for (const { codes, members, belief } of beliefs.successors(logic.and(turn.agreeing, chosen), labels)) {
      const count = trails[i].count * Number(sets.count(members, labels));
      const alike = byBelief.get(belief) ?? {
        ...extended(beliefs, trails[i], turn, codes),
        belief,
        count: 0,
      };
      byBelief.set(belief, { ...alike, count: alike.count + count });
    }
  });
  return [...byBelief.values()];
}
