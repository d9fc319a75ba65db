import { withConditions } from '../../model/deadlines.ts';
import { variable } from '../../model/expr.ts';
import { exprsIn, withExprs } from '../../model/formula.ts';
import type { Clause, Model } from '../../model/model.ts';
import { Shadows } from '../shadows.ts';
import type { TimedModel } from '../timeline.ts';
import { splitConstraints, withRateEquations } from './laws.ts';
import { Quantities } from './quantities.ts';
import { clausesOfLaws } from './relations.ts';
import { Steps } from './steps.ts';
import { switchesIn } from './switches.ts';
import { Translator } from './translator.ts';

/** With `exactGoals`, every change in a goal's condition is a step; without, a goal holds wherever it may. */
export function lowerQuantities(source: Model, exactGoals: boolean): TimedModel {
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

  const shadows = new Shadows((action) =>
    steps.addAction(source.actions[action].name, source.actions[action].parameters),
  );
  const translator = new Translator(quantities, variable(steps.isPoint), shadows.of);
  const exactly = (clauses: Clause[]): Clause[] =>
    clauses.map((each) => ({ ...each, expr: translator.condition(each.expr) }));
  const possibly = (clauses: Clause[]): Clause[] =>
    clauses.map((each) => ({ ...each, expr: translator.possibility(each.expr) }));
  const asGoal = exactGoals ? exactly : possibly;

  const guarded = source.rules.map((rule) => withConditions(rule, translator.condition));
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
  const { happenings, isUrgent, isWaiting } = steps.build(rules, clauses.directions, switches);
  const { isPoint, isRested } = steps;
  const { all, witnesses, variables } = quantities;
  return {
    ...source,
    timing: 'clocked',
    variables,
    actions: steps.actions,
    rules: [...steps.rules, ...shadows.rulesFor(guarded)],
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
      isWaiting,
      laws: [...laws, ...translator.definitions],
      translate: translator.condition,
    },
  };
}
