import {
  ALWAYS,
  constant,
  type Expr,
  negation,
  NEVER,
  type QualitativeExpr,
  quantitiesIn,
  type Term,
  variable,
} from '../../model/expr.ts';
import { codesNamed, infinitiesOf, numberOf, SIGNED, signOf } from '../../model/quantity.ts';
import { type Bounds, everyCode, type QuantityType } from '../../model/types.ts';
import { all, any, either, implies, isAmong } from './logic.ts';
import type { Quantities } from './quantities.ts';
import {
  common,
  negated,
  picked,
  product,
  relativeTo,
  type Signs,
  sum,
  times,
  UNKNOWN,
  ZERO,
} from './signs.ts';

/** A landmark for each quantity. */
export type Tuple = ReadonlyMap<number, string>;

export interface Summand {
  factor: 1 | -1;
  term: Term;
}

export interface Conditions {
  holds: (condition: Expr) => Expr;
  /** Where the condition is just changing, so that what depends on it has a different slope on each side. */
  isOnEdge: (condition: Expr) => Expr;
}

export function summandsOf(term: Term, factor: 1 | -1 = 1): Summand[] {
  const opposite = factor === 1 ? -1 : 1;
  if (term.kind === 'negate') return summandsOf(term.operands[0], opposite);
  if (term.kind === 'landmark' && term.name === '0') return [];
  if (term.kind !== '+' && term.kind !== '-') return [{ factor, term }];
  return [
    ...summandsOf(term.operands[0], factor),
    ...summandsOf(term.operands[1], term.kind === '+' ? factor : opposite),
  ];
}

export function differenceOf({ operands: [left, right] }: QualitativeExpr): Term {
  return { kind: '-', operands: [left, right] };
}

export function tuplesOf({ operands, through }: QualitativeExpr): Tuple[] {
  const ids = [...new Set(operands.flatMap(quantitiesIn))];
  return through.map((landmarks) => new Map(ids.map((id, i) => [id, landmarks[i]])));
}

/** The signs of terms, of their directions, and of their distances from corresponding values. */
export class Terms {
  private readonly quantities: Quantities;
  private readonly conditions: Conditions;

  constructor(quantities: Quantities, conditions: Conditions) {
    this.quantities = quantities;
    this.conditions = conditions;
  }

  /** With a tuple, the sign that the term has there. */
  sign(term: Term, at?: Tuple): Signs {
    return this.combine(term, (part) => this.sign(part, at), {
      quantity: (id, next) => {
        const type = this.typeOf(id);
        return at
          ? signsOfCodes(type, codesNamed(type, at.get(id)!)!)
          : signsOfMagnitude(type, variable(id, next));
      },
      landmark: (name) => {
        const type = [SIGNED, ...this.quantities.all.map((each) => each.type)].find((each) =>
          codesNamed(each, name),
        )!;
        return signsOfCodes(type, codesNamed(type, name)!);
      },
      rate: (operand) => (at ? UNKNOWN : this.rate(operand)),
      product: (a, b) => product(this.sign(a, at), this.sign(b, at)),
    });
  }

  direction(term: Term): Signs {
    if (term.kind === 'either') {
      const [ifTrue, ifFalse] = term.operands.map((operand) => this.direction(operand));
      return picked(
        this.conditions.isOnEdge(term.condition),
        UNKNOWN,
        picked(this.conditions.holds(term.condition), ifTrue, ifFalse),
      );
    }
    return this.combine(term, (part) => this.direction(part), {
      quantity: (id, next) => relativeTo(variable(this.quantities.byId.get(id)!.direction, next), 0),
      landmark: () => ZERO,
      rate: (operand) => {
        const curvature =
          operand.kind === 'quantity' ? this.quantities.byId.get(operand.id)!.curvature : undefined;
        return curvature === undefined ? UNKNOWN : relativeTo(variable(curvature), 0);
      },
      product: (a, b) =>
        sum([product(this.direction(a), this.sign(b)), product(this.sign(a), this.direction(b))]),
    });
  }

