import { anyOf, constant, type Expr, rewriter } from './expr.ts';
import type { Behaviour, Clause, Model } from './model.ts';
import { conjunction } from './queries.ts';
import { everyValuation } from './reference.ts';
import { sizeOf } from './types.ts';

/** How the parts of one model are called in another. */
export interface Renumbering {
  variable: (id: number) => number;
  machine: (index: number) => number;
  /** For an expression of an action, or of a state. */
  expr: (expr: Expr, action: number | null) => Expr;
}

export function renumbered({ initial, constraints, rules }: Behaviour, to: Renumbering): Behaviour {
  const clauses = (list: Clause[], action: number | null = null): Clause[] =>
    list.map((clause) => ({ ...clause, expr: to.expr(clause.expr, action) }));
  return {
    initial: clauses(initial),
    constraints: clauses(constraints),
    rules: rules.map((rule) => ({
      ...rule,
      transition: rule.transition && { ...rule.transition, machine: to.machine(rule.transition.machine) },
      deadlines: rule.deadlines?.map((deadline) => ({
        ...deadline,
        clock: to.variable(deadline.clock),
        running: to.expr(deadline.running, null),
        unbroken: deadline.unbroken === undefined ? undefined : to.variable(deadline.unbroken),
      })),
      refusals: rule.refusals && clauses(rule.refusals, rule.action),
      guards: clauses(rule.guards, rule.action),
      effects: clauses(rule.effects, rule.action),
      writes: rule.writes.map(({ variable, when }) => ({
        variable: to.variable(variable),
        when: to.expr(when, rule.action),
      })),
    })),
  };
}

/** Where the model permits a call, over a state and the arguments. */
export function permission({ actions, rules }: Model, action: number): Expr {
  if (actions[action].kind === 'tick') return constant(1);
  const own = rules.filter((rule) => rule.action === action);
  return anyOf(own.map(({ guards }) => ({ kind: 'holds', operand: conjunction(guards) })));
}

export const MOST_ARGUMENTS_SPELT = 1024;

/** Makes a function that spells `enabled(…)` out. `refuse` is for a call with too many arguments. */
export function spellingEnabled(model: Model, refuse: (name: string) => never): (expr: Expr) => Expr {
  const spell: (expr: Expr) => Expr = rewriter((node) => {
    if (node.kind !== 'enabled') return undefined;
    const { name, parameters } = model.actions[node.action];
    if (parameters.reduce((count, { type }) => count * sizeOf(type), 1) > MOST_ARGUMENTS_SPELT) refuse(name);
    const condition = spell(permission(model, node.action));
    const given = (args: number[]): Expr =>
      rewriter((each) => (each.kind === 'argument' ? constant(args[each.index]) : undefined))(condition);
    return anyOf([...everyValuation(parameters)].map(given));
  });
  return spell;
}
