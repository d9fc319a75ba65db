import { mentionedIn, settersAmong } from './causality.ts';
import { effectsIn, withDemands } from './effects.ts';
import {
  ALWAYS,
  anyOf,
  asAssignment,
  constant,
  type Expr,
  negation,
  primedIn,
  qualitativesIn,
  rewriter,
  variablesIn,
} from './expr.ts';
import type { Behaviour, Clause, Fault, Model, Rule } from './model.ts';
import { describeValue } from './queries.ts';
import { isInRelations, primedQuantitiesIn, standInFor, stayingAt, withStandIn } from './stuck-quantity.ts';

type Stuck = NonNullable<Fault['stuck']>;
type Variant = Behaviour & Partial<Pick<Model, 'variables'>>;

/** A stuck variable is a cut wire: whatever would set it no longer does, and whatever reads it gets one value. */
export function withStuck(model: Model, stuck: Stuck): Variant {
  const { variable: id, code } = stuck;
  const slot = model.variables[id];
  if (slot.role === 'input' || slot.role === 'uncontrolled') return misread(model, stuck);
  const isStuck = { expr: stayingAt(slot, id, code), text: describeValue(slot, code), span: slot.span };
  const initial = model.initial.filter(({ expr }) => !mentionedIn(expr).includes(id));
  const hasRelations = ({ expr }: Clause): boolean => qualitativesIn([expr]).length > 0;
  const setters = model.constraints.some(hasRelations) ? settersAmong(model, demandsOf(model)) : undefined;
  const cut = (clause: Clause): Clause[] =>
    setters && hasRelations(clause)
      ? [{ ...clause, expr: waived(clause.expr, (atom) => setters.get(atom) === id) }]
      : unsettling(model, id, clause);
  return {
    initial: slot.stored && slot.type.kind !== 'quantity' ? [...initial, isStuck] : initial,
    constraints: [...model.constraints.flatMap(cut), isStuck],
    rules: slot.stored ? model.rules.map((rule) => notWriting(notMoving(model, rule, id), id)) : model.rules,
  };
}

/** The tester and the environment still choose it, under the constraints that concern them alone. */
function misread({ variables, initial, constraints, rules }: Model, { variable: id, code }: Stuck): Variant {
  const standIn = variables.length;
  const asRead = rewriter((node): Expr | undefined => {
    if (node.kind !== 'qualitative') {
      return node.kind === 'variable' && node.id === id ? constant(code) : undefined;
    }
    return { ...node, operands: node.operands.map((term) => withStandIn(term, id, standIn, asRead)) };
  });
  const reading = (clause: Clause): Clause => ({ ...clause, expr: asRead(clause.expr) });
  const isOutside = (other: number): boolean => ['input', 'uncontrolled'].includes(variables[other].role);
  const inState = (clause: Clause): Clause =>
    mentionedIn(clause.expr).every(isOutside) ? clause : reading(clause);
  const behaviour = {
    initial: initial.map(inState),
    constraints: constraints.map(inState),
    rules: rules.map((rule) => ({
      ...rule,
      deadlines: rule.deadlines?.map((deadline) => ({ ...deadline, running: asRead(deadline.running) })),
      guards: rule.guards.map(reading),
      effects: rule.effects.map(reading),
      writes: rule.writes.map((write) => ({ ...write, when: asRead(write.when) })),
    })),
  };
  const clauses = [
    ...initial,
    ...constraints,
    ...rules.flatMap(({ guards, effects }) => [...guards, ...effects]),
  ];
  const exprs = clauses.map(({ expr }) => expr);
  if (!isInRelations(exprs, id)) return behaviour;
  const slot = variables[id];
  const isStuck = { expr: stayingAt(slot, standIn, code), text: describeValue(slot, code), span: slot.span };
  return {
    ...behaviour,
    variables: [...variables, standInFor(slot)],
    constraints: [...behaviour.constraints, isStuck],
  };
}

/** Without the demands that set the variable, and those on it that set nothing and so could only object. */
function unsettling(model: Model, id: number, clause: Clause): Clause[] {
  if (!variablesIn([clause.expr]).has(id)) return [clause];
  const effects = effectsIn(model);
  const expr = withDemands(clause.expr, (demand, conditions) => {
    const isCut = effects.get(demand)?.has(id) ?? true;
    return isCut && variablesIn([demand, ...conditions]).has(id) ? ALWAYS : demand;
  });
  return [{ ...clause, expr }];
}

/** The transitions of a stuck machine are loops, which in real time are skipped where they change nothing. */
function notMoving({ machines }: Model, rule: Rule, id: number): Rule {
  const { transition } = rule;
  if (!transition || machines[transition.machine].variable !== id) return rule;
  return { ...rule, transition: { ...transition, target: transition.source } };
}

function notWriting(rule: Rule, id: number): Rule {
  const isChosen = anyOf(rule.writes.flatMap((write) => (write.variable === id ? write.when : [])));
  const elsewhere = rewriter((node) => {
    const place = asAssignment(node)?.place;
    return place?.kind === 'select' && primedIn(place).includes(id) ? anyOf([isChosen, node]) : undefined;
  });
  const isAboutIt = (atom: Expr): boolean => {
    const primed = [...primedIn(atom), ...primedQuantitiesIn(atom)];
    return primed.length > 0 && primed.every((other) => other === id);
  };
  return {
    ...rule,
    effects: rule.effects.map((clause) => ({ ...clause, expr: elsewhere(waived(clause.expr, isAboutIt)) })),
    writes: rule.writes.filter((write) => write.variable !== id),
  };
}

/** The atoms of the constraints that `waived` asks about. */
function demandsOf({ constraints }: Model): Expr[] {
  const demands: Expr[] = [];
  const note = (atom: Expr): boolean => {
    demands.push(atom);
    return false;
  };
  for (const { expr } of constraints) waived(expr, note);
  return demands;
}

/** The condition without what some of its atoms demand. The premise of an implication demands nothing. */
function waived(expr: Expr, isWaived: (atom: Expr) => boolean, truth = true): Expr {
  if (expr.kind === 'shared') return waived(expr.value, isWaived, truth);
  if (expr.kind === 'not') return negation(waived(expr.operand, isWaived, !truth));
  if (expr.kind !== 'and' && expr.kind !== 'or') return isWaived(expr) ? constant(Number(truth)) : expr;
  const isImplication = expr.kind === 'or' && expr.operands.length === 2 && expr.operands[0].kind === 'not';
  const operands = expr.operands.map((operand, i) =>
    isImplication && i === 0 ? operand : waived(operand, isWaived, truth),
  );
  return { ...expr, operands };
}
