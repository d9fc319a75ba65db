import { asAssignment, conjunctsIn, type Expr, primedIn, variablesIn } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';

/** Which variables can make a difference to which. */
export class Cone {
  private readonly sources: Set<number>[];
  /** What decides which steps there are. */
  private readonly deciding: Set<number>;

  constructor(model: Model) {
    this.sources = model.variables.map(() => new Set());
    const conditions = [...model.constraints, ...model.rules.flatMap((rule) => rule.guards)].map(
      ({ expr }) => expr,
    );
    for (const effect of model.rules.flatMap((rule) =>
      rule.effects.flatMap(({ expr }) => conjunctsIn(expr)),
    )) {
      if (asAssignment(effect)) this.link(primedIn(effect), effect);
      else conditions.push(effect);
    }
    for (const { variable, value } of model.actions.flatMap((action) => action.records)) {
      this.link([variable], value);
    }
    this.deciding = variablesIn(conditions);
  }

  /** The variables on which it depends whether, and how soon, the given ones get some values. */
  around(ids: Iterable<number>): Set<number> {
    const found = new Set([...this.deciding, ...ids]);
    for (const id of found) this.sources[id].forEach((source) => found.add(source));
    return found;
  }

  private link(targets: readonly number[], expr: Expr): void {
    const read = variablesIn([expr]);
    for (const target of targets) read.forEach((source) => this.sources[target].add(source));
  }
}
