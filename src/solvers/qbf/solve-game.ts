import { effortLimit, type Poll } from '../limit.ts';
import { wins } from './check.ts';
import { alternating, type Game, type Quantifier, type Strategy } from './game.ts';
import { Refinement } from './refinement/engine.ts';

export type EngineName = 'bdd' | 'refinement' | 'expansion' | 'learning';

export interface SolveOptions {
  /** The work that the search may do, and the check again. Some 50 million take a second. */
  effort?: number;
  /** By default the engines take turns. */
  engine?: EngineName;
}

/** Finds the winner and a checked strategy, whose gates it adds to the circuit. */
export function solveGame(
  given: Game,
  poll: Poll,
  { effort = Infinity }: SolveOptions = {},
): { winner: Quantifier; strategy: Strategy } {
  const game = { ...given, prefix: alternating(given.prefix) };
  const outcome = new Refinement(game, poll, false).advance(effort);
  if (!outcome) throw effortLimit();
  const strategy = outcome.buildStrategy!();
  if (!wins(game, outcome.winner, strategy, poll, effort)) throw new Error('A strategy failed its check.');
  return { winner: outcome.winner, strategy };
}
