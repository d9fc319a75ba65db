import { contestOf, yieldingTo } from '../../model/contests.ts';
import { constant } from '../../model/expr.ts';
import type { Behaviour, Clause, Rule } from '../../model/model.ts';
import { setting, together } from './bookkeeping.ts';
import { Context } from './context.ts';

/**
 * Adds to the rules of machines what depends on their other rules: which of those go first, and which clocks start
 * again. A fault changes both, so this comes after its replacements. A rule that comes out the same is the same object.
 */
export class Precedence {
  private readonly context: Context;
  private readonly known = new Map<Rule, { basis: unknown[]; settled: Rule }>();
  private readonly guards = new Map<Rule, Clause>();

  constructor(context: Context) {
    this.context = context;
  }

  settle(behaviour: Behaviour): Behaviour {
    const rivals = new Map<string, Rule[]>();
    const clocks = new Map<string, Set<number>>();
    for (const rule of behaviour.rules.filter(({ transition }) => transition)) {
      if (!rivals.has(contestOf(rule))) rivals.set(contestOf(rule), []);
      rivals.get(contestOf(rule))!.push(rule);
      const state = `${rule.transition!.machine} ${rule.transition!.arrow!.from}`;
      for (const { clock } of rule.deadlines ?? []) {
        clocks.set(state, (clocks.get(state) ?? new Set<number>()).add(clock));
      }
    }
    const contested = new Set([...rivals.values()].filter((each) => this.mayYield(each)));
    const rules = behaviour.rules.map((rule) => {
      if (!rule.transition) return rule;
      const { left } = this.context.passages.get(rule)!;
      const restarted = left.flatMap((state) => [
        ...(clocks.get(`${rule.transition!.machine} ${state}`) ?? []),
      ]);
      const own = rivals.get(contestOf(rule))!;
      return this.settled(rule, contested.has(own) ? this.superiorsOf(rule, own) : [], restarted);
    });
    return { ...behaviour, rules };
  }

  private mayYield(rivals: readonly Rule[]): boolean {
    const passages = rivals.map((rule) => this.context.passages.get(rule)!);
    return passages.some(({ isOrdered, depth }) => isOrdered || depth !== passages[0].depth);
  }

  /** An inner transition wins over an outer one, and in an ordered machine an earlier one over a later one. */
  private superiorsOf(rule: Rule, rivals: readonly Rule[]): Rule[] {
    const { passages } = this.context;
    const { depth, isOrdered } = passages.get(rule)!;
    return rivals.filter((other) => {
      const margin = passages.get(other)!.depth - depth;
      const isEarlier = other.transition!.index < rule.transition!.index;
      return (
        other.transition!.index !== rule.transition!.index &&
        (margin > 0 || (margin === 0 && isOrdered && isEarlier))
      );
    });
  }

  private guardAgainst(superior: Rule): Clause {
    if (!this.guards.has(superior)) this.guards.set(superior, yieldingTo(this.context, superior));
    return this.guards.get(superior)!;
  }

  private settled(rule: Rule, superiors: readonly Rule[], restarted: readonly number[]): Rule {
    const basis = [...superiors, ...restarted];
    if (basis.length === 0) return rule;
    const known = this.known.get(rule);
    if (known?.basis.length === basis.length && known.basis.every((each, i) => each === basis[i])) {
      return known.settled;
    }
    this.context.spend(rule.span, basis.length);
    const restart = { text: 'its clocks start again', span: rule.span };
    const settled = {
      ...rule,
      guards: [...rule.guards, ...superiors.map((superior) => this.guardAgainst(superior))],
      ...together([rule, ...restarted.map((clock) => setting(clock, constant(0), restart))]),
    };
    if (!known) this.known.set(rule, { basis, settled });
    return settled;
  }
}
