export type { Formula } from './formula.ts';
export { alternating, type Block, type Game, type Quantifier, type Strategy } from './game.ts';
export type { EngineName } from './portfolio.ts';
export { solveFormula } from './solve-formula.ts';
export { solveGame, type SolveOptions, winnerOf } from './solve-game.ts';
