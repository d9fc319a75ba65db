import { anyOf, constant, equality, variable } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import type { Aim } from './aim.ts';

/** One aim for each state of each machine, groups included. */
export function stateAims({ machines }: Model): Aim[] {
  return machines.flatMap(({ name: machineName, variable: id, states = [] }, machine) =>
    states.map(({ name, requirements, span, codes }) => ({
      name: `${machineName} in ${name}`,
      requirements,
      span,
      subject: { machine, state: name },
      steps: [],
      state: anyOf(codes.map((code) => equality(variable(id), constant(code)))),
    })),
  );
}
