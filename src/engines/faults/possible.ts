import type { Predicate } from '../../solvers/logic.ts';
import { TRUE } from '../../solvers/logic.ts';
import type { Move } from '../goals/task.ts';
import type { Beliefs, Turn } from './beliefs.ts';

/** Moves, and what may be read after each, that only one of the two allows. */
export interface Clue {
  moves: Move[];
  /** The codes of the sights. */
  history: number[][];
  /** It is the rival that allows it. */
  isTheirs: boolean;
}

export interface Trail extends Omit<Clue, 'isTheirs'> {
  belief: Predicate;
}

export const UNBEGUN: Trail = { belief: TRUE, moves: [], history: [] };

export function actionsAfter({ arena }: Beliefs, moves: readonly Move[]): (number | undefined)[] {
  return moves.length === 0 ? [undefined] : [...arena.space.calls.keys()];
}

/** `chosen` narrows the choices. A clue of the rival's is preferred, because a test can fail on it. */
export function clueIn(beliefs: Beliefs, trail: Trail, turn: Turn, chosen = TRUE): Clue | undefined {
  const { logic, sets } = beliefs.arena.space;
  const sides = [sets.minus(turn.theirs, turn.own), sets.minus(turn.own, turn.theirs)].map((side) =>
    logic.and(side, chosen),
  );
  const side = sides.findIndex((each) => !logic.isEmpty(each));
  if (side < 0) return undefined;
  const codes = sets.choose(sides[side], [...turn.choices, ...beliefs.sights]);
  return { ...extended(beliefs, trail, turn, codes), isTheirs: side === 0 };
}

/** `codes` are those of the choices, and then of the sights. */
export function extended(
  beliefs: Beliefs,
  { moves, history }: Trail,
  turn: Turn,
  codes: readonly number[],
): Omit<Trail, 'belief'> {
  return {
    moves: [...moves, beliefs.moveOf(turn, codes)],
    history: [...history, codes.slice(turn.choices.length)],
  };
}

/** Breadth first over beliefs. Undefined if the two allow the same observations under every test. */
export function shortestClue(beliefs: Beliefs): Clue | undefined {
  const known = new Set<Predicate>();
  for (let layer = [UNBEGUN]; layer.length > 0;) {
    beliefs.arena.monitor.reachDepth(layer[0].moves.length);
    const turns: [Trail, Turn][] = [];
    for (const trail of layer) {
      for (const action of actionsAfter(beliefs, trail.moves)) {
        const turn = beliefs.turnOf(trail.belief, action);
        const clue = clueIn(beliefs, trail, turn);
        if (clue) return clue;
        turns.push([trail, turn]);
      }
    }
    layer = [];
    for (const [trail, turn] of turns) {
      for (const { codes, belief } of beliefs.successors(turn.agreeing, [
        ...turn.choices,
        ...beliefs.sights,
      ])) {
        if (!known.has(belief)) layer.push({ ...extended(beliefs, trail, turn, codes), belief });
        known.add(belief);
      }
    }
  }
  return undefined;
}
