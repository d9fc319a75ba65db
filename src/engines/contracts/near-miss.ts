import type { Clause, Model, Rule } from '../../model/model.ts';
import type { Monitor } from '../answer.ts';
import { Solver } from '../goals/solve.ts';
import { exampleTask, type GoalTask } from '../goals/task.ts';
import type { TraceStep } from '../replay.ts';

export function enablingTask(model: Model, rule: Rule): GoalTask {
  const target = {
    expr: { kind: 'enabled', action: rule.action! },
    text: `enabled(${rule.name})`,
    span: rule.span,
  } as const;
  return { ...exampleTask(model, rule, [target]), rule };
}

/**
 * For an operation that is never enabled: a run to where it would be, but for one clause of its pre-condition, or else
 * but for all. A shortest such run ends before the weakened operation could be called, so it is a run of the model itself.
 */
export function nearMiss(
  model: Model,
  rule: Rule,
  monitor: Monitor,
): { steps: TraceStep[]; unmet: Clause[] } | undefined {
  const candidates = [...rule.guards.toReversed().map((guard) => [guard]), rule.guards];
  for (const unmet of candidates) {
    const weakened = { ...rule, guards: rule.guards.filter((guard) => !unmet.includes(guard)) };
    const rules = model.rules.map((each) => (each === rule ? weakened : each));
    const solver = new Solver(undefined, [enablingTask({ ...model, rules }, weakened)], monitor);
    solver.run(solver.quickRounds);
    const [steps] = solver.solutions[0].traces;
    if (steps) return { steps, unmet };
  }
  return undefined;
}
