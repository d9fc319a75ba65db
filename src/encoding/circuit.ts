export * from '../solvers/circuit/circuit.ts';
