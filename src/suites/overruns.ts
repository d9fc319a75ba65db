import type { SuiteStep } from './suite.ts';

/**
 * In a test for a fault, a wait that ends on no deadline of the model's may end on one of the fault's. Before a move
 * the fault only has to have changed its state, and waiting for its outputs too might let the right moment pass.
 */
export function withOverruns(steps: SuiteStep[]): SuiteStep[] {
  return steps.map((step, i) => {
    const { seconds, deadline = Infinity } = step;
    if (seconds === undefined || seconds >= deadline) return step;
    const isBeforeMove = i + 2 < steps.length && steps[i + 2].cause !== 'time';
    return { ...step, overrun: isBeforeMove ? 'deadline' : 'outputs' };
  });
}
