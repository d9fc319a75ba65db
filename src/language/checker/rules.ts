import { warning } from '../../model/diagnostic.ts';
import { anyOf, constant, equality, type Expr, nodesOf, variable } from '../../model/expr.ts';
import type { Behaviour, Clause, Rule, Write } from '../../model/model.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import {
  type Assignment,
  type DeclarationOf,
  type Effects,
  joinPath,
  type Name,
  type Transition,
} from '../syntax/tree.ts';
import type { Context } from './context.ts';
import type { Env } from './env.ts';
import { checkAs, checkClauses, checkExpression } from './expressions.ts';
import { lookUpAction, noTick } from './lookup.ts';
import { comparison } from './operators.ts';
import { primed } from './primes.ts';
import { type EntityOf, Scope } from './scope.ts';
import { typeOf } from './typed.ts';

export function checkOperation(
  env: Env,
  syntax: DeclarationOf<'operation'>,
  action: EntityOf<'action'>,
): Rule {
  const inner = withParameters(env, action);
  return {
    name: env.context.actions[action.index].name,
    action: action.index,
    guards: syntax.requires.flatMap((condition) => checkClauses(inner, condition)),
    ...checkEffects(inner, syntax),
    requirements: syntax.requirements,
    span: syntax.span,
  };
}

export function checkMachine(env: Env, syntax: DeclarationOf<'machine'>, machine: number): Behaviour {
  const { context } = env;
  const initialNames = syntax.states.flatMap((list) => (list.initial ? list.names : []));
  const initial: Clause[] = [];
  if (initialNames.length > 0) {
    const expr = anyOf(initialNames.map((name) => isInState(context, machine, name)));
    const text = `initial state ${initialNames.map((name) => name.text).join(', ')}`;
    initial.push({ expr, text, span: initialNames[0].span });
  } else {
    const message = `${quoted(syntax.name.text)} has no initial state, so it may start in any.`;
    context.report({ diagnostic: warning('no-initial', syntax.name.span, message) });
  }

  const labels = new Scope();
  const rules = context.attemptEach(syntax.transitions, (transition, index) => {
    const { label, span: source } = transition;
    if (label) {
      if (label.length > 1) {
        throw problem('syntax', label[0].span, 'Only a fault names a transition with a dot.');
      }
      context.declare(labels, 'constraint', { kind: 'label', name: label[0], sort: 'transition', source });
    }
    return checkTransition(env, transition, machine, index);
  });
  context.transitionLabels[machine] ??= labels;
  return { initial, constraints: [], rules: withDistinctNames(rules.flat()) };
}

/** One rule for each of the transition's sources. */
export function checkTransition(env: Env, syntax: Transition, machine: number, index: number): Rule[] {
  const { context } = env;
  const { name: machineName, variable: stateVariable } = context.machines[machine];
  const { sources, target, event } = syntax;
  const label = syntax.label?.at(-1)!.text;
  const sourceTests = context.attemptEach(sources, (source) => ({
    source,
    expr: isInState(context, machine, source),
  }));
  const entersTarget = context.attempt(() => isInState(context, machine, target, true));

  const action = actionOf(env, syntax);
  const inner = action ? withParameters(env, action) : env;
  const guards = checkClauses(inner, syntax.guard);
  const { effects, writes } = checkEffects(inner, syntax);
  if (writes.some((write) => write.variable === stateVariable)) {
    throw problem('not-writable', syntax.span, `The arrow already says where ${quoted(machineName)} goes.`);
  }
  if (!entersTarget) return [];

  return sourceTests.map(({ source, expr }): Rule => {
    const arrow = `${source.text} -> ${target.text}${event ? ` on ${joinPath(event).text}` : ''}`;
    const from = sources.length > 1 ? ` from ${source.text}` : '';
    return {
      name: label === undefined ? `${machineName}: ${arrow}` : `${machineName}.${label}${from}`,
      action: action?.index ?? null,
      transition: { machine, index, label, source: source.text, target: target.text },
      guards: [{ expr, text: `${machineName} == ${source.text}`, span: source.span }, ...guards],
      effects: [{ expr: entersTarget, text: `-> ${target.text}`, span: target.span }, ...effects],
      writes: [{ variable: stateVariable, when: constant(1) }, ...writes],
      requirements: syntax.requirements,
      span: syntax.span,
    };
  });
}

