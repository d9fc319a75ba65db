import { anyOf, type Expr } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Model, Named } from '../../model/model.ts';
import type { GoalTask } from '../goals/task.ts';

/** Something that a suite should do once: any one of some steps, or being in a state. */
export interface Aim extends Named {
  steps: AimedStep[];
  state?: Expr;
  /** With durations: a condition that is to hold for so long. */
  lasting?: { condition: Expr; milliseconds: number };
  /** What it is about in a diagram. */
  subject?: Subject;
  /** Where several aims can share a model, and so a search. */
  task?: GoalTask;
}

export type Ways = Pick<Aim, 'steps' | 'state' | 'lasting'>;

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
  /** The positions of the rules by which an event is refused. */
  refusals?: ReadonlySet<number>;
}

/** The positions of the first so many rules, by operation or arrow. An arrow between nested states has several. */
export function arrowsOf({ rules }: Pick<Model, 'rules'>, count: number): number[][] {
  return groupBy([...rules.keys()].slice(0, count), (position) => rules[position].name);
}

/** An aim about a rule, which has its place and its requirements. */
export function aimAbout(model: Model, rule: number, name: string, ways: Partial<Ways>): Aim {
  const { requirements, span } = model.rules[rule];
  return { name, requirements, span, subject: { rule }, steps: [], ...ways };
}

/** Those of one name become one, which any of their ways meets. */
export function joinedByName(aims: readonly Aim[]): Aim[] {
  return groupBy(aims, ({ name }) => name).map((alike) => {
    const states = alike.flatMap(({ state }) => state ?? []);
    const { lasting } = alike[0];
    return {
      ...alike[0],
      lasting: lasting && { ...lasting, condition: anyOf(alike.map((each) => each.lasting!.condition)) },
      steps: alike.flatMap(({ steps }) => steps),
      state: states.length > 0 ? anyOf(states) : undefined,
    };
  });
}

export function eventsTriedBy({ model, refusals }: Coverage, { steps }: Aim): number[] {
  return steps.flatMap(({ rule }) => (refusals?.has(rule) ? model.rules[rule].action! : []));
}
