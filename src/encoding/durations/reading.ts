// Outputs are read once a chain of transitions has ended. So whatever speaks of an output skips the states within one.

import { allOf, type Expr, implication, negation, variablesIn } from '../../model/expr.ts';
import { exprsIn, type Formula, withExprs } from '../../model/formula.ts';
import type { Clause, Model, Property } from '../../model/model.ts';

export function readsOutputs({ variables }: Model, exprs: readonly Expr[]): boolean {
  return [...variablesIn(exprs)].some((id) => variables[id].role === 'output');
}

/** The goals and properties over all states, with those about outputs kept to the settled ones. */
export function whereRead(
  source: Model,
  isSettled: Expr,
  translate: (expr: Expr) => Expr,
): Pick<Model, 'goals' | 'properties'> {
  const gated = (clauses: Clause[], gate: (expr: Expr) => Expr): Clause[] =>
    clauses.map((clause) => {
      const expr = translate(clause.expr);
      return { ...clause, expr: readsOutputs(source, [expr]) ? gate(expr) : expr };
    });
  const goals = source.goals.map((goal) => ({
    ...goal,
    target: gated(goal.target, (expr) => allOf([isSettled, expr])),
    via: gated(goal.via, (expr) => allOf([isSettled, expr])),
    assuming: gated(goal.assuming, (expr) => implication(isSettled, expr)),
  }));
  const properties = source.properties.map((property) => {
    const formula = withExprs(property.formula, translate);
    const isRead = readsOutputs(source, exprsIn(formula));
    return {
      ...property,
      formula: isRead ? new Skipping(isSettled).property(property.kind, formula) : formula,
    };
  });
  return { goals, properties };
}

/** For each operand: whether the operator looks for a state where it holds, or wants it in all on the way. */
const OPERANDS: Record<string, ('some' | 'all')[] | undefined> = {
  G: ['all'],
  H: ['all'],
  AG: ['all'],
  EG: ['all'],
  F: ['some'],
  O: ['some'],
  AF: ['some'],
  EF: ['some'],
  U: ['all', 'some'],
  S: ['all', 'some'],
  AU: ['all', 'some'],
  EU: ['all', 'some'],
  R: ['some', 'all'],
};

/** For each operator of one step, the one that goes on to the nearest settled state. */
const ONWARD: Record<string, string | undefined> = { X: 'U', Y: 'S', AX: 'AU', EX: 'EU' };

class Skipping {
  private readonly isSettled: Expr;

  constructor(isSettled: Expr) {
    this.isSettled = isSettled;
  }

  property(kind: Property['kind'], formula: Formula): Formula {
    if (kind === 'invariant' || kind === 'fair') return this.gated(formula, kind === 'fair' ? 'some' : 'all');
    // These say the same of a first state as of the settled ones that it leads to.
    if (['G', 'F', 'U', 'R', 'AG', 'AF', 'AU'].includes(formula.op)) return this.skipping(formula);
    return this.nearest(kind === 'ctl' ? 'AU' : 'U', this.skipping(formula));
  }

  /** It means in a settled state what the formula does where there are no others. */
  private skipping(formula: Formula): Formula {
    const { op, span } = formula;
    if (formula.expr) return formula;
    const operands = formula.operands.map((operand) => this.skipping(operand));
    const not = (operand: Formula): Formula => ({ op: '!', operands: [operand], span });
    if (op === 'Z') return not({ op: 'Y', operands: [this.nearest('S', not(operands[0]))], span });
    if (ONWARD[op]) return { ...formula, operands: [this.nearest(ONWARD[op], operands[0])] };
    const ways = OPERANDS[op];
    return { ...formula, operands: ways ? operands.map((each, i) => this.gated(each, ways[i])) : operands };
  }

  private nearest(op: string, formula: Formula): Formula {
    const { span } = formula;
    const isPassing = { op: 'atom', operands: [], expr: negation(this.isSettled), span };
    return { op, operands: [isPassing, this.gated(formula, 'some')], span };
  }

  private gated(formula: Formula, way: 'some' | 'all'): Formula {
    const { isSettled } = this;
    const { expr, span } = formula;
    if (expr) {
      return { ...formula, expr: way === 'some' ? allOf([isSettled, expr]) : implication(isSettled, expr) };
    }
    const gate = { op: 'atom', operands: [], expr: way === 'some' ? isSettled : negation(isSettled), span };
    return { op: way === 'some' ? '&&' : '||', operands: [formula, gate], span };
  }
}
