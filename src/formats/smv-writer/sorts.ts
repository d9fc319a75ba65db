import type { Expr } from '../../model/expr.ts';
import type { Slot } from '../../model/model.ts';
import { BOOL, boundsOf, type EnumType, INT, type ScalarType } from '../../model/types.ts';
import { branchesOf, isWithin, type Ranges } from './ranges.ts';

/** `BOOL`, `INT` or an enum. Two sorts are the same only if they are one object. */
export type Sort = ScalarType;

export function isEnum(sort: Sort): sort is EnumType {
  return sort.kind === 'enum';
}

/** In the model everything is a number, while SMV keeps booleans, numbers and names apart. This tells them apart again. */
export class Sorts {
  private readonly slots: readonly Slot[];
  private readonly ranges: Ranges;
  private readonly known = new Map<Expr, Sort | undefined>();

  constructor(slots: readonly Slot[], ranges: Ranges) {
    this.slots = slots;
    this.ranges = ranges;
  }

  /** Undefined for a constant, or a choice among constants, which can be written in any. */
  of(expr: Expr): Sort | undefined {
    if (!this.known.has(expr)) this.known.set(expr, this.find(expr));
    return this.known.get(expr);
  }

  /** The one in which all of them can be written. */
  common(exprs: readonly Expr[]): Sort | undefined {
    const sort = exprs.map((expr) => this.of(expr)).find((each) => each !== undefined);
    if (!sort) return undefined;
    const suits = (expr: Expr): boolean =>
      (this.of(expr) ?? sort) === sort && isWithin(this.ranges.of(expr), boundsOf(sort));
    return exprs.every(suits) ? sort : INT;
  }

  private find(expr: Expr): Sort | undefined {
    switch (expr.kind) {
      case 'constant':
        return undefined;
      case 'variable': {
        const { type } = this.slots[expr.id];
        return type.kind === 'bool' ? BOOL : isEnum(type) ? type : INT;
      }
      case 'shared':
        return this.of(expr.value);
      case 'arithmetic':
        return INT;
      case 'choice':
      case 'select':
        return this.common(branchesOf(expr));
      default:
        return BOOL;
    }
  }
}