  /** The sign of the term less its value at the tuple. */
  deviation(term: Term, from: Tuple): Signs {
    return this.combine(term, (part) => this.deviation(part, from), {
      quantity: (id, next) => this.relativeToName(id, next, from.get(id)!),
      landmark: () => ZERO,
      rate: (operand) =>
        operand.kind === 'quantity' && from.get(operand.id) === '0' ? this.rate(operand) : UNKNOWN,
      // ab - a₀b₀ = a(b - b₀) + b₀(a - a₀), and the same with the factors swapped.
      product: (...factors) =>
        common(
          [factors, factors.toReversed()].map(([a, b]) =>
            sum([
              product(this.sign(a), this.deviation(b, from)),
              product(this.sign(b, from), this.deviation(a, from)),
            ]),
          ),
        ),
    });
  }

  /** The sign of the left side less the right, by every way there is to tell it. */
  difference(node: QualitativeExpr): Signs {
    const term = differenceOf(node);
    const summands = summandsOf(term);
    const signs = summands.map(({ factor, term: part }) => times(factor, this.sign(part)));
    const ways = [sum(signs)];
    summands.forEach((first, i) =>
      summands.forEach((second, j) => {
        const others = signs.filter((_, k) => k !== i && k !== j);
        if (first.factor === 1 && second.factor === -1) {
          ways.push(...this.gaps(first.term, second.term).map((gap) => sum([gap, ...others])));
        }
      }),
    );
    const isFinite = (tuple: Tuple): boolean =>
      [...tuple.values()].every((name) => Math.abs(numberOf(name)) !== Infinity);
    const tuples = node.op === '==' ? tuplesOf(node).filter(isFinite) : [];
    return common([...ways, ...tuples.map((tuple) => this.deviation(term, tuple))]);
  }

  /** Whether a state always tells the sign of the difference. */
  isDefinite(node: QualitativeExpr): boolean {
    const summands = summandsOf(differenceOf(node));
    const [first, second] = summands
      .map(({ term }) => term)
      .sort((a, b) => Number(a.kind === 'landmark') - Number(b.kind === 'landmark'));
    if (summands.every(({ term }) => term.kind === 'landmark')) return true;
    if (summands.length === 1 && first.kind === 'rate') return first.operands[0].kind === 'quantity';
    if (summands.length > 2 || first.kind !== 'quantity') return false;
    const name = !second
      ? '0'
      : second.kind === 'landmark' && summands[0].factor !== summands[1].factor
        ? second.name
        : undefined;
    return name !== undefined && codesNamed(this.typeOf(first.id), name) !== undefined;
  }

  /** In an equation, an infinite part needs another to balance it. */
  infinitiesBalance(node: QualitativeExpr): Expr {
    const parts = summandsOf(differenceOf(node)).map(({ factor, term }) => ({
      ...this.infinity(term),
      signs: times(factor, this.sign(term)),
    }));
    const pushes = (sign: keyof Signs): Expr =>
      any(
        ...parts.map(({ surely, signs }) =>
          all(surely, negation(signs[sign === 'positive' ? 'negative' : 'positive'])),
        ),
      );
    const mayPush = (sign: keyof Signs): Expr =>
      any(...parts.map(({ maybe, signs }) => all(maybe, signs[sign])));
    return all(
      implies(pushes('positive'), mayPush('negative')),
      implies(pushes('negative'), mayPush('positive')),
    );
  }

  private infinity(term: Term): { surely: Expr; maybe: Expr } {
    if (term.kind === 'rate') return { surely: NEVER, maybe: ALWAYS };
    if (!('operands' in term)) {
      const isInfinite =
        term.kind === 'quantity'
          ? isAmong(variable(term.id, term.next), infinitiesOf(this.typeOf(term.id)))
          : term.name.endsWith('inf') && !Number.isNaN(numberOf(term.name))
            ? ALWAYS
            : NEVER;
      return { surely: isInfinite, maybe: isInfinite };
    }
    const parts = term.operands.map((operand) => this.infinity(operand));
    const maybe = any(...parts.map((part) => part.maybe));
    if (term.kind === 'either') {
      return {
        surely: either(this.conditions.holds(term.condition), parts[0].surely, parts[1].surely),
        maybe,
      };
    }
    if (term.kind === 'negate') return parts[0];
    const isSurelyInfinite = all(any(...parts.map((part) => part.surely)), negation(this.sign(term).zero));
    return { surely: term.kind === '*' ? isSurelyInfinite : NEVER, maybe };
  }

