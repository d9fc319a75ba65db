import { allOf, ALWAYS, type Expr } from '../../model/expr.ts';
import type { Call, Model, Role } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { areFewer } from '../../model/types.ts';
import type { Covered, Reading } from '../answer.ts';
import { conditionsFor } from '../goals/cases.ts';
import type { Move } from '../goals/task.ts';

/** One statement of a test. Each step has four: its call, what is seen, its inputs, and what is seen then. */
export type Act =
  | { kind: 'start' }
  | { kind: 'call'; call: Call }
  | { kind: 'setting'; inputs: number[] }
  | { kind: 'observation'; seen: Expr };

export const ACTS_PER_STEP = 4;

export function actsOfStep({ call, inputs }: Move, before: Expr, after: Expr): Act[] {
  return [
    call ? { kind: 'call', call } : { kind: 'start' },
    { kind: 'observation', seen: before },
    { kind: 'setting', inputs },
    { kind: 'observation', seen: after },
  ];
}

export function actsOfMoves(moves: readonly Move[]): Act[] {
  return moves.flatMap((move) => actsOfStep(move, ALWAYS, ALWAYS));
}

/** Each branch as it is exported. What a possible test hopes to see is not assumed. */
export function actsOfTest(model: Model, { branches, certainty }: Covered): Act[][] {
  const inputIds = idsWithRole(model, 'input');
  function seenOf(readings: readonly Reading[], role: Role): Expr {
    const deciding = readings.filter(
      ({ variable, wanted, allowed }) =>
        certainty === 'adaptive' && model.variables[variable].role === role && areFewer(wanted, allowed),
    );
    return allOf(
      deciding.flatMap(({ variable, wanted }) => conditionsFor(model.variables[variable], variable, wanted)),
    );
  }
  return branches.map((steps) =>
    steps.flatMap(({ call, state, readings }) =>
      actsOfStep(
        { call, inputs: inputIds.map((id) => state[id]) },
        seenOf(readings, 'uncontrolled'),
        seenOf(readings, 'output'),
      ),
    ),
  );
}

/** For each act of each branch: what the branches that agree with it so far see there. */
export function casesAlong(branches: readonly Act[][]): Expr[][][] {
  interface Fork {
    cases: Expr[];
    onward: Map<string, Fork>;
  }
  const root: Fork = { cases: [], onward: new Map() };
  return branches.map((acts) => {
    let fork = root;
    return acts.map((act) => {
      const { cases, onward } = fork;
      const key = JSON.stringify(act);
      if (!onward.has(key)) {
        onward.set(key, { cases: [], onward: new Map() });
        if (act.kind === 'observation') cases.push(act.seen);
      }
      fork = onward.get(key)!;
      return cases;
    });
  });
}
