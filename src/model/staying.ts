import { allOf, type Expr, negation, share, variable } from './expr.ts';
import type { Action, Model, Rule } from './model.ts';
import { idsWhere, isDerived } from './queries.ts';

const STAY = 'stay';

/** By its form: no call is permitted everywhere. */
function mayEnd({ actions, rules }: Model): boolean {
  return actions.every(({ kind }) => kind !== 'tick') && rules.every(({ guards }) => guards.length > 0);
}

/** The first thing in the model that is about runs without end. A goal is, when its SMV form needs LTL. */
function firstAboutRuns({ properties, goals }: Model): Pick<Rule, 'span'> | undefined {
  return (
    properties.find(({ kind }) => kind === 'ltl' || kind === 'ctl') ??
    goals.find(({ via, assuming }) => via.length + assuming.length > 0)
  );
}

/** A record that lets a call give a variable any value that the constraints allow. */
function releaseOf(id: number): Action['records'][number] {
  return { variable: id, value: variable(id, true) };
}

export function isRelease({ variable: id, value }: Action['records'][number]): boolean {
  return value.kind === 'variable' && value.next && value.id === id;
}

/**
 * LTL and CTL speak of runs without end, so a run of a `.tell` model that ends stays in its last state for ever.
 * This adds the step that does so, after the model's own. It reaches no new state. SMV keeps its deadlocks.
 */
export function withStaying(model: Model): Model {
  const reason = firstAboutRuns(model);
  if (!reason || model.allowsDeadlock || model.timing !== 'clocked' || !mayEnd(model)) return model;
  const { span } = reason;
  const action = model.actions.length;
  const hasEnded = share(allOf(model.actions.map((_, i): Expr => negation({ kind: 'enabled', action: i }))));
  const guard = { expr: hasEnded, text: 'a run stays only where no call is permitted', span };
  // The constraints may leave a derived variable open, and it must not change while the run stays.
  const releases = idsWhere(model, isDerived).map(releaseOf);
  return {
    ...model,
    variables: model.variables.map((each) => (isDerived(each) ? { ...each, stored: true } : each)),
    actions: [
      ...model.actions.map((each) => ({ ...each, records: [...each.records, ...releases] })),
      { name: STAY, kind: 'operation', parameters: [], records: [], span },
    ],
    rules: [
      ...model.rules,
      { name: STAY, action, guards: [guard], effects: [], writes: [], requirements: [], span },
    ],
    stay: { action, hasEnded },
  };
}
