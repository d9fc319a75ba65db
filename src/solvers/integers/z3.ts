import type {
  Z3_ast,
  Z3_context,
  Z3_func_decl,
  Z3_sort,
  Z3LowLevel,
} from 'z3-solver/build/low-level/index.js';
import { LimitReached } from '../limit.ts';

export type Z3Library = Z3LowLevel;

/** A number or a truth value. Equal terms are the same object of Z3's, and stay valid as long as their context. */
export type Term = Z3_ast;

export type Operator = 'and' | 'or' | 'not' | 'if' | '=' | '<=' | '+' | '-' | '*' | 'div' | 'mod';

export interface Shape {
  /** Z3's name for the operator, or `variable`, `number` or `quantifier`. */
  op: string;
  operands: Term[];
  value?: bigint;
}

/** Builds and takes apart Z3's terms. Its calls block, and so need no threads and no shared memory between workers. */
export class Z3 {
  private static latest?: Z3;
  readonly library: Z3Library;
  readonly context: Z3_context;
  readonly integers: Z3_sort;
  private readonly shapes = new Map<Term, Shape>();
  private readonly names = new Map<Z3_func_decl, string>();
  private readonly supports = new Map<Term, ReadonlySet<Term>>();
  private readonly numbers = new Map<number | bigint, Term>();
  private variableCount = 0;

  private constructor(library: Z3Library) {
    const { Z3: api } = library;
    const config = api.mk_config();
    this.library = library;
    this.context = api.mk_context(config);
    this.integers = api.mk_int_sort(this.context);
    api.del_config(config);
  }

  /** Z3 frees nothing by itself, so each job begins with this, and all earlier terms are gone. */
  static restart(library: Z3Library): void {
    Z3.latest?.library.Z3.del_context(Z3.latest.context);
    Z3.latest = new Z3(library);
  }

  static get current(): Z3 {
    if (!Z3.latest) throw new Error('A model with unbounded integers was solved before Z3 was loaded.');
    return Z3.latest;
  }

  newVariable(): Term {
    const { context, library } = this;
    const term = library.Z3.mk_const(
      context,
      library.Z3.mk_int_symbol(context, this.variableCount++),
      this.integers,
    );
    this.shapes.set(term, { op: 'variable', operands: [] });
    return term;
  }

  number(value: number | bigint): Term {
    if (!this.numbers.has(value)) {
      this.numbers.set(value, this.library.Z3.mk_numeral(this.context, String(value), this.integers));
    }
    return this.numbers.get(value)!;
  }

  apply(op: Operator, ...operands: Term[]): Term {
    const { context } = this;
    const { Z3: api } = this.library;
    const [a, b, c] = operands;
    switch (op) {
      case 'and':
        return operands.length > 1
          ? this.checked(api.mk_and(context, operands))
          : (a ?? api.mk_true(context));
      case 'or':
        return operands.length > 1
          ? this.checked(api.mk_or(context, operands))
          : (a ?? api.mk_false(context));
      case 'not':
        return this.checked(api.mk_not(context, a));
      case 'if':
        return this.checked(api.mk_ite(context, a, b, c));
      case '=':
        return this.checked(api.mk_eq(context, a, b));
      case '<=':
        return this.checked(api.mk_le(context, a, b));
      case '+':
        return operands.length > 1 ? this.checked(api.mk_add(context, operands)) : a;
      case '-':
        return this.checked(api.mk_sub(context, operands));
      case '*':
        return this.checked(api.mk_mul(context, operands));
      case 'div':
        return this.checked(api.mk_div(context, a, b));
      case 'mod':
        return this.checked(api.mk_mod(context, a, b));
    }
  }

  /** Either bound may be infinite. */
  between(term: Term, min: number, max: number): Term {
    if (min === max) return this.apply('=', term, this.number(min));
    const lower = min > -Infinity ? [this.apply('<=', this.number(min), term)] : [];
    const upper = max < Infinity ? [this.apply('<=', term, this.number(max))] : [];
    return this.apply('and', ...lower, ...upper);
  }

  substituted(term: Term, from: Term[], to: Term[]): Term {
    return this.checked(this.library.Z3.substitute(this.context, term, from, to));
  }

  simplified(term: Term): Term {
    return this.checked(this.library.em._Z3_simplify(this.context, term) as Term);
  }

  forAll(variables: readonly Term[], formula: Term): Term {
    const { context } = this;
    const { Z3: api } = this.library;
    const bound = variables.map((variable) => api.to_app(context, variable));
    return bound.length === 0 ? formula : this.checked(api.mk_forall_const(context, 0, bound, [], formula));
  }

  shapeOf(term: Term): Shape {
    if (!this.shapes.has(term)) this.shapes.set(term, this.inspect(term));
    return this.shapes.get(term)!;
  }

  variablesIn(term: Term): ReadonlySet<Term> {
    if (!this.supports.has(term)) {
      const { op, operands } = this.shapeOf(term);
      const found = new Set(op === 'variable' ? [term] : []);
      for (const operand of operands) this.variablesIn(operand).forEach((variable) => found.add(variable));
      this.supports.set(term, found);
    }
    return this.supports.get(term)!;
  }

  /** A call that fails gives nothing, and throws nothing. */
  checked<T>(result: T | null | undefined): T {
    if (result === null || result === undefined || result === 0) {
      throw new LimitReached('memory', 'Z3 gave up.');
    }
    return result;
  }

  private inspect(term: Term): Shape {
    const { context } = this;
    const { Z3: api } = this.library;
    if (!api.is_app(context, term)) return { op: 'quantifier', operands: [] };
    const app = api.to_app(context, term);
    const declaration = api.get_app_decl(context, app);
    if (!this.names.has(declaration)) {
      this.names.set(declaration, api.get_symbol_string(context, api.get_decl_name(context, declaration)));
    }
    const op = this.names.get(declaration)!;
    if (op === 'Int') {
      return { op: 'number', operands: [], value: BigInt(api.get_numeral_string(context, term)) };
    }
    const length = api.get_app_num_args(context, app);
    return { op, operands: Array.from({ length }, (_, i) => api.get_app_arg(context, app, i)) };
  }
}

/** Models, tests and the languages that they are exported to all count in doubles. */
export function exactNumber(value: bigint | number): number {
  if (Number.isSafeInteger(Number(value))) return Number(value);
  throw new LimitReached('memory', 'The search met a number beyond 2^53.');
}
