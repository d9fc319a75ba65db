export { FALSE, TRUE, not, type Bdd } from './edge.ts';
export { BddManager, type BddOptions } from './manager.ts';
export type { Renaming } from './rename.ts';
export type { VariableSet } from './variable-set.ts';
