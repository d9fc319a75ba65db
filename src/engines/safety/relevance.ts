import { mentionedIn } from '../../model/causality.ts';
import { type Expr, nodesOf } from '../../model/expr.ts';
import type { Clause, Goal, Model, Rule } from '../../model/model.ts';
import { ownerOf, type Safeguard } from './safeguards.ts';

/** The machines, operations and constraints that can have a say in whether a hazard comes about. */
export class Relevance {
  private readonly model: Model;
  private readonly variables = new Set<number>();
  private readonly actions = new Set<number | null>();
  private readonly rules = new Set<Rule>();
  private readonly constraints = new Set<Clause>();
  private readonly owners: Set<string>;

  constructor(model: Model, { target, assuming, via }: Goal) {
    this.model = model;
    this.add([...target, ...assuming, ...via]);
    // Any call at all can make a later state out of the same one.
    if (via.length > 0) this.addEveryCall();
    const ties = [...model.constraints, ...model.initial].map((clause) => ({
      clause,
      ids: mentionedIn(clause.expr),
    }));
    for (let known = -1; known < this.size;) {
      known = this.size;
      model.rules.forEach((rule) => this.consider(rule));
      for (const { clause, ids } of ties) {
        if (this.constraints.has(clause) || !ids.some((id) => this.variables.has(id))) continue;
        this.constraints.add(clause);
        this.add([clause]);
      }
      const records = model.actions.flatMap((action) => action.records);
      const read = records.filter(({ variable }) => this.variables.has(variable));
      if (read.length > 0) this.addEveryCall();
      this.add(read.map(({ value }) => ({ expr: value })));
    }
    this.owners = new Set([...this.rules].map(ownerOf));
  }

  includes({ rule, constraint }: Safeguard): boolean {
    return rule ? this.owners.has(ownerOf(rule)) : this.constraints.has(this.model.constraints[constraint!]);
  }

  /** Without the machines and operations that have no say. */
  sliced(model: Model): Model {
    const idle = new Set(this.model.rules.map(ownerOf).filter((owner) => !this.owners.has(owner)));
    return { ...model, rules: model.rules.filter((rule) => !idle.has(ownerOf(rule))) };
  }

  private get size(): number {
    return this.variables.size + this.actions.size + this.rules.size;
  }

  private addEveryCall(): void {
    this.model.actions.forEach((_, action) => this.actions.add(action));
  }

  private consider(rule: Rule): void {
    const { action, guards, effects, writes } = rule;
    if (this.rules.has(rule)) return;
    if (!this.actions.has(action) && !writes.some(({ variable }) => this.variables.has(variable))) return;
    this.rules.add(rule);
    this.add([...guards, ...effects, ...writes.map(({ when }) => ({ expr: when }))]);
  }

  private add(clauses: readonly { expr: Expr }[]): void {
    for (const { expr } of clauses) {
      mentionedIn(expr).forEach((id) => this.variables.add(id));
      for (const node of nodesOf([expr])) if (node.kind === 'enabled') this.actions.add(node.action);
    }
  }
}
