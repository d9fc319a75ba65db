import { evaluate } from './evaluate.ts';
import { constant, type Expr, nodesOf, type QualitativeExpr, rewriter } from './expr.ts';
import type { Model, Variable } from './model.ts';
import type { Value } from './types.ts';

/** A variable as it is now, or as it was before the step. */
export interface Read {
  name: string;
  before?: true;
}

/** A condition on what a test can read, in a form that every target language can say. */
export type Condition =
  | { kind: 'value'; value: Value }
  | ({ kind: 'read' } & Read)
  | ({ kind: 'among'; values: Value[] } & Read)
  // An operator of the modelling language, `?:`, `min` or `max`. A divisor is never zero.
  | { kind: 'operator'; op: string; operands: Condition[] };

type VariableNode = Extract<Expr, { kind: 'variable' }>;

/** What a test knows without reading anything. */
export interface Knowledge {
  codeOf: (variable: VariableNode) => number | undefined;
  args?: readonly number[];
  /** The expression is about a step, so that a name without a prime is the value before it. */
  isAboutStep?: boolean;
  compareQuantities?: (comparison: QualitativeExpr) => Condition | undefined;
}

/** Beyond this, a condition is no longer something that a reader of the test could check. */
const MOST_TERMS = 500;

class Inexpressible extends Error {}

/** The expression with what is known filled in; undefined if it needs more than a test can read. */
export function conditionOf(model: Model, root: Expr, knowledge: Knowledge): Condition | undefined {
  const fillIn = rewriter((node) => {
    const code =
      node.kind === 'variable'
        ? knowledge.codeOf(node)
        : node.kind === 'argument'
          ? knowledge.args![node.index]
          : undefined;
    return code === undefined ? undefined : constant(code);
  });
  try {
    return new Translator(model, knowledge).visit(fillIn(root), true);
  } catch (error) {
    if (error instanceof Inexpressible) return undefined;
    throw error;
  }
}

export function operator(op: string, ...operands: Condition[]): Condition {
  return { kind: 'operator', op, operands };
}

export function literal(value: Value): Condition {
  return { kind: 'value', value };
}

export function connected(op: '&&' | '||', conditions: readonly Condition[]): Condition {
  const neutral = op === '&&';
  const operands = conditions.filter((each) => each.kind !== 'value' || each.value !== neutral);
  if (operands.some((each) => each.kind === 'value')) return literal(!neutral);
  return operands.length > 1 ? operator(op, ...operands) : (operands[0] ?? literal(neutral));
}

export function readsIn(condition: Condition): Read[] {
  if (condition.kind === 'value') return [];
  if (condition.kind !== 'operator') return [{ name: condition.name, before: condition.before }];
  return [
    ...new Map(
      condition.operands.flatMap(readsIn).map((read) => [`${read.before} ${read.name}`, read]),
    ).values(),
  ];
}

function isConstant(expr: Expr): boolean {
  return nodesOf([expr]).every(
    ({ kind }) => kind !== 'variable' && kind !== 'enabled' && kind !== 'qualitative',
  );
}

function valueOfConstant(expr: Expr): number {
  const result = evaluate(expr, { state: [] });
  if (result === undefined) throw new Inexpressible();
  return Number(result);
}

function asNumber(condition: Condition): Condition {
  return operator('?:', condition, literal(1), literal(0));
}

class Translator {
  private readonly model: Model;
  private readonly knowledge: Knowledge;
  private terms = 0;

  constructor(model: Model, knowledge: Knowledge) {
    this.model = model;
    this.knowledge = knowledge;
  }

