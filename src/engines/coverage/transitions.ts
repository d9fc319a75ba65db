import { sourceOf } from '../../encoding/timeline.ts';
import { withBookkeeping } from '../../model/bookkeeping.ts';
import { ALWAYS, constant, equality, type Expr, variable } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Goal, Model } from '../../model/model.ts';
import { type Aim, aimAbout, arrowsOf, type Coverage } from './aim.ts';

interface Arrow {
  /** Positions among the model's rules. */
  rules: number[];
  /** No other of its machine, or no other operation, has been taken since. */
  isLatest: Expr;
}

/** One aim for each transition and operation. A shortest test ends with the step that takes it. */
export function transitionAims(model: Model): Aim[] {
  const remembering = withLatestArrows(model);
  return remembering.arrows.map(({ rules, isLatest }) => {
    const rule = remembering.model.rules[rules[0]];
    const { name, requirements, span } = rule;
    const target = [{ expr: isLatest, text: name, span }];
    const goal: Goal = { kind: 'goal', name, requirements, span, target, assuming: [], via: [] };
    return {
      ...aimAbout(model, rules[0], name, { steps: rules.map((position) => ({ rule: position })) }),
      task: { model: remembering.model, goal, target, rule },
    };
  });
}

/** One aim for each transition into a state with each out of it, and for each operation after each. */
export function pairCoverage(original: Model): Coverage {
  const { model, arrows } = withLatestArrows(original);
  const placeOf = (rule: number, end: 'source' | 'target'): string => {
    const { transition } = model.rules[rule];
    return transition ? `${transition.machine} ${transition[end]}` : '';
  };
  const leaving = new Map(
    groupBy(
      arrows.flatMap(({ rules }) => rules),
      (rule) => placeOf(rule, 'source'),
    ).map((rules) => [placeOf(rules[0], 'source'), rules]),
  );
  const aims = arrows.flatMap(({ rules, isLatest }) => {
    const first = model.rules[rules[0]];
    const followers = new Set(rules.flatMap((rule) => leaving.get(placeOf(rule, 'target')) ?? []));
    return groupBy([...followers], (rule) => model.rules[rule].name).map((second) =>
      aimAbout(model, second[0], `${first.name}, then ${model.rules[second[0]].name}`, {
        steps: second.map((rule) => ({ rule, condition: isLatest })),
      }),
    );
  });
  return { model, aims };
}

/** A bookkeeping variable for each machine, and one for the operations, holds the arrow that was taken last. */
function withLatestArrows(original: Model): { model: Model; arrows: Arrow[] } {
  const arrows = arrowsOf(original, sourceOf(original).rules.length).map((rules): Arrow => ({
    rules,
    isLatest: ALWAYS,
  }));
  let model = original;
  const rules = [...original.rules];
  for (const members of groupBy(arrows, (arrow) => rules[arrow.rules[0]].transition?.machine)) {
    const id = model.variables.length;
    const firstRules = members.map((arrow) => rules[arrow.rules[0]]);
    const values = ['none', ...firstRules.map(({ name }) => name)];
    model = withBookkeeping(model, {
      name: 'taken(…)',
      type: { kind: 'enum', values },
      span: firstRules[0].span,
    });
    members.forEach((arrow, i) => {
      arrow.isLatest = equality(variable(id), constant(i + 1));
      for (const position of arrow.rules) {
        const rule = rules[position];
        const expr = equality(variable(id, true), constant(i + 1));
        rules[position] = {
          ...rule,
          effects: [...rule.effects, { expr, text: rule.name, span: rule.span }],
          writes: [...rule.writes, { variable: id, when: ALWAYS }],
        };
      }
    });
  }
  return { model: { ...model, rules }, arrows };
}
