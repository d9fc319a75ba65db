import type { MachineMove, Model, Variable } from './model.ts';

const ANYWHERE = 'anywhere';

/** Adds a machine with one state. Its transitions are taken beside whatever else a call does. */
export function withSideMachine(model: Model): { model: Model; transition: MachineMove } {
  const { span } = model.actions[0] ?? model.variables[0];
  const name = 'beside(…)';
  const type = { kind: 'enum', values: [ANYWHERE] } satisfies Variable['type'];
  return {
    model: {
      ...model,
      variables: [
        ...model.variables,
        { name, base: name, indices: [], type, span, role: 'bookkeeping', stored: true },
      ],
      machines: [...model.machines, { name, variable: model.variables.length, span }],
    },
    transition: { machine: model.machines.length, index: 0, source: ANYWHERE, target: ANYWHERE },
  };
}
