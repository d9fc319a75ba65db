import { allOf, ALWAYS, constant, equality, type Expr, negation, variable } from '../../model/expr.ts';
import type { Clause, MachineMove, Model, Rule } from '../../model/model.ts';
import { withSideMachine } from '../../model/side-machine.ts';
import { codeOf } from '../../model/types.ts';
import {
  isSameArrow,
  isSamePlace,
  ownerOf,
  type Safeguard,
  type SafeguardKind,
  superiorBehind,
  writtenBy,
} from './safeguards.ts';
import { type Lack, waived, withConditionsWaived } from './waivers.ts';

/** The kinds that change rules come before those that copy them. */
const KINDS_IN_TURN: SafeguardKind[] = ['priority', 'effect', 'target', 'source', 'transition'];

/** The model as it would be without the safeguards. Its variables, calls and rules keep their positions. */
export function without(model: Model, safeguards: readonly Safeguard[]): Model {
  return weakened(
    model,
    safeguards.map((safeguard) => ({ safeguard, when: ALWAYS })),
  );
}

export function weakened(original: Model, lacks: readonly Lack[]): Model {
  const { model, transition: beside } = withSideMachine(original);
  const constraints = [...model.constraints];
  for (const { safeguard, when } of lacks) {
    const { constraint } = safeguard;
    if (constraint !== undefined) constraints[constraint] = waived(constraints[constraint], when);
  }
  const rules = KINDS_IN_TURN.flatMap((kind) =>
    lacks.filter(({ safeguard }) => safeguard.kind === kind),
  ).reduce(
    (sofar, lack) => new Weakening(model, beside, lack).appliedTo(sofar),
    withConditionsWaived(model.rules, lacks),
  );
  return { ...model, constraints, rules, keptTests: [], properties: [], tables: [] };
}

/** Takes one safeguard out of the rules of its machine or operation. */
class Weakening {
  private readonly model: Model;
  private readonly beside: MachineMove;
  private readonly safeguard: Safeguard;
  private readonly when: Expr;
  private readonly own: Rule;

  constructor(model: Model, beside: MachineMove, { safeguard, when }: Lack) {
    this.model = model;
    this.beside = beside;
    this.safeguard = safeguard;
    this.when = when;
    this.own = safeguard.rule!;
  }

  appliedTo(rules: readonly Rule[]): Rule[] {
    const arrow = rules.filter((rule) => isSameArrow(rule, this.own));
    const owner = ownerOf(this.own);
    const changed = rules.map((rule) => (ownerOf(rule) === owner ? this.changed(rule) : rule));
    return [...changed, ...this.added(arrow)];
  }

  private changed(rule: Rule): Rule {
    const { kind, superior } = this.safeguard;
    const isOwn = isSameArrow(rule, this.own);
    switch (kind) {
      case 'priority':
        return isOwn ? this.notYieldingTo(superior!, rule) : rule;
      case 'transition':
        return isOwn ? this.guarded(rule, negation(this.when)) : this.notYieldingTo(this.own, rule);
      case 'target':
        return isOwn ? this.guarded(rule, negation(this.when)) : rule;
      case 'effect':
        return this.withoutEffect(rule);
      default:
        return rule;
    }
  }

  private added(arrow: readonly Rule[]): Rule[] {
    const { kind } = this.safeguard;
    const { action, transition } = this.own;
    if (kind === 'target') return arrow.map((rule) => this.staying(rule));
    if (kind === 'source') {
      return arrow
        .filter((rule) => rule.transition!.source === transition!.source)
        .map((rule) => this.fromElsewhere(rule));
    }
    // A system that lacks a transition still takes its event.
    const isOnEvent = action !== null && this.model.actions[action].kind === 'event';
    return kind === 'transition' && isOnEvent ? arrow.map((rule) => this.idling(rule)) : [];
  }

  private isIt(clause: Clause): boolean {
    return isSamePlace(clause.span, this.safeguard.span);
  }

  private guarded(rule: Rule, expr: Expr): Rule {
    const { text, span } = this.safeguard;
    // No clause of the source is at this place, so no other safeguard takes it for its own.
    return { ...rule, guards: [...rule.guards, { expr, text, span: { ...span, end: span.start } }] };
  }

  private notYieldingTo(superior: Rule, rule: Rule): Rule {
    const guards = rule.guards.map((guard) =>
      isSamePlace(guard.span, superior.span) ? waived(guard, this.when) : guard,
    );
    return { ...rule, guards };
  }

  /** What only this clause writes keeps its value. A result has none to keep. */
  private withoutEffect(rule: Rule): Rule {
    const lost = new Set(rule.effects.filter((effect) => this.isIt(effect)).flatMap(writtenBy));
    if (lost.size === 0) return rule;
    const others = new Set(rule.effects.filter((effect) => !this.isIt(effect)).flatMap(writtenBy));
    const isKept = (id: number): boolean =>
      lost.has(id) && !others.has(id) && !this.model.variables[id].result;
    return {
      ...rule,
      effects: rule.effects.map((effect) => (this.isIt(effect) ? waived(effect, this.when) : effect)),
      writes: rule.writes.map((write) =>
        isKept(write.variable) ? { ...write, when: allOf([negation(this.when), write.when]) } : write,
      ),
    };
  }

  private staying(rule: Rule): Rule {
    const transition = { ...rule.transition!, target: rule.transition!.source };
    const [move, ...rest] = rule.effects;
    const effects = [{ ...move, expr: this.isIn(transition.source, true) }, ...rest];
    return this.guarded({ ...rule, transition, effects }, this.when);
  }

  /** Whether it then goes before the transitions of that state is left to the system. */
  private fromElsewhere(rule: Rule): Rule {
    const source = this.safeguard.state!;
    const siblings = this.model.rules.filter((other) => ownerOf(other) === ownerOf(rule));
    const [isInSource, ...rest] = rule.guards;
    const guards = [
      { ...isInSource, expr: this.isIn(source) },
      ...rest.filter((guard) => !superiorBehind(guard, siblings)),
    ];
    return this.guarded({ ...rule, transition: { ...rule.transition!, source }, guards }, this.when);
  }

  private idling(rule: Rule): Rule {
    const idle = { ...rule, transition: this.beside, deadlines: undefined, effects: [], writes: [] };
    return this.guarded(idle, this.when);
  }

  private isIn(state: string, next = false): Expr {
    const id = this.model.machines[this.own.transition!.machine].variable;
    return equality(variable(id, next), constant(codeOf(this.model.variables[id].type, state)));
  }
}
