import type { Model, State } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { withinTolerance } from '../../model/refinement.ts';
import { areFewer, includes } from '../../model/types.ts';
import type { TestStep } from '../answer.ts';
import { unlessUnsettled } from '../direct/deduction.ts';
import { DirectStepper } from '../direct/stepper.ts';
import type { TraceStep } from '../replay.ts';
import { conditionsOf } from './bench.ts';
import { movesOf } from './history.ts';
import type { Trial } from './telling.ts';

/** Where a test only compares outputs and the rival has one run along it, no solver is needed. Otherwise it is undefined. */
export function tryDirectly(model: Model, branches: readonly TestStep[][], rival: Model): Trial | undefined {
  const [steps] = branches;
  const isClosed = !model.allowsDeadlock && idsWithRole(model, 'uncontrolled').length === 0;
  if (!isClosed || branches.length !== 1 || !steps.every(onlyCompares)) return undefined;
  return unlessUnsettled((): Trial | undefined => {
    const stepper = new DirectStepper(rival);
    const run: TraceStep[] = [];
    for (const [time, { call, inputs }] of movesOf(model, steps).entries()) {
      const state = call ? stepper.step(run[time - 1].state, call, inputs) : stepper.start(inputs);
      if (!state) return undefined;
      run.push({ call, state, rules: [] });
      if (!passes(model, steps[time], state)) return { verdict: 'fails', runs: [run] };
    }
    return { verdict: 'passes', runs: [run] };
  });
}

function onlyCompares(step: TestStep): boolean {
  return (
    conditionsOf(step).length === 0 && !step.readings.some(({ wanted, allowed }) => areFewer(wanted, allowed))
  );
}

function passes(model: Model, { readings }: TestStep, state: State): boolean {
  return readings.every(({ variable, allowed }) =>
    includes(withinTolerance(model, variable, allowed), state[variable]),
  );
}
