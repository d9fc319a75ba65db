import type { Model, Rule, Variable } from '../../model/model.ts';
import { MOST_ARGUMENTS_SPELT, renumbered, spellingEnabled } from '../../model/renumber.ts';
import { quoted, withCommas } from '../../model/wording.ts';
import { LimitReached } from '../../solvers/limit.ts';

// A rival has the model's calls, and its inputs, uncontrolled variables and outputs at the same positions with the same
// codes. An output's type may have more values.

const ANYWHERE = 'anywhere';

/** Its `enabled(…)` keeps its meaning where other rules are put beside its own. */
export function selfContained(rival: Model): Model {
  const spell = spellingEnabled(rival, (name) => {
    const limit = withCommas(MOST_ARGUMENTS_SPELT);
    throw new LimitReached('memory', `${quoted(`enabled(${name})`)} is over more than ${limit} arguments.`);
  });
  const same = (index: number): number => index;
  const actions = rival.actions.map((action) => ({
    ...action,
    records: action.records.map((record) => ({ ...record, value: spell(record.value) })),
  }));
  return { ...rival, ...renumbered(rival, { variable: same, machine: same, expr: spell }), actions };
}

/** Adds a machine with one state. Its transitions are taken beside whatever else a call does. */
export function withSideMachine(model: Model): { model: Model; transition: NonNullable<Rule['transition']> } {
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

/** As a system under test: it takes every call, and one that it does not enable changes nothing. */
export function underTest(rival: Model): Model {
  const { model, transition } = withSideMachine(selfContained(rival));
  const idling = model.actions.map(({ name, span }, action): Rule => ({
    name,
    action,
    transition,
    guards: [],
    effects: [],
    writes: [],
    requirements: [],
    span,
  }));
  return { ...model, rules: [...model.rules, ...idling] };
}