  /** Gives a truth value or a number, as asked. */
  visit(expr: Expr, isTruth: boolean): Condition {
    if (++this.terms > MOST_TERMS) throw new Inexpressible();
    if (isConstant(expr)) return literal(isTruth ? valueOfConstant(expr) === 1 : valueOfConstant(expr));
    switch (expr.kind) {
      case 'variable':
        return this.variable(expr, isTruth);
      case 'shared':
        return this.visit(expr.value, isTruth);
      case 'select': {
        const option = isConstant(expr.index) && expr.options[valueOfConstant(expr.index)];
        if (!option) throw new Inexpressible();
        return this.visit(option, isTruth);
      }
      case 'choice': {
        const { condition, ifTrue, ifFalse } = expr;
        if (isConstant(condition)) return this.visit(valueOfConstant(condition) ? ifTrue : ifFalse, isTruth);
        return operator(
          '?:',
          this.visit(condition, true),
          this.visit(ifTrue, isTruth),
          this.visit(ifFalse, isTruth),
        );
      }
      case 'arithmetic': {
        if ('&|^'.includes(expr.op)) throw new Inexpressible();
        const divides = expr.op === '/' || expr.op === '%';
        if (divides && (!isConstant(expr.right) || valueOfConstant(expr.right) === 0)) {
          throw new Inexpressible();
        }
        return operator(expr.op, this.visit(expr.left, false), this.visit(expr.right, false));
      }
      default:
        return isTruth ? this.truth(expr) : asNumber(this.truth(expr));
    }
  }

  private truth(expr: Expr): Condition {
    if (expr.kind === 'compare') return this.comparison(expr);
    if (expr.kind === 'and' || expr.kind === 'or') {
      return this.connection(expr.kind === 'and' ? '&&' : '||', expr.operands);
    }
    const condition =
      expr.kind === 'not'
        ? this.visit(expr.operand, true)
        : expr.kind === 'qualitative'
          ? this.knowledge.compareQuantities?.(expr)
          : undefined;
    if (!condition) throw new Inexpressible();
    if (expr.kind !== 'not') return condition;
    return condition.kind === 'value' ? literal(!condition.value) : operator('!', condition);
  }

  /** Stops at an operand that settles it, because the later ones may be undefined there. */
  private connection(op: '&&' | '||', exprs: readonly Expr[]): Condition {
    const operands: Condition[] = [];
    for (const expr of exprs) {
      const operand = this.visit(expr, true);
      operands.push(operand);
      if (operand.kind === 'value' && operand.value === (op === '||')) break;
    }
    return connected(op, operands);
  }

  private comparison(expr: Extract<Expr, { kind: 'compare' }>): Condition {
    const { op, left, right } = expr;
    const subject = isConstant(right) ? left : isConstant(left) ? right : undefined;
    const type = subject?.kind === 'variable' && this.model.variables[subject.id].type;
    if (type && type.kind === 'enum') {
      const passes = (code: number): boolean =>
        valueOfConstant(rewriter((node) => (node === subject ? constant(code) : undefined))(expr)) === 1;
      return { kind: 'among', ...this.read(subject), values: type.values.filter((_, code) => passes(code)) };
    }
    const areTruths = (op === '==' || op === '!=') && (this.isTruth(left) || this.isTruth(right));
    return operator(op, this.visit(left, areTruths), this.visit(right, areTruths));
  }

  private isTruth(expr: Expr): boolean {
    if (expr.kind === 'shared') return this.isTruth(expr.value);
    if (expr.kind === 'variable') return this.model.variables[expr.id].type.kind === 'bool';
    return ['not', 'and', 'or', 'compare'].includes(expr.kind);
  }

  private variable(node: VariableNode, isTruth: boolean): Condition {
    const { type } = this.model.variables[node.id];
    const read = this.read(node);
    if (type.kind === 'bool' && !isTruth) return asNumber({ kind: 'read', ...read });
    if (type.kind !== 'enum') return { kind: 'read', ...read };
    const positionFrom = (code: number): Condition =>
      code === type.values.length - 1
        ? literal(code)
        : operator(
            '?:',
            { kind: 'among', ...read, values: [type.values[code]] },
            literal(code),
            positionFrom(code + 1),
          );
    if ((this.terms += type.values.length) > MOST_TERMS) throw new Inexpressible();
    return positionFrom(0);
  }

  private read({ id, next }: VariableNode): Read {
    const { name, role, recalls }: Variable = this.model.variables[id];
    if (recalls?.kind === 'variable') return { ...this.read(recalls), before: true };
    if (role !== 'output' && role !== 'uncontrolled') throw new Inexpressible();
    return { name, before: (this.knowledge.isAboutStep && !next) || undefined };
  }
}
