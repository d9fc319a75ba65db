import type { Lit } from '../sat/index.ts';
import type { Block } from './game.ts';

/** Prenex conjunctive normal form. The variables count from 0, and each is in exactly one block. */
export interface Formula {
  variables: number;
  prefix: Block[];
  clauses: Lit[][];
}
