import { mentionedIn } from '../../model/causality.ts';
import type { Cause, Span } from '../../model/diagnostic.ts';
import { primedIn, variablesIn } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Clause, Model, Rule } from '../../model/model.ts';
import { causeOf, isHandle, nameOfCounter } from '../../model/queries.ts';
import { primedQuantitiesIn } from '../../model/stuck-quantity.ts';
import { everyCode, valueOf } from '../../model/types.ts';

export type SafeguardKind =
  | 'guard'
  | 'precondition'
  | 'deadline'
  | 'priority'
  | 'source'
  | 'target'
  | 'transition'
  | 'effect'
  | 'constraint';

/** Something written in a model that a system could lack. Its text and span are those of the source. */
export interface Safeguard extends Cause {
  kind: SafeguardKind;
  /** One of the rules that it belongs to. A constraint has none. */
  rule?: Rule;
  /** For a constraint: its position, and its label. */
  constraint?: number;
  label?: string;
  /** For a source: the state from which the transition is not taken. */
  state?: string;
  /** For a priority: a rule of the transition that goes first. */
  superior?: Rule;
}

export function isSamePlace(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end && a.file === b.file;
}

/** The machine or operation of a rule. The parts of one component share their places, and differ in this. */
export function ownerOf({ transition, action }: Rule): string {
  return transition ? `machine ${transition.machine}` : `operation ${action}`;
}

export function isSameArrow(a: Rule, b: Rule): boolean {
  return isSamePlace(a.span, b.span) && ownerOf(a) === ownerOf(b);
}

export function writtenBy({ expr }: Clause): number[] {
  return [...primedIn(expr), ...primedQuantitiesIn(expr)];
}

/** A guard that is a priority has the place of the transition that goes first. */
export function superiorBehind(guard: Clause, siblings: readonly Rule[]): Rule | undefined {
  return siblings.find(({ transition, span }) => transition && isSamePlace(span, guard.span));
}

/** Each safeguard once, however many rules its arrow has become. */
export function safeguardsIn(model: Model): Safeguard[] {
  const ofRules = groupBy(model.rules, ownerOf).flatMap((siblings) => {
    const all = siblings.flatMap((rule) => [
      ...conditionsOf(model, rule, siblings),
      ...movesOf(model, rule),
      ...effectsOf(model, rule),
    ]);
    const keyOf = ({ kind, span, superior }: Safeguard): string =>
      `${kind} ${span.file} ${span.start} ${superior?.span.start}`;
    const arrows = groupBy(siblings, ({ span }) => span.start);
    return [
      ...groupBy(all, keyOf).map(([first]) => first),
      ...arrows.flatMap((each) => sourcesOf(model, each)),
    ];
  });
  const ofConstraints = model.constraints.map((clause, constraint): Safeguard => ({
    kind: 'constraint',
    ...causeOf(clause),
    constraint,
    label: clause.name,
  }));
  return [...ofRules, ...ofConstraints];
}

/** Whether it binds only the tester and the environment, so that no system could lack it. */
export function isOutside({ variables, constraints }: Model, { constraint }: Safeguard): boolean {
  if (constraint === undefined) return false;
  const roles = mentionedIn(constraints[constraint].expr).map((id) => variables[id].role);
  return roles.every((role) => role === 'input' || role === 'uncontrolled');
}

function conditionsOf(model: Model, rule: Rule, siblings: readonly Rule[]): Safeguard[] {
  const { transition, guards, refusals = [], deadlines = [], effects } = rule;
  if (!transition) {
    const written = [...guards.filter((guard) => !isAboutHandles(model, rule, guard)), ...refusals];
    return written.map((clause) => ({ kind: 'precondition', ...causeOf(clause), rule }));
  }
  return guards.slice(1).flatMap((guard): Safeguard | [] => {
    const superior = superiorBehind(guard, siblings);
    if (superior) return { kind: 'priority', text: rule.name, span: rule.span, rule, superior };
    const isHistory = isSamePlace(guard.span, effects[0].span);
    if (isHistory || isAboutHandles(model, rule, guard)) return [];
    const isDeadline = deadlines.some(({ clock }) => variablesIn([guard.expr]).has(clock));
    return { kind: isDeadline ? 'deadline' : 'guard', ...causeOf(guard), rule };
  });
}

/** The guards that keep a test to the handles that it has, or may have, say nothing of the system. */
function isAboutHandles({ variables, actions }: Model, { action }: Rule, guard: Clause): boolean {
  if (action === null) return false;
  const results = variables.filter(({ result }) => result?.action === action);
  const counters = [...actions[action].parameters, ...results]
    .filter(({ type }) => isHandle(type))
    .map(({ type }) => nameOfCounter(type));
  return [...variablesIn([guard.expr])].some((id) => counters.includes(variables[id].name));
}

function movesOf(model: Model, rule: Rule): Safeguard[] {
  const { transition, name, span, effects } = rule;
  if (!transition) return [];
  const whole: Safeguard = { kind: 'transition', text: name, span, rule };
  // An arrow that does nothing else is gone with its target.
  const hasOwnTarget = transition.source !== transition.target && effectsOf(model, rule).length > 0;
  return hasOwnTarget ? [whole, { kind: 'target', ...causeOf(effects[0]), rule }] : [whole];
}

function effectsOf({ variables }: Model, rule: Rule): Safeguard[] {
  const isUsers = (id: number): boolean =>
    variables[id].role !== 'bookkeeping' && !variables[id].result?.isFresh;
  return rule.effects
    .slice(rule.transition ? 1 : 0)
    .filter((effect) => writtenBy(effect).some(isUsers))
    .map((effect) => ({ kind: 'effect', ...causeOf(effect), rule }));
}

/** One for each state that the arrow does not leave. A timer runs only in its own state, so its arrow has none. */
function sourcesOf({ machines, variables }: Model, arrow: readonly Rule[]): Safeguard[] {
  const [rule] = arrow;
  if (!rule.transition || rule.deadlines) return [];
  const { type } = variables[machines[rule.transition.machine].variable];
  const sources = new Set(arrow.map(({ transition }) => transition!.source));
  const text = rule.transition.arrow!.from;
  return everyCode(type)
    .map((code) => String(valueOf(type, code)))
    .filter((state) => !sources.has(state))
    .map((state) => ({ kind: 'source', text, span: rule.guards[0].span, rule, state }));
}
