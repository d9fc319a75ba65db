import { Encoding } from '../../encoding/encoding.ts';
import { type Expr, fails } from '../../model/expr.ts';
import type { Formula } from '../../model/formula.ts';
import type { Clause, Model, Property } from '../../model/model.ts';
import { RunEvaluator } from '../checking/blame.ts';
import { blamedPartOf, type Evidence } from '../checking/evidence.ts';
import { exampleTask, type GoalTask, stepTask } from '../goals/task.ts';
import { Replayer, type TraceStep } from '../replay.ts';

// A run that breaks an invariant, as a goal.

/** A property that says of every state what needs no temporal operator. */
export interface Invariant {
  property: Property;
  formula: Formula & { expr: Expr };
}

/** A run that ends stays where it is, so `G p` and `AG p` are invariants too, unless fairness leaves runs out. */
export function invariantOf({ properties }: Model, property: Property): Invariant | undefined {
  const { kind, formula: whole } = property;
  const isAlways = ['G', 'AG'].includes(whole.op) && !properties.some((each) => each.kind === 'fair');
  const formula = kind === 'invariant' ? whole : isAlways ? whole.operands[0] : undefined;
  return formula?.expr && { property, formula: { ...formula, expr: formula.expr } };
}

function isBroken({ property: { name, span }, formula }: Invariant): Clause {
  return { expr: fails(formula.expr), text: `not ${name}`, span };
}

export function breachTask(model: Model, invariant: Invariant): GoalTask {
  return exampleTask(model, invariant.property, [isBroken(invariant)]);
}

/** It holds before a call of the action, and not after. */
export function breachByCallTask(model: Model, invariant: Invariant, action: number): GoalTask {
  const step = stepTask(model, action, invariant.formula.expr, invariant.property);
  return exampleTask(step.model, invariant.property, [...step.target, isBroken(invariant)]);
}

/** For a run that ends in the breach. */
export function evidenceOfBreach(model: Model, { formula }: Invariant, steps: TraceStep[]): Evidence {
  const { reference } = new Replayer(new Encoding(model, () => {}));
  const blame = new RunEvaluator(reference, { steps }, formula).blame(formula, false, steps.length - 1);
  return { steps, blame: blamedPartOf(model, blame) };
}
