import type { Poll } from '../limit.ts';
import { Elimination } from './elimination.ts';
import type { Engine, Game } from './game.ts';
import { Learning } from './learning/engine.ts';
import { type Entrant, Race } from './race.ts';
import { Refinement } from './refinement/engine.ts';

export type EngineName = 'bdd' | 'refinement' | 'expansion' | 'learning';

const LEAST_BUDGET = 200_000;
const BUDGET_PER_GATE = 200;
const DEEP_PREFIX = 8;
const REPLIES_BEFORE_SIEGE = 48;

/** Each engine's part of the effort, in the order in which they start. Expansion needs three blocks. */
function sharesFor({ prefix }: Game): Partial<Record<EngineName, number>> {
  if (prefix.length === 1) return { refinement: 1, bdd: 0.1 };
  if (prefix.length === 2) return { refinement: 1, bdd: 0.5, learning: 0.3 };
  if (prefix.length < DEEP_PREFIX) return { refinement: 0.7, expansion: 1, learning: 0.3, bdd: 0.3 };
  return { refinement: 1, learning: 1, expansion: 0.5, bdd: 0.5 };
}

/** The engines that suit the game's shape, or only the one that is named. */
export function entrantsFor(game: Game, poll: Poll, only?: EngineName): Entrant<EngineName>[] {
  const shares = Object.entries(only ? { [only]: 1 } : sharesFor(game)) as [EngineName, number][];
  return shares.map(([label, share]) => ({
    label,
    share,
    firstBudget: firstBudgetFor(game),
    start: () => startEngine(label, game, poll),
  }));
}

/** Setting an engine up costs in proportion to the circuit, and so should be worth its while. */
function firstBudgetFor({ circuit }: Game): number {
  return LEAST_BUDGET + BUDGET_PER_GATE * circuit.size;
}

function startEngine(name: EngineName, game: Game, poll: Poll): Engine {
  if (name === 'bdd') return new Elimination(game, poll);
  if (name === 'learning') return new Learning(game, poll);
  const expands = name === 'expansion';
  const raceOn = (rest: Game): Race<unknown> =>
    new Race([
      {
        label: name,
        share: 1,
        firstBudget: LEAST_BUDGET,
        start: () => new Refinement(rest, poll, { expands }),
      },
      { label: 'bdd', share: 0.5, firstBudget: LEAST_BUDGET, start: () => new Elimination(rest, poll) },
    ]);
  return new Refinement(game, poll, { expands, siege: { replies: REPLIES_BEFORE_SIEGE, raceOn } });
}
