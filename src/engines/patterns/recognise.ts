import { asAssignment, type Expr } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { isDerived } from '../../model/queries.ts';

/** A model as equations. Each is by variable. */
export interface Equations {
  /** Of a derived variable, in every state. */
  values: Map<number, Expr>;
  /** Of a stored one, after `tick`. Without one it keeps its value. */
  nextValues: Map<number, Expr>;
  initialValues: Map<number, number>;
}

/**
 * Undefined unless the model is Boolean, and gives each variable its value in one place. The forms are those in
 * which `withStuck` cuts exactly one wire.
 */
export function equationsOf(model: Model): Equations | undefined {
  if (!isClockedLogic(model)) return undefined;
  const values = definitionsIn(model);
  const nextValues = assignmentsIn(model);
  const initialValues = initialValuesIn(model);
  return values && nextValues && initialValues && { values, nextValues, initialValues };
}

/** A machine with one state and one transition is how the language assigns on every `tick`. */
function isClockedLogic({ timing, allowsDeadlock, variables, actions, machines, rules }: Model): boolean {
  const clocks = new Set(machines.map(({ variable }) => variable));
  return (
    timing === 'clocked' &&
    !allowsDeadlock &&
    actions.length === 1 &&
    actions[0].kind === 'tick' &&
    variables.every(({ role }) => role !== 'uncontrolled' && role !== 'bookkeeping') &&
    variables.every(({ type }, id) =>
      clocks.has(id) ? type.kind === 'enum' && type.values.length === 1 : type.kind === 'bool',
    ) &&
    rules.every(({ transition, guards }) => transition && guards.length === 1) &&
    new Set(rules.map(({ transition }) => transition!.machine)).size === rules.length
  );
}

function definitionsIn({ variables, constraints }: Model): Map<number, Expr> | undefined {
  const values = new Map<number, Expr>();
  for (const { expr } of constraints) {
    if (expr.kind !== 'compare' || expr.op !== '==' || expr.left.kind !== 'variable') return undefined;
    if (!isDerived(variables[expr.left.id]) || values.has(expr.left.id)) return undefined;
    values.set(expr.left.id, expr.right);
  }
  return values.size === variables.filter(isDerived).length ? values : undefined;
}

function assignmentsIn({ rules }: Model): Map<number, Expr> | undefined {
  const values = new Map<number, Expr>();
  for (const { expr } of rules.flatMap(({ effects }) => effects)) {
    const assignment = asAssignment(expr);
    if (assignment?.place.kind !== 'variable' || values.has(assignment.place.id)) return undefined;
    values.set(assignment.place.id, assignment.value);
  }
  const isAssigned = rules.every(({ writes }) => writes.every(({ variable }) => values.has(variable)));
  return isAssigned ? values : undefined;
}

function initialValuesIn({ variables, initial }: Model): Map<number, number> | undefined {
  const values = new Map<number, number>();
  for (const { expr } of initial) {
    const [id, code] = asSetting(expr) ?? [];
    if (id === undefined || !variables[id].stored || values.has(id)) return undefined;
    values.set(id, code!);
  }
  const isKnown = variables.every(
    ({ stored, type }, id) => !stored || type.kind !== 'bool' || values.has(id),
  );
  return isKnown ? values : undefined;
}

/** Reads `x`, `!x` and `x == constant`. */
function asSetting(expr: Expr): [id: number, code: number] | undefined {
  if (expr.kind === 'variable') return [expr.id, 1];
  if (expr.kind === 'not' && expr.operand.kind === 'variable') return [expr.operand.id, 0];
  if (expr.kind !== 'compare' || expr.op !== '==') return undefined;
  const { left, right } = expr;
  return left.kind === 'variable' && right.kind === 'constant' ? [left.id, right.value] : undefined;
}
