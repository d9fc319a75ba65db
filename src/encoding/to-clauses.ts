export * from '../solvers/circuit/to-clauses.ts';
