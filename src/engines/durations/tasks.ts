import type { TimedGame } from '../../encoding/durations/game.ts';
import { readsOutputs } from '../../encoding/durations/reading.ts';
import { sourceOf, type TimedModel } from '../../encoding/timeline.ts';
import { withRecord } from '../../model/bookkeeping.ts';
import {
  allOf,
  anyOf,
  arithmetic,
  compared,
  constant,
  equality,
  fails,
  implication,
  negation,
  NEVER,
  variable,
  variablesIn,
} from '../../model/expr.ts';
import type { Clause, Role, Rule } from '../../model/model.ts';
import { conjunction, idsWithRole } from '../../model/queries.ts';
import { BOOL } from '../../model/types.ts';
import type { GoalTask } from '../goals/task.ts';

/** The environment keeps to what is assumed of it. What is assumed of hidden variables must hold within chains too. */
export function underAssumption(task: GoalTask): GoalTask {
  const { assuming, span } = task.goal;
  const { variables } = sourceOf(task.model);
  const rolesIn = ({ expr }: Clause): Role[] => [...variablesIn([expr])].map((id) => variables[id].role);
  const respected = assuming.filter((clause) => {
    const roles = rolesIn(clause);
    return roles.includes('uncontrolled') && roles.every((role) => role === 'uncontrolled');
  });
  const inChains = assuming.filter(
    (clause) => rolesIn(clause).includes('hidden') && !rolesIn(clause).includes('output'),
  );
  let { model, target } = task;
  if (respected.length > 0) model = { ...model, constraints: [...model.constraints, ...respected] };
  if (inChains.length > 0) {
    const isBroken = variable(model.variables.length);
    model = withRecord(model, { name: 'broken(…)', type: BOOL, span }, () =>
      anyOf([isBroken, fails(conjunction(inChains))]),
    );
    target = [...target, { ...inChains[0], expr: negation(isBroken) }];
  }
  return { ...task, model, target };
}

/** The goal of having met the target in the chain that has just ended. */
export function inPassing(task: GoalTask): GoalTask {
  const { name, span } = task.goal;
  const { fire } = (task.model as TimedModel).timeline.happenings;
  const isMet = anyOf([
    variable(task.model.variables.length),
    { kind: 'holds', operand: conjunction(task.target) },
  ]);
  const model = withRecord(task.model, { name: 'met(…)', type: BOOL, span }, (action) =>
    action === fire ? isMet : NEVER,
  );
  return { ...task, model, target: [{ expr: isMet, text: name, span }] };
}

/** Outputs are read only where a chain has ended, so a goal that speaks of them must hold there. */
export function mayBeMetInPassing({ model, target }: GoalTask): boolean {
  return !readsOutputs(
    model,
    target.map(({ expr }) => expr),
  );
}

/** The task in the game of its model, where nothing counts before the start or within a chain. */
export function played(task: GoalTask, game: TimedGame): GoalTask {
  const { goal, target } = task;
  const { isMade } = game.start;
  const onceStarted = (clause: Clause): Clause => ({ ...clause, expr: implication(isMade, clause.expr) });
  const isRead = {
    expr: allOf([isMade, negation(game.timeline.isUrgent)]),
    text: 'it has settled',
    span: goal.span,
  };
  return {
    ...task,
    model: game,
    goal: { ...goal, assuming: goal.assuming.map(onceStarted) },
    target: [...target, isRead],
  };
}

/** The tester changes only one input at a time. */
export function oneByOne(task: GoalTask): GoalTask {
  const { rules, timeline } = task.model as TimedModel;
  const changes = idsWithRole(timeline.source, 'input').map((id, index) =>
    compared('!=', variable(id), { kind: 'argument', index }),
  );
  const expr = equality(
    changes.reduce((sum, each) => arithmetic('+', sum, each), constant(0)),
    constant(1),
  );
  const limited = (rule: Rule): Rule => ({
    ...rule,
    guards: [...rule.guards, { expr, text: 'one input changes', span: rule.span }],
  });
  return {
    ...task,
    model: {
      ...task.model,
      rules: rules.map((rule) => (rule.action === timeline.happenings.change ? limited(rule) : rule)),
    },
  };
}
