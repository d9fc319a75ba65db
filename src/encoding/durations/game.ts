import { withRecord } from '../../model/bookkeeping.ts';
import {
  allOf,
  ALWAYS,
  compared,
  constant,
  equality,
  type Expr,
  implication,
  negation,
  variable,
} from '../../model/expr.ts';
import type { Rule } from '../../model/model.ts';
import { idsWhere, idsWithRole } from '../../model/queries.ts';
import type { TimedModel } from '../timeline.ts';
import { areAsSet, settingsOf } from './lower.ts';

/** The phases of a run: before the start, in the first state, and after it. */
const [UNSTARTED, FIRST, LATER] = [0, 1, 2];

/** A model with durations as a tester plays it. The first inputs are the tester's choice, so they are a move too. */
export interface TimedGame extends TimedModel {
  start: { action: number; isMade: Expr };
}

export function gameOf(model: TimedModel): TimedGame {
  const { source, isUrgent } = model.timeline;
  const { span } = model.machines[0];
  const phase = model.variables.length;
  const type = { kind: 'range', min: UNSTARTED, max: LATER } as const;
  const phased = withRecord(model, { name: 'phase(…)', type, span }, () => constant(LATER));
  const isMade = { expr: compared('!=', variable(phase), constant(UNSTARTED)), text: 'it has started', span };
  const name = 'the start';
  const action = model.actions.length;
  const begins = [
    equality(variable(phase, true), constant(FIRST)),
    ...areAsSet(idsWithRole(source, 'input')),
  ];
  const start: Rule = {
    name,
    action,
    guards: [{ ...isMade, expr: negation(isMade.expr) }],
    effects: begins.map((expr) => ({ expr, text: name, span })),
    writes: idsWhere(phased, ({ stored }) => stored).map((id) => ({ variable: id, when: ALWAYS })),
    requirements: [],
    span,
  };
  const isFirst = equality(variable(phase), constant(FIRST));
  return {
    ...phased,
    // A test reads what is uncontrolled as it reads an output.
    variables: phased.variables.map((each, id) =>
      source.variables[id]?.role === 'uncontrolled' ? { ...each, role: 'output' } : each,
    ),
    actions: [
      ...phased.actions,
      { name, kind: 'operation', parameters: settingsOf(source), records: [], span },
    ],
    rules: [...model.rules.map((rule) => ({ ...rule, guards: [...rule.guards, isMade] })), start],
    constraints: [
      ...model.constraints,
      ...model.initial.map((clause) => ({ ...clause, expr: implication(isFirst, clause.expr) })),
    ],
    timeline: { ...model.timeline, isUrgent: allOf([isMade.expr, isUrgent]) },
    start: { action, isMade: isMade.expr },
  };
}
