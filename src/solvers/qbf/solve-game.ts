import type { Poll } from '../limit.ts';
import { checkedStrategy } from './check.ts';
import { alternating, type Game, type Quantifier, type Strategy } from './game.ts';
import { type EngineName, entrantsFor } from './portfolio.ts';
import { Race } from './race.ts';

export interface SolveOptions {
  /** The work that the search may do, and the check again. Some 50 million take a second. */
  effort?: number;
  /** By default the engines take turns. 'expansion' alone often gives no strategy. */
  engine?: EngineName;
}

function raceOn(given: Game, poll: Poll, engine: EngineName | undefined): Race<EngineName> {
  return new Race(entrantsFor({ ...given, prefix: alternating(given.prefix) }, poll, engine));
}

/** Finds the winner and a checked strategy, whose gates it adds to the circuit. It throws at a limit. */
export function solveGame(
  game: Game,
  poll: Poll,
  { effort = Infinity, engine }: SolveOptions = {},
): { winner: Quantifier; strategy: Strategy } {
  const race = raceOn(game, poll, engine);
  for (;;) {
    const { winner, strategy: draft } = race.next(effort).outcome;
    const strategy = draft && checkedStrategy(game, winner, draft, poll, effort);
    if (strategy) return { winner, strategy };
  }
}

/** For when the verdict is enough, which can be far cheaper. */
export function winnerOf(
  game: Game,
  poll: Poll,
  { effort = Infinity, engine }: SolveOptions = {},
): Quantifier {
  return raceOn(game, poll, engine).next(effort).outcome.winner;
}
