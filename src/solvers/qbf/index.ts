export type { Block, Game, Quantifier, Strategy } from './game.ts';
export { type EngineName, solveGame, type SolveOptions } from './solve-game.ts';
