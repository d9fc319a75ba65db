import { withBookkeeping } from '../../model/bookkeeping.ts';
import { ALWAYS, anyOf, equality, type Expr, variable } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Model, Named, Rule } from '../../model/model.ts';
import { BOOL } from '../../model/types.ts';
import type { GoalTask } from '../goals/task.ts';

/** Something that a suite should do once: any one of some steps, or being in a state. */
export interface Aim extends Named {
  steps: AimedStep[];
  state?: Expr;
  /** What it is about in a diagram. */
  subject?: Subject;
  /** Where several aims can share a model, and so a search. */
  task?: GoalTask;
}

export interface AimedStep {
  /** A position among the model's rules. */
  rule: number;
  /** It may speak of the arguments and the outcome. */
  condition?: Expr;
}

export type Subject = { rule: number } | { machine: number; state: string };

export interface Coverage {
  /** Lowered, and perhaps with bookkeeping that the aims read. */
  model: Model;
  aims: Aim[];
  /** Some aims lie a millisecond before a deadline. */
  stopsShort?: boolean;
}

/** The positions of the first so many rules, by operation or arrow. An arrow between nested states has several. */
export function arrowsOf({ rules }: Pick<Model, 'rules'>, count: number): number[][] {
  return groupBy([...rules.keys()].slice(0, count), (position) => rules[position].name);
}

/** An aim about a rule, which has its place and its requirements. */
export function aimAbout(
  model: Model,
  rule: number,
  name: string,
  ways: Partial<Pick<Aim, 'steps' | 'state'>>,
): Aim {
  const { requirements, span } = model.rules[rule];
  return { name, requirements, span, subject: { rule }, steps: [], ...ways };
}

/** Those of one name become one, which any of their ways meets. */
export function joinedByName(aims: readonly Aim[]): Aim[] {
  return groupBy(aims, ({ name }) => name).map((alike) => {
    const states = alike.flatMap(({ state }) => state ?? []);
    return {
      ...alike[0],
      steps: alike.flatMap(({ steps }) => steps),
      state: states.length > 0 ? anyOf(states) : undefined,
    };
  });
}

/** The aim for the engines that search sets of states. A flag remembers that one of its steps was taken. */
export function taskFor(model: Model, aim: Aim): GoalTask {
  if (aim.task) return aim.task;
  const { name, requirements, span, steps, state } = aim;
  const id = model.variables.length;
  const flagging = (rule: Rule, position: number): Rule => {
    const own = steps.filter((step) => step.rule === position);
    if (own.length === 0) return rule;
    const isMet = anyOf([
      variable(id),
      ...own.map(({ condition = ALWAYS }): Expr => ({ kind: 'holds', operand: condition })),
    ]);
    return {
      ...rule,
      effects: [...rule.effects, { expr: equality(variable(id, true), isMet), text: name, span }],
      writes: [...rule.writes, { variable: id, when: ALWAYS }],
    };
  };
  const flagged = {
    ...withBookkeeping(model, { name: 'met(…)', type: BOOL, span }),
    rules: model.rules.map(flagging),
  };
  const ways = [...(steps.length > 0 ? [variable(id)] : []), ...(state ? [state] : [])];
  const target = [{ expr: anyOf(ways), text: name, span }];
  return {
    model: steps.length > 0 ? flagged : model,
    goal: { kind: 'goal', name, requirements, span, target, assuming: [], via: [] },
    target,
  };
}
