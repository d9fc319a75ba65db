import { withRecord } from '../../model/bookkeeping.ts';
import { variable } from '../../model/expr.ts';
import type { Model, Rule } from '../../model/model.ts';
import { idsWhere } from '../../model/queries.ts';
import { MOST_ARGUMENTS_SPELT, renumbered, spellingEnabled } from '../../model/renumber.ts';
import { withSideMachine } from '../../model/side-machine.ts';
import { quoted, withCommas } from '../../model/wording.ts';
import { LimitReached } from '../../solvers/limit.ts';

// A rival has the model's calls, and its inputs, uncontrolled variables and outputs at the same positions with the same
// codes. An output's type may have more values.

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

/** With a variable that recalls each one that a test can read. */
export function remembering(rival: Model): Model {
  return idsWhere(rival, ({ role }) => role === 'output' || role === 'uncontrolled').reduce((model, id) => {
    const { name, type, span } = model.variables[id];
    return withRecord(model, { name: `last(${name})`, type, span, recalls: variable(id) }, () =>
      variable(id),
    );
  }, rival);
}

export function idRecalling({ variables }: Model, id: number): number {
  return variables.findLastIndex(({ recalls }) => recalls?.kind === 'variable' && recalls.id === id);
}
