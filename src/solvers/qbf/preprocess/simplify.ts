import { type Lit, literal, negate } from '../../sat/index.ts';
import type { Matrix } from './matrix.ts';
import { assignPure, eliminateVariable, removeBlocked, replaceEquivalent } from './rules.ts';
import { subsumeWith } from './subsume.ts';

const MAX_WORK = 20_000_000;

type Rule = (matrix: Matrix, lit: Lit) => void;

function onBothSigns(rule: Rule): Rule {
  return (matrix, lit) => [lit, negate(lit)].forEach((each) => rule(matrix, each));
}

/** Simplifications that leave the clauses of gates recognisable. */
export function simplifyGently(matrix: Matrix): void {
  simplify(matrix, [onBothSigns(assignPure), replaceEquivalent], false);
}

export function simplifyFully(matrix: Matrix): void {
  const rules = [onBothSigns(assignPure), replaceEquivalent, onBothSigns(removeBlocked), eliminateVariable];
  simplify(matrix, rules, true);
}

/** Tries the rules on each variable, innermost first, and again wherever clauses have changed. */
function simplify(matrix: Matrix, rules: Rule[], subsumes: boolean): void {
  const { isTouched, fresh } = matrix;
  const workLimit = matrix.work + MAX_WORK;
  const mayGoOn = (): boolean => !matrix.isFalse && matrix.work < workLimit;

  function settle(): void {
    matrix.propagateUnits();
    while (subsumes && fresh.length > 0 && mayGoOn()) {
      const clause = fresh.pop()!;
      if (!clause.isRemoved) subsumeWith(matrix, clause);
      matrix.propagateUnits();
    }
  }

  isTouched.fill(1);
  settle();
  for (let isChanging = true; isChanging && mayGoOn();) {
    isChanging = false;
    matrix.spend(matrix.variables);
    for (const variable of matrix.prefix.flatMap(({ inputs }) => inputs).reverse()) {
      if (!isTouched[variable] || !mayGoOn()) continue;
      isTouched[variable] = 0;
      isChanging = true;
      for (const rule of rules) rule(matrix, literal(variable));
      settle();
    }
    const depthBefore = matrix.prefix.length;
    matrix.mergeBlocks();
    if (matrix.prefix.length < depthBefore) isTouched.fill(1);
  }
  matrix.mergeBlocks();
}
