import { arithmetic, compared, constant, type Expr, plus } from '../../model/expr.ts';
import type { Constraint } from '../../solvers/integers/cube.ts';
import { exactNumber, type Term, type Z3 } from '../../solvers/integers/z3.ts';
import { LimitReached } from '../../solvers/limit.ts';

/** Z3's constraints as comparisons of the model's own. */
export class Atoms {
  private readonly z3: Z3;
  private readonly variables: ReadonlyMap<Term, Expr & { kind: 'variable' }>;

  constructor(z3: Z3, variables: ReadonlyMap<Term, Expr & { kind: 'variable' }>) {
    this.z3 = z3;
    this.variables = variables;
  }

  of({ sum, min, max }: Constraint): Expr[] {
    const parts = [...sum].sort(([a], [b]) => this.rankOf(a) - this.rankOf(b));
    const { op, operands } = this.z3.shapeOf(parts[0][0]);
    // A remainder of zero means the same whichever way negative numbers are divided.
    if (op === 'mod' && parts.length === 1 && (min === max || max === 0 || min === 1)) {
      const [dividend, divisor] = operands.map((operand) => this.exprOf(operand));
      const rest = arithmetic('%', plus(dividend, min === max ? -min : 0), divisor);
      return [compared('==', rest, constant(0))];
    }

    const sign = Math.sign(parts[0][1]);
    const sideOf = (side: number): Expr[] =>
      parts
        .filter(([, factor]) => factor * side > 0)
        .map(([part, factor]) => this.multiple(part, Math.abs(factor)));
    const [left, right] = [total(sideOf(sign)), total(sideOf(-sign))];
    const [low, high] = sign > 0 ? [min, max] : [-max, -min];
    if (low === high) return [compared('==', left, plus(right, low))];
    return [
      ...(low > -Infinity ? [compared('>=', left, plus(right, low))] : []),
      ...(high < Infinity ? [compared('<=', left, plus(right, high))] : []),
    ];
  }

  private rankOf(part: Term): number {
    return this.variables.get(part)?.id ?? this.variables.size;
  }

  private multiple(part: Term, factor: number): Expr {
    return factor === 1 ? this.exprOf(part) : arithmetic('*', constant(factor), this.exprOf(part));
  }

  private exprOf(term: Term): Expr {
    const { op, operands, value } = this.z3.shapeOf(term);
    if (value !== undefined) return constant(exactNumber(value));
    if (this.variables.has(term)) return this.variables.get(term)!;
    const parts = operands.map((operand) => this.exprOf(operand));
    if (op === '+') {
      return total([
        ...parts.filter(({ kind }) => kind !== 'constant'),
        ...parts.filter(({ kind }) => kind === 'constant'),
      ]);
    }
    if (op === '*') return parts.reduce((product, factor) => arithmetic('*', product, factor));
    const [dividend, divisor] = parts;
    if ((op !== 'mod' && op !== 'div') || divisor.kind !== 'constant') {
      throw new LimitReached('effort', 'Z3 gave a condition that cannot be written.');
    }
    const size = constant(Math.abs(divisor.value));
    const rest = arithmetic('%', arithmetic('+', arithmetic('%', dividend, size), size), size);
    return op === 'mod' ? rest : arithmetic('/', arithmetic('-', dividend, rest), divisor);
  }
}

function total(parts: readonly Expr[]): Expr {
  if (parts.length === 0) return constant(0);
  return parts.reduce((sum, part) =>
    part.kind === 'constant' ? plus(sum, part.value) : arithmetic('+', sum, part),
  );
}
