export * from '../solvers/circuit/to-bdd.ts';
