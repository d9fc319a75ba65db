import { problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import { ALWAYS, constant, type Expr, NEVER, share, sharedUnder, variable } from '../../model/expr.ts';
import type { Bounds } from '../../model/types.ts';
import { withCommas } from '../../model/wording.ts';
import { calculation, choice, comparison, connection, constantIn, inverse, selection } from '../smv/build.ts';
import { isWithin, type Ranges } from './ranges.ts';

/** Where an expression is undefined, `value` is arbitrary, but NuSMV can still work it out. */
interface Guarded {
  value: Expr;
  isDefined: Expr;
}

export interface Surroundings {
  ranges: Ranges;
  /** The names of the shared expressions that have one. */
  labels: Map<Expr, string>;
  /** What `enabled(…)` stands for. It is never undefined. */
  enabled: (action: number) => Expr;
  /** In LTL, NuSMV takes conditions out of arithmetic, and then divides by the zero that they guarded against. */
  isInLtl: boolean;
}

const INTEGERS: Bounds = { min: 1 - 2 ** 31, max: 2 ** 31 - 1 };

export function checkFits(bounds: Bounds, span: Span): void {
  if (isWithin(bounds, INTEGERS)) return;
  const message = `A number here can pass ±${withCommas(INTEGERS.max)}, where NuSMV's integers wrap. Narrow the ranges.`;
  throw problem('limit', span, message);
}

const all = (...operands: Expr[]): Expr => connection('and', operands);
const any = (...operands: Expr[]): Expr => connection('or', operands);

/** Rewrites conditions so that no part of them is ever undefined, which NuSMV would refuse. */
export class Totaliser {
  private readonly surroundings: Surroundings;
  /** The variable that each argument becomes. */
  private readonly parameters: readonly number[];
  private readonly known = new Map<Expr, Guarded>();

  constructor(surroundings: Surroundings, parameters: readonly number[] = []) {
    this.surroundings = surroundings;
    this.parameters = parameters;
  }

  /** True just where the condition is defined and true. */
  holds(condition: Expr, span: Span): Expr {
    if (condition.kind === 'and') return all(...condition.operands.map((each) => this.holds(each, span)));
    for (const part of sharedUnder(condition, this.known)) this.visit(part, span);
    const { isDefined, value } = this.visit(condition, span);
    return all(isDefined, value);
  }

  private visit(expr: Expr, span: Span): Guarded {
    if (!this.known.has(expr)) {
      const result = this.guard(expr, (part) => this.visit(part, span), span);
      checkFits(this.surroundings.ranges.of(result.value), span);
      this.known.set(expr, result);
    }
    return this.known.get(expr)!;
  }

  private guard(expr: Expr, visit: (part: Expr) => Guarded, span: Span): Guarded {
    const defined = (value: Expr): Guarded => ({ value, isDefined: ALWAYS });
    switch (expr.kind) {
      case 'constant':
      case 'variable':
        return defined(expr);
      case 'argument':
        return defined(variable(this.parameters[expr.index]));
      case 'enabled':
        return defined(this.surroundings.enabled(expr.action));
      case 'holds':
        return defined(this.holds(expr.operand, span));
      case 'not':
        return { ...visit(expr.operand), value: inverse(visit(expr.operand).value) };
      case 'shared':
        return this.shared(expr, visit(expr.value));
      case 'and':
      case 'or':
        return shortCircuit(expr.kind, expr.operands.map(visit));
      case 'compare':
      case 'arithmetic':
        return this.binary(expr, visit(expr.left), visit(expr.right), span);
      case 'choice':
        return chosen(visit(expr.condition), visit(expr.ifTrue), visit(expr.ifFalse));
      case 'select':
        return this.selected(visit(expr.index), expr.options.map(visit));
      default:
        throw new Error(`A finite .tell model has no expression of the kind ${expr.kind}.`);
    }
  }

  private shared(original: Expr, inner: Guarded): Guarded {
    const { labels } = this.surroundings;
    const value = share(inner.value);
    if (labels.has(original) && value !== inner.value) labels.set(value, labels.get(original)!);
    return { value, isDefined: share(inner.isDefined) };
  }

  private binary(
    expr: Expr & { kind: 'compare' | 'arithmetic' },
    left: Guarded,
    right: Guarded,
    span: Span,
  ): Guarded {
    const isDefined = all(left.isDefined, right.isDefined);
    if (expr.kind === 'compare') return { value: comparison(expr.op, left.value, right.value), isDefined };
    if (expr.op !== '/' && expr.op !== '%') {
      return { value: calculation(expr.op, left.value, right.value), isDefined };
    }
    const { ranges, isInLtl } = this.surroundings;
    const divisor = share(right.value);
    const mayBeZero = isWithin({ min: 0, max: 0 }, ranges.of(divisor));
    const isNonZero = mayBeZero ? comparison('!=', divisor, constant(0)) : ALWAYS;
    const needsArithmetic = isInLtl && (mayBeZero || divisor.kind === 'shared');
    const safe = needsArithmetic ? this.oneForZero(divisor, span) : choice(isNonZero, divisor, constant(1));
    return { value: calculation(expr.op, left.value, safe), isDefined: all(isDefined, isNonZero) };
  }

  /** `n + 1 / (3 * n + 1)`, which is `n` for every `n` but 0. */
  private oneForZero(number: Expr, span: Span): Expr {
    const spread = calculation('+', calculation('*', constant(3), number), constant(1));
    checkFits(this.surroundings.ranges.of(spread), span);
    return calculation('+', number, calculation('/', constant(1), spread));
  }

  /** A `select` is printed with its last option for every index that it does not have. */
  private selected({ value: place, isDefined }: Guarded, options: readonly Guarded[]): Guarded {
    const last = options.length - 1;
    const index = last === 0 ? place : share(place);
    const { min, max } = this.surroundings.ranges.of(index);
    const isInside =
      last === 0
        ? comparison('==', index, constant(0))
        : all(
            min < 0 ? comparison('>=', index, constant(0)) : ALWAYS,
            max > last ? comparison('<=', index, constant(last)) : ALWAYS,
          );
    const among = (part: keyof Guarded): Expr => {
      const parts = options.map((option) => option[part]);
      return last === 0 ? parts[0] : selection(index, parts);
    };
    return { value: among('value'), isDefined: all(isDefined, isInside, among('isDefined')) };
  }
}

function chosen(condition: Guarded, ifTrue: Guarded, ifFalse: Guarded): Guarded {
  return {
    value: choice(condition.value, ifTrue.value, ifFalse.value),
    isDefined: all(condition.isDefined, choice(condition.value, ifTrue.isDefined, ifFalse.isDefined)),
  };
}

/** An operand need not be defined where one before it decides. */
function shortCircuit(kind: 'and' | 'or', operands: readonly Guarded[]): Guarded {
  const needs: Expr[] = [];
  let deciders = [NEVER];
  for (const { value, isDefined } of operands) {
    if (constantIn(isDefined) !== 1) {
      deciders = [share(connection('or', deciders))];
      needs.push(any(deciders[0], isDefined));
    }
    deciders.push(kind === 'and' ? inverse(value) : value);
  }
  const values = operands.map(({ value }) => value);
  return { value: connection(kind, values), isDefined: connection('and', needs) };
}
