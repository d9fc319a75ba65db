import { LimitReached } from '../limit.ts';
import { addTo, constrain, type Cube, type Sum } from './cube.ts';
import type { Prover } from './prover.ts';
import { exactNumber, type Term } from './z3.ts';

/** The range of the left side less the right, where a comparison is true. */
const DIFFERENCES: Record<string, [min: number, max: number] | undefined> = {
  '<=': [-Infinity, 0],
  '<': [-Infinity, -1],
  '>=': [0, Infinity],
  '>': [1, Infinity],
  '=': [0, 0],
};

/** Constraints that hold in the prover's model, and that make a formula true as it is there. */
export function implicantOf(prover: Prover, formula: Term, cube: Cube = new Map()): Cube {
  const { z3 } = prover;
  const visited = new Set<Term>();

  function explain(term: Term, truth = prover.holds(term)): void {
    if (visited.has(term)) return;
    visited.add(term);
    const { op, operands } = z3.shapeOf(term);
    if (op === 'true' || op === 'false') return;
    if (op === 'not') return explain(operands[0], !truth);
    if (op === 'if') return explain(branchOf(operands), truth);
    if (op === 'and' || op === 'or') {
      const needsAll = truth === (op === 'and');
      const reasons = needsAll ? operands : [operands.find((operand) => prover.holds(operand) === truth)!];
      return reasons.forEach((reason) => explain(z3.checked(reason), truth));
    }
    const joinsTruths = operands.length > 0 && typeof prover.solution.valueOf(operands[0]) === 'boolean';
    if (joinsTruths) return operands.forEach((operand) => explain(operand));
    if (!DIFFERENCES[op]) throw new LimitReached('effort', 'Z3 gave a condition that cannot be read.');
    compare(operands, DIFFERENCES[op], truth);
  }

  function branchOf([condition, ifTrue, ifFalse]: Term[]): Term {
    explain(condition);
    return prover.holds(condition) ? ifTrue : ifFalse;
  }

  function compare([left, right]: Term[], range: [number, number], truth: boolean): void {
    const sum: Sum = new Map();
    const offset = exactNumber(gather(left, 1, sum) + gather(right, -1, sum));
    let [min, max] = range;
    if (!truth) {
      const isAbove = min === -Infinity || (max < Infinity && prover.valueOf(left) > prover.valueOf(right));
      [min, max] = isAbove ? [max + 1, Infinity] : [-Infinity, min - 1];
    }
    constrain(cube, { sum, min: min - offset, max: max - offset });
  }

  /** Adds a multiple of the term to the sum, and returns the constant that is left over. */
  function gather(term: Term, factor: number, sum: Sum): number {
    const { op, operands, value } = z3.shapeOf(term);
    if (value !== undefined) return exactNumber(factor * exactNumber(value));
    if (op === 'if') return gather(branchOf(operands), factor, sum);
    if (op === '+' || op === '-') {
      const signOf = (i: number): number => (op === '-' && (i > 0 || operands.length === 1) ? -1 : 1);
      return operands.reduce(
        (total, operand, i) => exactNumber(total + gather(operand, signOf(i) * factor, sum)),
        0,
      );
    }
    const multiplier = op === '*' && operands.length === 2 ? z3.shapeOf(operands[0]).value : undefined;
    if (multiplier !== undefined) {
      return gather(operands[1], exactNumber(factor * exactNumber(multiplier)), sum);
    }
    const plain = op === 'variable' ? term : z3.simplified(withoutChoices(term));
    if (plain !== term) return gather(plain, factor, sum);
    addTo(sum, term, factor);
    return 0;
  }

  function withoutChoices(term: Term): Term {
    const { op, operands } = z3.shapeOf(term);
    if (op === 'if') return withoutChoices(branchOf(operands));
    const plain = operands.map(withoutChoices);
    return plain.every((operand, i) => operand === operands[i])
      ? term
      : z3.library.Z3.update_term(z3.context, term, plain);
  }

  explain(formula, true);
  return cube;
}
