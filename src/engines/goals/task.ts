import { lower } from '../../encoding/lower.ts';
import { sourceOf } from '../../encoding/timeline.ts';
import { withRecord } from '../../model/bookkeeping.ts';
import {
  allOf,
  ALWAYS,
  anyOf,
  arithmetic,
  constant,
  equality,
  type Expr,
  NEVER,
  variable,
} from '../../model/expr.ts';
import { injectedBy, withInjections } from '../../model/injection.ts';
import type { Call, Clause, Goal, KeptTest, Model, Named, Rule } from '../../model/model.ts';
import { BOOL, plainestCode } from '../../model/types.ts';

/** A question for the engines. Its model may have bookkeeping variables after those of the user's. */
export type Task = GoalTask | KeptTask;

export interface GoalTask {
  model: Model;
  /** As the user wrote it. */
  goal: Goal;
  /** The goal's target and its `via`, as conditions on the last state alone. */
  target: Clause[];
  /** The transition whose taking is the goal. */
  rule?: Rule;
  /** It asks for an example, and no better kind of test is looked for. */
  wantsAnyRun?: boolean;
  /** In real time: how many different tests are wanted, and the seed from which to draw them. */
  variety?: { count?: number; seed?: number };
}

export interface KeptTask {
  model: Model;
  kept: KeptTest;
}

/** What the tester does to get to one state. */
export interface Move {
  call?: Call;
  inputs: number[];
}

/** A move, with the conditions on the state that it leads to. */
export interface Stage extends Move {
  /** The environment is taken to respect these where it can. */
  assumed: readonly Clause[];
  required: readonly Clause[];
}

export const NO_CLAUSES: readonly Clause[] = [];

/** Asks for any shortest run to the target. */
export function exampleTask(
  model: Model,
  { name, span }: Pick<Named, 'name' | 'span'>,
  target: Clause[],
): GoalTask {
  const goal: Goal = { kind: 'goal', name, span, requirements: [], target, assuming: [], via: [] };
  return { model, goal, target, wantsAnyRun: true };
}

/** The goal of making a call in which the condition holds. That may speak of its arguments and its outcome. */
export function stepTask(model: Model, action: number, condition: Expr, named: Named): GoalTask {
  const { name, span } = named;
  const target = [{ expr: variable(model.variables.length), text: name, span }];
  const flag = { name: `called(${name})`, type: BOOL, span };
  return {
    model: withRecord(model, flag, (each) =>
      each === action ? { kind: 'holds', operand: condition } : NEVER,
    ),
    goal: { ...named, kind: 'goal', target, assuming: [], via: [] },
    target,
  };
}

/** `model` is lowered, and the goal is one of its own. */
export function goalTask(model: Model, goal: Goal): GoalTask {
  if (!goal.injecting) return passingThrough(model, goal);
  const injected = lower(withInjections(sourceOf(model), goal.injecting));
  return passingThrough(injected, injected.goals[model.goals.indexOf(goal)]);
}

/** The same for a kept test, which injects the faults that it calls. */
export function keptTask(model: Model, kept: KeptTest): KeptTask {
  const source = sourceOf(model);
  const faults = injectedBy(
    source,
    kept.steps.flatMap(({ call }) => (call ? source.actions[call.action].name : [])),
  );
  if (faults.length === 0) return { model, kept };
  const injected = lower(withInjections(source, faults));
  return { model: injected, kept: injected.keptTests[model.keptTests.indexOf(kept)] };
}

/** `via` becomes a counter of the points passed in earlier states, so that no engine needs to know of it. */
function passingThrough(model: Model, goal: Goal): GoalTask {
  const { via, span } = goal;
  if (via.length === 0) return { model, goal, target: goal.target };
  const passed = variable(model.variables.length);
  const points = via.map(({ expr }): Expr => ({ kind: 'holds', operand: expr }));
  const passesOne: Expr = { kind: 'select', index: passed, options: [...points, NEVER] };
  const counter = { name: 'via(…)', type: { kind: 'range', min: 0, max: via.length }, span } as const;
  const hasPassed = (count: number, andNow: Expr): Expr => allOf([equality(passed, constant(count)), andNow]);
  const expr = anyOf([hasPassed(via.length, ALWAYS), hasPassed(via.length - 1, points.at(-1)!)]);
  const text = `via ${via.map((point) => point.text).join(', ')}`;
  return {
    model: withRecord(model, counter, () => arithmetic('+', passed, passesOne)),
    goal,
    target: [...goal.target, { expr, text, span: via[0].span }],
  };
}

export function stagesToGoal<M extends Move>({ goal, target }: GoalTask, moves: readonly M[]): (M & Stage)[] {
  const atEnd = [...goal.assuming, ...target];
  return moves.map((move, i) => ({
    ...move,
    assumed: goal.assuming,
    required: i === moves.length - 1 ? atEnd : goal.assuming,
  }));
}

export function stagesOfKept({ model, kept }: KeptTask): Stage[] {
  const inputs = new Map<number, number>();
  model.variables.forEach((each, id) => {
    if (each.role === 'input') inputs.set(id, each.default ?? plainestCode(each.type));
  });
  return kept.steps.map(({ call, given, set, expect }) => {
    for (const setting of set) inputs.set(setting.variable, setting.code);
    return { call, inputs: [...inputs.values()], assumed: given, required: [...given, ...expect] };
  });
}
