import type { Cause } from './diagnostic.ts';
import { allOf, type Expr } from './expr.ts';
import type { Call, Clause, Model, Role, Rule, Slot, Turn, Variable } from './model.ts';
import { boundsOf, describeType, type ScalarType, type Value, valueOf } from './types.ts';
import { quoted } from './wording.ts';

/** The bookkeeping variable behind `called(Op)`. It is 0 at first, and then counts the actions from 1. */
export const LAST_CALL = 'called(…)';

export function conjunction(clauses: readonly Clause[]): Expr {
  return allOf(clauses.map((clause) => clause.expr));
}

export function causeOf({ text, span }: Cause): Cause {
  return { text, span };
}

export function isDerived({ role, stored }: Variable): boolean {
  return !stored && role !== 'input' && role !== 'uncontrolled';
}

export function idsWhere(model: Model, test: (variable: Variable) => boolean): number[] {
  return [...model.variables.keys()].filter((id) => test(model.variables[id]));
}

export function idsWithRole(model: Model, role: Role): number[] {
  return idsWhere(model, (variable) => variable.role === role);
}

/** For each action, its rules in groups: a step takes one enabled rule from each group that has any. */
export function ruleGroups(model: Model): Rule[][][] {
  const groups = model.actions.map(() => new Map<number | undefined, Rule[]>());
  for (const rule of model.rules) {
    if (rule.action === null) continue;
    const machine = rule.transition?.machine;
    const group = groups[rule.action].get(machine);
    if (group) group.push(rule);
    else groups[rule.action].set(machine, [rule]);
  }
  return groups.map((byMachine) => [...byMachine.values()]);
}

/** The operations of a `.tell` model without quantities. */
export function contractsIn(model: Model): Rule[] {
  const isClocked = model.timing === 'clocked' && !model.allowsDeadlock;
  return isClocked ? model.rules.filter(({ action }) => model.actions[action!].kind === 'operation') : [];
}

export function unboundedIn(model: Model): Cause | undefined {
  const slots = [...model.variables, ...model.actions.flatMap((action) => action.parameters)];
  const slot = slots.find(({ type }) => type.kind === 'int');
  return slot && { text: `${quoted(slot.name)} is an unbounded integer`, span: slot.span };
}

/** For each input, the values that a test should prefer: its default, and then the one that it has. */
export function favouriteInputs(model: Model, previous?: readonly number[]): number[][] {
  return model.variables
    .filter(({ role }) => role === 'input')
    .map((input, i) => [input.default, previous?.[i]].filter((code) => code !== undefined));
}

export function describeValue({ name, type }: Slot, code: number): string {
  return `${name} is ${valueOf(type, code)}`;
}

export function namedValues(slots: readonly Slot[], codes: readonly number[]): Record<string, Value> {
  return Object.fromEntries(slots.map((slot, i) => [slot.name, valueOf(slot.type, codes[i])]));
}

export function describeCall(model: Model, call: Call): string {
  const { name, parameters } = model.actions[call.action];
  const args = parameters.map((parameter, i) => valueOf(parameter.type, call.args[i]));
  return args.length === 0 ? name : `${name}(${args.join(', ')})`;
}

/** The value that picks an element. */
export function keyOf({ position, over }: Extract<Turn, { position: number }>): Value {
  return over ? valueOf(over, boundsOf(over).min + position) : position;
}

/** The name of the variable or parameter as it is declared. */
export function wholeOf({ within, base }: Pick<Slot, 'within' | 'base'>): string {
  return within?.whole ?? base;
}

export function isHandle(type: ScalarType): boolean {
  return type.kind === 'enum' && type.isHandle === true;
}

/** The bookkeeping variable that counts the handles of a type that have been issued. */
export function nameOfCounter(type: ScalarType): string {
  return `issued(${describeType(type)})`;
}
