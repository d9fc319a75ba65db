import {
  type Comparison,
  type Expr,
  negation,
  qualitativesIn,
  type QualitativeExpr,
  rewriter,
  termsIn,
  variable,
} from '../../model/expr.ts';
import type { Law } from './laws.ts';
import { all, any } from './logic.ts';
import type { Quantities } from './quantities.ts';
import { mayBe, relativeTo, type Signs } from './signs.ts';
import { differenceOf, Terms } from './terms.ts';
import { OPPOSITES } from '../../model/expr.ts';

/** The code of 0 in a difference. */
const LEVEL = 2;

/** Turns expressions about quantities into expressions about their codes. */
export class Translator {
  readonly terms: Terms;
  /** The equations that define the differences that conditions have needed. */
  readonly definitions: Law[] = [];
  /** True or false in every state. A comparison that a state would not tell gets a quantity of its own. */
  readonly condition: (expr: Expr) => Expr;
  private readonly quantities: Quantities;
  private readonly isPoint: Expr;
  private readonly differences = new Map<string, number>();

  /** `shadowOf` gives the action that stands for another in `enabled(…)`. */
  constructor(quantities: Quantities, isPoint: Expr, shadowOf: (action: number) => number) {
    this.quantities = quantities;
    this.isPoint = isPoint;
    this.condition = rewriter((node) => {
      if (node.kind === 'enabled') return { kind: 'enabled', action: shadowOf(node.action) };
      return node.kind === 'qualitative' ? mayBe(this.signsOf(node, true), node.op as Comparison) : undefined;
    });
    this.terms = new Terms(quantities, {
      holds: this.condition,
      isOnEdge: (condition) => this.isOnEdge(condition),
    });
  }

  /** True wherever some numbers that fit the state make it true. This is how `init` and effects are read. */
  possibility(expr: Expr, isWanted = true): Expr {
    switch (expr.kind) {
      case 'qualitative':
        return mayBe(
          this.signsOf(expr, false),
          isWanted ? (expr.op as Comparison) : OPPOSITES[expr.op as Comparison],
        );
      case 'shared':
      case 'not':
      case 'and':
      case 'or': {
        if (qualitativesIn([expr]).length === 0) break;
        if (expr.kind === 'shared') return this.possibility(expr.value, isWanted);
        if (expr.kind === 'not') return this.possibility(expr.operand, !isWanted);
        return ((expr.kind === 'and') === isWanted ? all : any)(
          ...expr.operands.map((operand) => this.possibility(operand, isWanted)),
        );
      }
      default:
        break;
    }
    return isWanted ? this.condition(expr) : negation(this.condition(expr));
  }

  /** At a point where a comparison in the condition is passing through equality. */
  isOnEdge(condition: Expr): Expr {
    const passing = qualitativesIn([condition]).map((node) => {
      const { negative, positive } = this.terms.direction(differenceOf(node));
      return all(this.signsOf(node, true).zero, any(negative, positive));
    });
    return all(this.isPoint, any(...passing));
  }

  private signsOf(node: QualitativeExpr, mustTell: boolean): Signs {
    const key = JSON.stringify(node.operands);
    const isAboutStep = node.operands.flatMap(termsIn).some((term) => term.kind === 'quantity' && term.next);
    if (mustTell && !isAboutStep && !this.differences.has(key) && !this.terms.isDefinite(node)) {
      const { id } = this.quantities.addDifference(node);
      this.differences.set(key, id);
      const equation: QualitativeExpr = {
        kind: 'qualitative',
        op: '==',
        operands: [differenceOf(node), { kind: 'quantity', id, next: false }],
        through: [],
      };
      this.definitions.push({
        node: equation,
        conditions: [],
        text: 'a comparison of quantities',
        span: this.quantities.variables[id].span,
      });
    }
    const id = this.differences.get(key);
    return id === undefined ? this.terms.difference(node) : relativeTo(variable(id), LEVEL);
  }
}
