// With durations and no quantities, time is counted in milliseconds, and one step passes any number of them up to the
// next deadline. So a longer deadline costs more bits, and no more steps.

import {
  changesSomething,
  clocksOf,
  countedOn,
  elapsedOn,
  isPending,
  isWaitingIn,
  recordsOfBreaks,
  recordsOfNoCall,
  withConditions,
} from '../../model/deadlines.ts';
import type { Span } from '../../model/diagnostic.ts';
import {
  ALWAYS,
  anyOf,
  arithmetic,
  compared,
  constant,
  equality,
  type Expr,
  implication,
  negation,
  rewriter,
  share,
  variable,
} from '../../model/expr.ts';
import type { Action, Clause, Deadline, Model, Rule, Slot, Variable } from '../../model/model.ts';
import { conjunction, idsWithRole } from '../../model/queries.ts';
import { Shadows } from '../shadows.ts';
import type { TimedModel } from '../timeline.ts';
import { withTimePassing } from './fairness.ts';
import { whereRead } from './reading.ts';

const ARGUMENT: Expr = { kind: 'argument', index: 0 };

export function lowerDurations(source: Model): TimedModel {
  const { span } = source.machines[0];
  const actions = [...source.actions];
  const addAction = (name: string, parameters: Slot[] = [], records: Action['records'] = []): number =>
    actions.push({ name, kind: 'operation', parameters, records, span }) - 1;
  const fact = (expr: Expr, text: string): Clause => ({ expr, text, span });

  const noCall = recordsOfNoCall(source);
  const [inputs, uncontrolled] = [idsWithRole(source, 'input'), idsWithRole(source, 'uncontrolled')];
  const wait = addAction('time passing', [millisecondsOf(source)], noCall);
  const happenings = {
    wait,
    leave: wait,
    arrive: wait,
    fire: addAction('a transition'),
    change: inputs.length > 0 ? addAction('a change of inputs', settingsOf(source), noCall) : undefined,
    environment: uncontrolled.length > 0 ? addAction('a change in the environment') : undefined,
  };

  const shadows = new Shadows((action) => addAction(actions[action].name, actions[action].parameters));
  const translate = rewriter((node) =>
    node.kind === 'enabled' ? { ...node, action: shadows.of(node.action) } : undefined,
  );
  const translated = (clauses: Clause[]): Clause[] =>
    clauses.map((each) => ({ ...each, expr: translate(each.expr) }));
  const own = source.rules.map((rule) => ({
    ...withConditions(rule, translate),
    effects: translated(rule.effects),
  }));
  const firing = (rule: Rule): Clause[] => [
    ...rule.guards,
    fact(changesSomething(source, rule), 'it changes something'),
  ];
  const isUrgent = share(
    anyOf(
      own.flatMap((rule) =>
        rule.action === null ? { kind: 'holds', operand: conjunction(firing(rule)) } : [],
      ),
    ),
  );
  const isSettled = fact(negation(isUrgent), 'no transition is about to fire');

  const happening = (action: number, guards: Expr[], effects: Expr[], written: number[]): Rule => ({
    name: actions[action].name,
    action,
    guards: [isSettled, ...guards.map((expr) => fact(expr, `${actions[action].name} is possible`))],
    effects: effects.map((expr) => fact(expr, actions[action].name)),
    writes: written.map((id) => ({ variable: id, when: ALWAYS })),
    requirements: [],
    span,
  });
  const clocks = clocksOf({ rules: own });
  const rules = [
    ...own.map((rule) =>
      rule.action === null
        ? { ...rule, action: happenings.fire, guards: firing(rule) }
        : { ...rule, guards: [...rule.guards, isSettled] },
    ),
    happening(
      wait,
      clocks.flat().map(isNotPassed),
      clocks.map(advance),
      clocks.map(([{ clock }]) => clock),
    ),
  ];
  if (happenings.change !== undefined) {
    const differs = anyOf(
      inputs.map((id, index) => compared('!=', variable(id), { kind: 'argument', index })),
    );
    rules.push(happening(happenings.change, [differs], areAsSet(inputs), inputs));
  }
  if (happenings.environment !== undefined) {
    const differs = anyOf(uncontrolled.map((id) => compared('!=', variable(id), variable(id, true))));
    rules.push(happening(happenings.environment, [], [differs], uncontrolled));
  }

  const purposes = whereRead(source, isSettled.expr, translate);
  const [initial, constraints] = [translated(source.initial), translated(source.constraints)];
  const isPoint = source.variables.length;
  const model: TimedModel = {
    ...source,
    ...purposes,
    timing: 'clocked',
    variables: [...source.variables.map(heldBetweenSteps), alwaysOne('time point', span)],
    actions: actions.map((action, i) => ({
      ...action,
      records: [...action.records, ...recordsOfBreaks({ rules: own }, i === wait)],
    })),
    rules: [...rules, ...shadows.rulesFor(own)],
    initial,
    constraints,
    tables: [],
    timeline: {
      source,
      quantities: [],
      witnesses: [],
      isPoint,
      isRested: isPoint,
      happenings,
      isUrgent,
      isWaiting: isWaitingIn({ rules: own }),
      laws: [],
      translate,
    },
  };
  return withTimePassing(model);
}

/** Inputs and uncontrolled variables change only in steps of their own. */
function heldBetweenSteps(each: Variable): Variable {
  const isFree = each.role === 'input' || each.role === 'uncontrolled';
  return isFree ? { ...each, role: 'hidden', stored: true } : each;
}

function alwaysOne(name: string, span: Span): Variable {
  const type = { kind: 'range', min: 1, max: 1 } as const;
  return { name, base: name, indices: [], type, span, role: 'bookkeeping', stored: true };
}

/** It reaches the longest deadline, which may be a fault's, and the longest wait of a kept test. */
function millisecondsOf(source: Model): Slot {
  const deadlines = [source, ...source.faults.map(({ added }) => added)].flatMap(clocksOf).flat();
  const waits = source.keptTests.flatMap(({ steps }) => steps.map(({ wait = 1 }) => wait));
  const max = [...deadlines.map(({ due }) => due), ...waits].reduce((a, b) => Math.max(a, b), 1);
  const name = 'milliseconds';
  return {
    name,
    base: name,
    indices: [],
    type: { kind: 'range', min: 1, max },
    span: source.machines[0].span,
  };
}

/** A parameter for each input. */
export function settingsOf(source: Model): Slot[] {
  return idsWithRole(source, 'input').map((id) => ({ ...source.variables[id], beside: id }));
}

export function areAsSet(inputs: readonly number[]): Expr[] {
  return inputs.map((id, index) => equality(variable(id, true), { kind: 'argument', index }));
}

function isNotPassed(deadline: Deadline): Expr {
  const elapsed = arithmetic('+', elapsedOn(deadline), ARGUMENT);
  return implication(isPending(deadline), compared('<=', elapsed, constant(deadline.due)));
}

/** A clock stops at its last deadline, so it has only so many values. */
function advance(deadlines: readonly Deadline[]): Expr {
  const elapsed = elapsedOn(deadlines[0]);
  return equality(variable(deadlines[0].clock, true), {
    kind: 'choice',
    condition: anyOf(deadlines.map(isPending)),
    ifTrue: arithmetic('+', elapsed, ARGUMENT),
    ifFalse: countedOn(deadlines),
  });
}
