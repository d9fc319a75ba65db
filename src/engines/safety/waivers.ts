import { anyOf, type Expr, implication, rewriter } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Clause, Rule } from '../../model/model.ts';
import { isSameArrow, isSamePlace, ownerOf, type Safeguard } from './safeguards.ts';

/** A safeguard, and the condition under which the system lacks it. */
export interface Lack {
  safeguard: Safeguard;
  when: Expr;
}

/** It has the form of a `when` block, which the laws of quantities need. */
export function waived(clause: Clause, when: Expr): Clause {
  return { ...clause, expr: implication({ kind: 'not', operand: when }, clause.expr) };
}

/** The rules with guards, pre-conditions and deadlines waived, also where the checker has made copies of them. */
export function withConditionsWaived(rules: Rule[], lacks: readonly Lack[]): Rule[] {
  const conditions = lacks.filter(({ safeguard }) =>
    ['guard', 'precondition', 'deadline'].includes(safeguard.kind),
  );
  const placeOf = ({ safeguard: { rule } }: Lack): string => `${ownerOf(rule!)} ${rule!.span.start}`;
  return groupBy(conditions, placeOf).reduce(waivedInArrow, rules);
}

/** Copies are known by identity, which a rewriter loses, so all that one arrow lacks goes at once. */
function waivedInArrow(rules: Rule[], lacks: readonly Lack[]): Rule[] {
  const own = lacks[0].safeguard.rule!;
  const whenLacking = ({ span }: Clause): Expr | undefined =>
    lacks.find(({ safeguard }) => isSamePlace(safeguard.span, span))?.when;
  const changed = (guard: Clause): Clause => {
    const when = whenLacking(guard);
    return when ? waived(guard, when) : guard;
  };
  const guards = rules.filter((rule) => isSameArrow(rule, own)).flatMap((rule) => rule.guards);
  const replacements = new Map(guards.map((guard) => [guard.expr, changed(guard).expr]));
  const inCopy = rewriter((node) => replacements.get(node));

  return rules.map((rule) => {
    if (ownerOf(rule) !== ownerOf(own)) return rule;
    if (!isSameArrow(rule, own)) {
      const yielding = (guard: Clause): Clause =>
        isSamePlace(guard.span, own.span) ? { ...guard, expr: inCopy(guard.expr) } : guard;
      return { ...rule, guards: rule.guards.map(yielding) };
    }
    const deadlines = rule.deadlines?.map((deadline) => ({ ...deadline, running: inCopy(deadline.running) }));
    return withRefusalsWaived({ ...rule, guards: rule.guards.map(changed), deadlines }, whenLacking);
  });
}

/** A pre-condition with an `else` is a condition on everything that the operation does. */
function withRefusalsWaived(rule: Rule, whenLacking: (refusal: Clause) => Expr | undefined): Rule {
  if (!rule.refusals) return rule;
  const lacking = new Map(rule.refusals.map((refusal) => [refusal.expr, whenLacking(refusal)]));
  const passing = rewriter((node) => {
    const when = node.kind === 'holds' ? lacking.get(node.operand) : undefined;
    return when && anyOf([when, node]);
  });
  const changed = (clause: Clause): Clause => ({ ...clause, expr: passing(clause.expr) });
  return {
    ...rule,
    guards: rule.guards.map(changed),
    effects: rule.effects.map(changed),
    writes: rule.writes.map((write) => ({ ...write, when: passing(write.when) })),
  };
}
