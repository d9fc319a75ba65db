import type { Unrolling } from '../../encoding/unrolling.ts';
import type { Model, State, Step } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import type { Move } from '../goals/task.ts';
import { among } from './oracle-expr.ts';

/** One value that is read in one step. */
export interface Pin {
  time: number;
  variable: number;
  code: number;
}

export function movesOf(model: Model, steps: readonly Step[]): Move[] {
  const inputIds = idsWithRole(model, 'input');
  return steps.map(({ call, state }) => ({ call, inputs: inputIds.map((id) => state[id]) }));
}

/** All that a tester reads of a run, in the order of reading. */
export function pinsOf(model: Model, run: readonly State[]): Pin[] {
  const ids = [...idsWithRole(model, 'uncontrolled'), ...idsWithRole(model, 'output')];
  return run.flatMap((state, time) => ids.map((variable) => ({ time, variable, code: state[variable] })));
}

export function factsOfMove(solver: Unrolling, { call, inputs }: Move, time: number): Lit[] {
  const arrival = call
    ? [...solver.calling(time - 1, call), solver.stepsFrom(time - 1), solver.isStateAt(time)]
    : solver.start();
  return [...arrival, ...solver.having(time, solver.encoding.fieldsOf('input'), inputs)];
}

export function factsOfPins(solver: Unrolling, pins: readonly Pin[]): Lit[] {
  return pins.map(({ time, variable, code }) =>
    solver.at(time, solver.encoding.holds(among(variable, [code]))),
  );
}

/** The fewest of the pins that no run along the moves shows together. Undefined if one shows them all. */
export function conflictAlong(
  solver: Unrolling,
  moves: readonly Move[],
  pins: readonly Pin[],
): Pin[] | undefined {
  const facts = moves.flatMap((move, time) => factsOfMove(solver, move, time));
  return solver.conflictAmong(facts, pins, (pin) => factsOfPins(solver, [pin])[0]);
}
