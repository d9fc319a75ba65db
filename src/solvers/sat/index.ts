export { literal, negate, variableOf, type Lit } from './literal.ts';
export type { SatAnswer } from './search.ts';
export { SatSolver } from './solver.ts';