  /** The signs of one summand less another, told by each landmark that they share. */
  private gaps(first: Term, second: Term): Signs[] {
    if (first.kind === 'landmark' && second.kind === 'quantity') return this.gaps(second, first).map(negated);
    if (first.kind === 'landmark' && second.kind === 'landmark') {
      const orders = this.quantities.all.map(({ type }) =>
        [first, second].map(({ name }) => codesNamed(type, name)),
      );
      return orders
        .flatMap(([a, b]) => (a && b ? [relativeTo(constant(a.min), b.min, b.max)] : []))
        .slice(0, 1);
    }
    if (first.kind !== 'quantity') return [];
    const type = this.typeOf(first.id);
    if (second.kind === 'landmark') {
      return codesNamed(type, second.name) ? [this.relativeToName(first.id, first.next, second.name)] : [];
    }
    if (second.kind !== 'quantity') return [];
    const other = this.typeOf(second.id);
    const areAlike = first.id === second.id || (type.name !== undefined && type.name === other.name);
    const shared = type.landmarks.filter(
      (name) =>
        other.landmarks.includes(name) &&
        (Number.isNaN(numberOf(name)) ? areAlike : Number.isFinite(numberOf(name))),
    );
    return shared.map((name) =>
      sum([
        this.relativeToName(first.id, first.next, name),
        negated(this.relativeToName(second.id, second.next, name)),
      ]),
    );
  }

  private rate(term: Term): Signs {
    return term.kind === 'quantity'
      ? relativeTo(variable(this.quantities.byId.get(term.id)!.rate, term.next), 0)
      : this.direction(term);
  }

  private relativeToName(id: number, next: boolean, name: string): Signs {
    const { min, max } = codesNamed(this.typeOf(id), name)!;
    return relativeTo(variable(id, next), min, max);
  }

  private typeOf(id: number): QuantityType {
    return this.quantities.byId.get(id)!.type;
  }

  /** Sums, negations and choices work alike for a value, a direction and a deviation. */
  private combine(term: Term, of: (part: Term) => Signs, cases: Cases): Signs {
    switch (term.kind) {
      case 'quantity':
        return cases.quantity(term.id, term.next);
      case 'landmark':
        return cases.landmark(term.name);
      case 'rate':
        return cases.rate(term.operands[0]);
      case '*':
        return cases.product(term.operands[0], term.operands[1]);
      case 'either':
        return picked(this.conditions.holds(term.condition), of(term.operands[0]), of(term.operands[1]));
      default:
        return sum(summandsOf(term).map((summand) => times(summand.factor, of(summand.term))));
    }
  }
}

interface Cases {
  quantity: (id: number, next: boolean) => Signs;
  landmark: (name: string) => Signs;
  rate: (operand: Term) => Signs;
  product: (a: Term, b: Term) => Signs;
}

function signsWhere(type: QuantityType, isOneOf: (codes: number[]) => Expr): Signs {
  const mayBe = (sign: number): Expr =>
    isOneOf(everyCode(type).filter((code) => (signOf(type, code) ?? sign) === sign));
  return { negative: mayBe(-1), zero: mayBe(0), positive: mayBe(1) };
}

function signsOfMagnitude(type: QuantityType, magnitude: Expr): Signs {
  return signsWhere(type, (codes) => isAmong(magnitude, codes));
}

function signsOfCodes(type: QuantityType, { min, max }: Bounds): Signs {
  return signsWhere(type, (codes) => (codes.some((code) => min <= code && code <= max) ? ALWAYS : NEVER));
}
