import { type Lit, literal, negate, type SatAnswer, SatSolver } from '../../solvers/sat/index.ts';
import type { Effort } from './effort.ts';

export const TRUE = literal(0);
export const FALSE = negate(TRUE);

/** In units of effort. */
const WORK_PER_VARIABLE = 50;

/** Gates as clauses. A constant operand, or a single one, costs no variable. */
export class Formula {
  private readonly solver: SatSolver;
  private readonly effort: Effort;

  constructor(effort: Effort) {
    this.effort = effort;
    this.solver = new SatSolver({ poll: effort.poll });
    this.require([this.fresh()]);
  }

  fresh(): Lit {
    this.effort.spend(WORK_PER_VARIABLE);
    return literal(this.solver.addVariable());
  }

  /** One of them must hold. */
  require(lits: readonly Lit[]): void {
    this.solver.addClause(lits);
  }

  and(operands: readonly Lit[]): Lit {
    if (operands.includes(FALSE)) return FALSE;
    const open = operands.filter((lit) => lit !== TRUE);
    if (open.length <= 1) return open[0] ?? TRUE;
    const result = this.fresh();
    for (const lit of open) this.require([negate(result), lit]);
    const converse = open.map(negate);
    converse.push(result);
    this.require(converse);
    return result;
  }

  xor(a: Lit, b: Lit): Lit {
    if (a === FALSE || a === TRUE) return a === TRUE ? negate(b) : b;
    if (b === FALSE || b === TRUE) return b === TRUE ? negate(a) : a;
    const result = this.fresh();
    this.requireDifferent(result, a, b);
    this.requireDifferent(negate(result), a, negate(b));
    return result;
  }

  requireDifferent(condition: Lit, a: Lit, b: Lit): void {
    this.require([negate(condition), a, b]);
    this.require([negate(condition), negate(a), negate(b)]);
  }

  solve(assumption: Lit, conflicts: number): SatAnswer {
    const before = this.solver.work;
    const answer = this.solver.solve([assumption], conflicts);
    this.effort.spend(this.solver.work - before);
    return answer;
  }

  value(lit: Lit): boolean {
    return this.solver.value(lit);
  }
}
