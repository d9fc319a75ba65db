import { type Expr, NEVER, variable } from '../../model/expr.ts';
import { exprsIn, withExprs } from '../../model/formula.ts';
import type { Clause, Model, Rule } from '../../model/model.ts';
import { type Law, splitConstraints, withRateEquations } from './laws.ts';
import { clause } from './logic.ts';
import { withoutMonotoneEnums } from './monotone.ts';
import { Quantities, type Quantity } from './quantities.ts';
import { clausesOfLaws } from './relations.ts';
import { type Happenings, Steps } from './steps.ts';
import { switchesIn } from './switches.ts';
import { Translator } from './translator.ts';

/** How a finite model stands for one in real time. */
export interface Timeline {
  source: Model;
  quantities: Quantity[];
  /** The variables that only witness that a state is consistent. They tell no two states apart. */
  witnesses: number[];
  isPoint: number;
  isRested: number;
  happenings: Happenings;
  /** Whether a transition is about to fire. */
  isUrgent: Expr;
  /** With influences as equations. */
  laws: Law[];
  /** Evaluates a condition of a law in a state of the finite model. */
  translate: (condition: Expr) => Expr;
}

/** The user's variables, actions, rules and goals keep their positions in it. */
export interface TimedModel extends Model {
  timeline: Timeline;
}

export function isTimed(model: Model): model is TimedModel {
  return 'timeline' in model;
}

/**
 * The model as the engines take it: finite and clocked, with steps for the passing of time.
 * With `exactGoals`, every change in a goal's condition is a step; without, a goal holds wherever it may.
 */
export function lower(model: Model, exactGoals = true): Model {
  const plain = withoutMonotoneEnums(model);
  return model.timing === 'clocked' ? plain : lowerTime(plain, exactGoals);
}

function lowerTime(source: Model, exactGoals: boolean): TimedModel {
  const { laws: asserted, rest } = splitConstraints(source.constraints);
  const purposes = [
    ...source.goals.flatMap((goal) => [...goal.target, ...goal.assuming, ...goal.via]),
    ...source.keptTests.flatMap((test) => test.steps.flatMap((step) => [...step.given, ...step.expect])),
  ];
  const watched = [
    ...source.constraints,
    ...source.rules.flatMap((rule) => rule.guards),
    ...(exactGoals ? purposes : []),
    ...source.properties.flatMap(({ formula }) => exprsIn(formula).map((expr) => ({ expr }))),
  ];
  const quantities = new Quantities(
    source,
    asserted,
    watched.map(({ expr }) => expr),
  );
  const steps = new Steps(source, quantities);

  // A call must also wait for its moment, which `enabled(…)` does not ask about.
  const shadows = new Map<number, number>();
  const translator = new Translator(quantities, variable(steps.isPoint), (action) => {
    if (!shadows.has(action)) {
      shadows.set(action, steps.addAction(source.actions[action].name, source.actions[action].parameters));
    }
    return shadows.get(action)!;
  });
  const exactly = (clauses: Clause[]): Clause[] =>
    clauses.map((each) => ({ ...each, expr: translator.condition(each.expr) }));
  const possibly = (clauses: Clause[]): Clause[] =>
    clauses.map((each) => ({ ...each, expr: translator.possibility(each.expr) }));
  const asGoal = exactGoals ? exactly : possibly;

  const guarded = source.rules.map((rule) => ({ ...rule, guards: exactly(rule.guards) }));
  const conditions = exactly(rest);
  const goals = source.goals.map((goal) => ({
    ...goal,
    target: asGoal(goal.target),
    assuming: asGoal(goal.assuming),
    via: asGoal(goal.via),
  }));
  const keptTests = source.keptTests.map((test) => ({
    ...test,
    steps: test.steps.map((step) => ({ ...step, given: asGoal(step.given), expect: asGoal(step.expect) })),
  }));
  const properties = source.properties.map((property) => ({
    ...property,
    formula: withExprs(property.formula, translator.condition),
  }));
  const laws = withRateEquations(asserted);
  const clauses = clausesOfLaws(translator, laws);
  const rules = guarded.map((rule) => ({ ...rule, effects: possibly(rule.effects) }));
  const initial = possibly(source.initial);
  // Defining one difference may call for another.
  for (const definition of translator.definitions) {
    const { magnitudes, directions } = clausesOfLaws(translator, [definition]);
    clauses.magnitudes.push(...magnitudes);
    clauses.directions.push(...directions);
  }

  const switches = switchesIn(
    [...asserted, ...translator.definitions],
    rest,
    (id) => quantities.byId.get(id)!.isKept,
  ).map((each) => ({ ...each, condition: translator.condition(each.condition) }));
  const { happenings, isUrgent } = steps.build(rules, clauses.directions, switches);
  const neverTaken = (rule: Rule): Rule[] =>
    shadows.has(rule.action!)
      ? [
          {
            ...rule,
            action: shadows.get(rule.action!)!,
            effects: [clause(NEVER, 'it is never taken', rule.span)],
            writes: [],
          },
        ]
      : [];
  const { isPoint, isRested } = steps;
  const { all, witnesses, variables } = quantities;
  return {
    ...source,
    timing: 'clocked',
    variables,
    actions: steps.actions,
    rules: [...steps.rules, ...guarded.flatMap(neverTaken)],
    constraints: [...clauses.directions, ...clauses.magnitudes, ...conditions, ...steps.nature()],
    initial: [...initial, ...steps.initial],
    goals,
    keptTests,
    properties,
    tables: [],
    timeline: {
      source,
      quantities: all,
      witnesses,
      isPoint,
      isRested,
      happenings,
      isUrgent,
      laws: [...laws, ...translator.definitions],
      translate: translator.condition,
    },
  };
}

/** The model as the user wrote it. Its variables are the first of the given one's. */
export function sourceOf(model: Model): Model {
  return isTimed(model) ? model.timeline.source : model;
}
