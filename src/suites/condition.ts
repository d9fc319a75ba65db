import { evaluate } from '../model/evaluate.ts';
import { type Expr, nodesOf, variable } from '../model/expr.ts';
import type { Model, State, Variable } from '../model/model.ts';
import type { Value } from '../model/types.ts';

/** A condition on what a test can read, in a form that every target language can say. */
export type Condition =
  | { kind: 'value'; value: Value }
  | { kind: 'read'; name: string }
  | { kind: 'among'; name: string; values: string[] }
  // An operator of the modelling language, `?:`, `min` or `max`. A divisor is never zero.
  | { kind: 'operator'; op: string; operands: Condition[] };

/** Beyond this, a condition is no longer something that a reader of the test could check. */
const MOST_TERMS = 500;

class Inexpressible extends Error {}

/** The expression with the state's inputs filled in; undefined if it needs more than a test can read. */
export function conditionOf(model: Model, root: Expr, state: State): Condition | undefined {
  let terms = 0;
  const isSetByTester = ({ role }: Variable): boolean => role === 'input' || role === 'bookkeeping';
  const isKnown = (expr: Expr): boolean =>
    nodesOf([expr]).every(
      (node) =>
        node.kind !== 'enabled' && (node.kind !== 'variable' || isSetByTester(model.variables[node.id])),
    );

  function visit(expr: Expr, isTruth: boolean): Condition {
    if (++terms > MOST_TERMS) throw new Inexpressible();
    if (isKnown(expr)) {
      const result = evaluate(expr, { state });
      if (result === undefined) throw new Inexpressible();
      return { kind: 'value', value: isTruth ? result === 1n : Number(result) };
    }
    switch (expr.kind) {
      case 'variable':
        return read(expr.id, isTruth);
      case 'shared':
        return visit(expr.value, isTruth);
      case 'select': {
        const option = isKnown(expr.index) && expr.options[Number(evaluate(expr.index, { state }))];
        if (!option) throw new Inexpressible();
        return visit(option, isTruth);
      }
      case 'choice':
        return operator(
          '?:',
          visit(expr.condition, true),
          visit(expr.ifTrue, isTruth),
          visit(expr.ifFalse, isTruth),
        );
      case 'arithmetic': {
        const right = visit(expr.right, false);
        const mayBeUndefined =
          (expr.op === '/' || expr.op === '%') && (right.kind !== 'value' || right.value === 0);
        if (mayBeUndefined) throw new Inexpressible();
        return operator(expr.op, visit(expr.left, false), right);
      }
      default:
        return isTruth ? truth(expr) : asNumber(truth(expr));
    }
  }

  function truth(expr: Expr): Condition {
    switch (expr.kind) {
      case 'not':
        return operator('!', visit(expr.operand, true));
      case 'and':
      case 'or':
        return connect(expr.kind === 'and', expr.operands);
      case 'compare':
        return membership(expr) ?? operator(expr.op, visit(expr.left, false), visit(expr.right, false));
      default:
        throw new Inexpressible();
    }
  }

  /** Stops at an operand that settles it, because the later ones may be undefined there. */
  function connect(isAnd: boolean, exprs: Expr[]): Condition {
    const operands: Condition[] = [];
    for (const expr of exprs) {
      const operand = visit(expr, true);
      if (operand.kind !== 'value') operands.push(operand);
      else if (operand.value !== isAnd) return operand;
    }
    if (operands.length < 2) return operands[0] ?? { kind: 'value', value: isAnd };
    return operator(isAnd ? '&&' : '||', ...operands);
  }

  /** A comparison of an enum with something known, by the names of the values that pass it. */
  function membership(comparison: Extract<Expr, { kind: 'compare' }>): Condition | undefined {
    const { left, right } = comparison;
    const subject = isKnown(right) ? left : isKnown(left) ? right : undefined;
    if (subject?.kind !== 'variable') return undefined;
    const { type } = model.variables[subject.id];
    if (type.kind !== 'enum') return undefined;
    const passes = (code: number): boolean =>
      evaluate(comparison, { state: state.with(subject.id, code) }) === 1n;
    return {
      kind: 'among',
      name: readable(subject.id).name,
      values: type.values.filter((_, code) => passes(code)),
    };
  }

  function read(id: number, isTruth: boolean): Condition {
    const { name, type } = readable(id);
    if (type.kind === 'bool' && !isTruth) return asNumber({ kind: 'read', name });
    if (type.kind !== 'enum') return { kind: 'read', name };
    const isAbove = (code: number): Expr => ({
      kind: 'compare',
      op: '>',
      left: variable(id),
      right: { kind: 'constant', value: code },
    });
    const steps = type.values.slice(1).map((_, code) => visit(isAbove(code), false));
    return steps.reduce((sum, step) => operator('+', sum, step), { kind: 'value', value: 0 });
  }

  function readable(id: number): Variable {
    if (model.variables[id].role === 'hidden') throw new Inexpressible();
    return model.variables[id];
  }

  try {
    return visit(root, true);
  } catch (error) {
    if (error instanceof Inexpressible) return undefined;
    throw error;
  }
}

function operator(op: string, ...operands: Condition[]): Condition {
  return { kind: 'operator', op, operands };
}

function asNumber(condition: Condition): Condition {
  return operator('?:', condition, { kind: 'value', value: 1 }, { kind: 'value', value: 0 });
}

export function namesIn(condition: Condition): string[] {
  if (condition.kind === 'operator') return [...new Set(condition.operands.flatMap(namesIn))];
  return condition.kind === 'value' ? [] : [condition.name];
}

/** How one language says the parts of a condition. */
export interface Dialect {
  value: (value: Value) => string;
  read: (name: string) => string;
  among: (subject: string, values: string[]) => string;
  /** Undefined where the language says it as C does. */
  operator: (op: string, operands: string[]) => string | undefined;
}

export function writeCondition(condition: Condition, dialect: Dialect): string {
  if (condition.kind === 'value') return dialect.value(condition.value);
  if (condition.kind === 'read') return dialect.read(condition.name);
  if (condition.kind === 'among') return dialect.among(dialect.read(condition.name), condition.values);
  const { op } = condition;
  const operands = condition.operands.map((operand) => {
    const text = writeCondition(operand, dialect);
    const isAtom = operand.kind === 'value' || operand.kind === 'read';
    const isClause =
      (op === '&&' || op === '||') &&
      (operand.kind !== 'operator' || !['&&', '||', '?:'].includes(operand.op));
    return isAtom || isClause ? text : `(${text})`;
  });
  const special = dialect.operator(op, operands);
  if (special !== undefined) return special;
  if (op === '?:') return `${operands[0]} ? ${operands[1]} : ${operands[2]}`;
  if (op === 'min' || op === 'max') return `${op}(${operands.join(', ')})`;
  return op === '!' ? `!${operands[0]}` : operands.join(` ${op} `);
}

export function describeCondition(condition: Condition): string {
  return writeCondition(condition, {
    value: String,
    read: (name) => name,
    among: (subject, values) =>
      values.length === 1 ? `${subject} == ${values[0]}` : `${subject} in {${values.join(', ')}}`,
    operator: () => undefined,
  });
}