function actionOf(env: Env, { event, span }: Transition): EntityOf<'action'> | undefined {
  if (!event) {
    const tick = env.context.root.find('call', 'tick');
    if (tick?.kind === 'action') return tick;
    if (env.context.timing === 'real-time') return undefined;
    throw noTick({ span });
  }
  const action = lookUpAction(env, event);
  if (action.sort !== 'operation') return action;
  const { text, span: place } = joinPath(event);
  throw problem('type', place, `${quoted(text)} is an operation. A transition is taken on an event.`);
}

function isInState(context: Context, machine: number, state: Name, next = false): Expr {
  const { name, variable: id } = context.machines[machine];
  const { type } = context.variables[id];
  const states = type.kind === 'enum' ? context.valuesOf.get(type) : undefined;
  const definition = states?.get(state.text);
  if (!definition) {
    throw context.unknown(state, `${quoted(name)} has no state ${quoted(state.text)}.`, states?.keys() ?? []);
  }
  context.mention(state.span, definition);
  return equality(variable(id, next), constant(definition.code));
}

function withDistinctNames(rules: Rule[]): Rule[] {
  const uses = new Map<string, number>();
  return rules.map((rule) => {
    const use = (uses.get(rule.name) ?? 0) + 1;
    uses.set(rule.name, use);
    return use === 1 ? rule : { ...rule, name: `${rule.name} (${use})` };
  });
}

function withParameters(env: Env, action: EntityOf<'action'>): Env {
  const scope = new Scope(env.scope);
  for (const parameter of action.signature().parameters) scope.add('value', parameter);
  return { ...env, scope };
}

function checkEffects(env: Env, { assignments, ensures }: Effects): Pick<Rule, 'effects' | 'writes'> {
  const writes: Write[] = [];
  const assigned = new Set<string>();
  const checkAssignment = (assignment: Assignment): Clause => {
    const { target, value, span } = assignment;
    const place = checkExpression(env, target);
    const after = primed({ ...env, writes }, target, place);
    const targetText = env.context.textOf(target);
    if (assigned.has(targetText)) {
      throw problem('duplicate', target.span, `${quoted(targetText)} is assigned twice.`);
    }
    assigned.add(targetText);
    const expr = comparison(env, assignment, '==', after, checkAs(env, value, typeOf(place)));
    return { expr, text: env.context.textOf(assignment), span };
  };
  const effects = [
    ...env.context.attemptEach(assignments, checkAssignment),
    ...ensures.flatMap((condition) => checkClauses({ ...env, writes }, condition)),
  ];
  return { effects, writes };
}

/** `enabled(A)` in a guard of `A`, directly or through other calls, would have no meaning. */
export function rejectCircularGuards(context: Context, rules: readonly Rule[]): void {
  const asks = context.actions.map((): { action: number; guard: Clause }[] => []);
  for (const { action, guards } of rules) {
    for (const guard of action === null ? [] : guards) {
      for (const node of nodesOf([guard.expr])) {
        if (node.kind === 'enabled') asks[action!].push({ action: node.action, guard });
      }
    }
  }
  const cleared = new Set<number>();
  const visit = (trail: number[]): void => {
    const current = trail.at(-1)!;
    for (const { action, guard } of cleared.has(current) ? [] : asks[current]) {
      if (trail.includes(action)) {
        const names = listOf(
          trail.slice(trail.indexOf(action)).map((each) => quoted(context.actions[each].name)),
        );
        throw problem('circular', guard.span, `Whether ${names} can be called depends on itself.`);
      }
      visit([...trail, action]);
    }
    cleared.add(current);
  };
  context.actions.forEach((_, action) => visit([action]));
}
