import { conjunctsIn, type Expr, nodesOf, primedIn, variablesIn } from './expr.ts';
import type { Model, Rule } from './model.ts';
import { isDerived } from './queries.ts';

/** By the form of a model: the variables that may have a say in another's value. In doubt, one has. */
export class Influence {
  private readonly model: Model;
  private readonly sources: Set<number>[];
  /** A constraint that defines nothing limits what may happen at all. */
  private readonly limiting = new Set<number>();

  constructor(model: Model) {
    this.model = model;
    this.sources = model.variables.map(() => new Set());
    for (const constraint of model.constraints.flatMap(({ expr }) => conjunctsIn(expr))) {
      const read = [...this.readBy([constraint])];
      const defined = read.filter((id) => isDerived(model.variables[id]));
      if (defined.length === 0) read.forEach((id) => this.limiting.add(id));
      this.link(defined, read);
    }
    for (const rule of model.rules) {
      const effects = rule.effects.map(({ expr }) => expr);
      const machine = rule.transition ? [model.machines[rule.transition.machine].variable] : [];
      const read = this.readBy([...conditionsOf(rule), ...effects, ...rule.writes.map(({ when }) => when)]);
      const written = [...rule.writes.map(({ variable }) => variable), ...effects.flatMap(primedIn)];
      this.link([...machine, ...written], [...machine, ...read]);
    }
    for (const { variable, value } of model.actions.flatMap(({ records }) => records)) {
      this.link([variable], [...this.readBy([value])]);
    }
  }

  /** With those variables themselves. */
  on(ids: Iterable<number>): Set<number> {
    const found = new Set([...this.limiting, ...ids]);
    for (const id of found) this.sources[id].forEach((source) => found.add(source));
    return found;
  }

  /** On whether a call is permitted, and on what it returns. */
  onCall(action: number): Set<number> {
    const { variables } = this.model;
    const results = [...variables.keys()].filter((id) => variables[id].result?.action === action);
    return this.on([...this.readBy([{ kind: 'enabled', action }]), ...results]);
  }

  private link(targets: readonly number[], sources: readonly number[]): void {
    for (const target of targets) sources.forEach((source) => this.sources[target].add(source));
  }

  private readBy(exprs: readonly Expr[]): Set<number> {
    const roots = new Set(exprs);
    for (const root of roots) {
      const asked = nodesOf([root]).flatMap((node) => (node.kind === 'enabled' ? node.action : []));
      const rules = asked.flatMap((action) => this.model.rules.filter((rule) => rule.action === action));
      rules.flatMap(conditionsOf).forEach((condition) => roots.add(condition));
    }
    return variablesIn([...roots]);
  }
}

function conditionsOf({ guards, refusals = [], deadlines = [] }: Rule): Expr[] {
  return [...[...guards, ...refusals].map(({ expr }) => expr), ...deadlines.map(({ running }) => running)];
}
