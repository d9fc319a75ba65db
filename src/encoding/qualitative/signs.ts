import { ALWAYS, type Comparison, type Expr, NEVER } from '../../model/expr.ts';
import { all, any, either, is } from './logic.ts';

/** The signs that a number may have, each as a condition on the state. */
export interface Signs {
  negative: Expr;
  zero: Expr;
  positive: Expr;
}

export const ZERO: Signs = { negative: NEVER, zero: ALWAYS, positive: NEVER };
export const UNKNOWN: Signs = { negative: ALWAYS, zero: ALWAYS, positive: ALWAYS };

function bySign(of: (sign: keyof Signs) => Expr): Signs {
  return { negative: of('negative'), zero: of('zero'), positive: of('positive') };
}

/** The sign of a code's distance from a run of codes. */
export function relativeTo(code: Expr, lowest: number, highest = lowest): Signs {
  return {
    negative: is(code, '<', lowest),
    zero: all(is(code, '>=', lowest), is(code, '<=', highest)),
    positive: is(code, '>', highest),
  };
}

export function negated({ negative, zero, positive }: Signs): Signs {
  return { negative: positive, zero, positive: negative };
}

export function times(factor: 1 | -1, signs: Signs): Signs {
  return factor === 1 ? signs : negated(signs);
}

export function sum(terms: readonly Signs[]): Signs {
  return terms.reduce(
    (a, b) => ({
      negative: any(a.negative, b.negative),
      zero: any(all(a.zero, b.zero), all(a.negative, b.positive), all(a.positive, b.negative)),
      positive: any(a.positive, b.positive),
    }),
    ZERO,
  );
}

export function product(a: Signs, b: Signs): Signs {
  return {
    negative: any(all(a.negative, b.positive), all(a.positive, b.negative)),
    zero: any(a.zero, b.zero),
    positive: any(all(a.positive, b.positive), all(a.negative, b.negative)),
  };
}

/** Of several ways to work out the signs of one number. */
export function common(ways: readonly Signs[]): Signs {
  return bySign((sign) => all(...ways.map((way) => way[sign])));
}

export function picked(condition: Expr, ifTrue: Signs, ifFalse: Signs): Signs {
  return bySign((sign) => either(condition, ifTrue[sign], ifFalse[sign]));
}

export function mayAgree(a: Signs, b: Signs): Expr {
  return any(...Object.values(common([a, b])));
}

/** Whether the number may stand so to zero. */
export function mayBe({ negative, zero, positive }: Signs, op: Comparison): Expr {
  return any(
    ['<', '<=', '!='].includes(op) ? negative : NEVER,
    ['<=', '==', '>='].includes(op) ? zero : NEVER,
    ['>', '>=', '!='].includes(op) ? positive : NEVER,
  );
}
