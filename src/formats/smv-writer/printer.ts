import { holds } from '../../model/evaluate.ts';
import { constant, equality, type Expr, sharedUnder } from '../../model/expr.ts';
import { BOOL, INT } from '../../model/types.ts';
import { inverse } from '../smv/build.ts';
import { atom, BINDING, caseOf, infix, membership, operand, type Phrase } from './phrase.ts';
import { isWithin, type Ranges } from './ranges.ts';
import { isEnum, type Sort, Sorts } from './sorts.ts';
import type { Vocabulary } from './vocabulary.ts';

type Of<Kind extends Expr['kind']> = Expr & { kind: Kind };

/** A shared expression without a name gets one if its text is longer. */
const LONGEST_REPEATED = 48;

/** Writes expressions that are never undefined as SMV, and collects the definitions that they need. */
export class Printer {
  /** Each after those that it uses. */
  readonly definitions: { name: string; text: string }[] = [];
  private readonly vocabulary: Vocabulary;
  private readonly ranges: Ranges;
  private readonly labels: ReadonlyMap<Expr, string>;
  private readonly sorts: Sorts;
  private readonly defined = new Map<string, Phrase>();
  private readonly shared = new Map<Expr, Map<Sort, Phrase>>();
  private unnamed = 0;

  constructor(vocabulary: Vocabulary, ranges: Ranges, labels: ReadonlyMap<Expr, string>) {
    this.vocabulary = vocabulary;
    this.ranges = ranges;
    this.labels = labels;
    this.sorts = new Sorts(vocabulary.entries, ranges);
  }

  condition(expr: Expr): Phrase {
    for (const part of sharedUnder(expr, this.shared)) {
      const sort = this.sorts.of(part);
      if (sort) this.print(part, sort);
    }
    return this.print(expr, BOOL);
  }

  private print(expr: Expr, wanted: Sort): Phrase {
    const sort = this.sorts.of(expr) ?? wanted;
    const phrase = this.inOwnSort(expr, sort);
    if (sort === wanted) return phrase;
    const number = this.asNumber(phrase, sort);
    return wanted === INT ? number : infix(number, '=', atom('1'), BINDING.compare);
  }

  private asNumber(phrase: Phrase, sort: Sort): Phrase {
    if (!isEnum(sort)) return sort === BOOL ? atom(`toint(${phrase.text})`) : phrase;
    const tests = sort.values.map((value) => membership(phrase, [value]));
    const ranks = sort.values.map((_, code) => atom(String(code)));
    return this.define(
      caseOf(tests, ranks),
      phrase.text.length > LONGEST_REPEATED ? 'rank' : `${phrase.text} rank`,
    );
  }

  private inOwnSort(expr: Expr, sort: Sort): Phrase {
    switch (expr.kind) {
      case 'constant':
        if (isEnum(sort)) return atom(sort.values[expr.value]);
        return atom(sort === INT ? String(expr.value) : expr.value ? 'TRUE' : 'FALSE');
      case 'variable': {
        const { name } = this.vocabulary.entries[expr.id];
        return atom(expr.next ? `next(${name})` : name);
      }
      case 'shared':
        return this.sharing(expr, sort);
      case 'not':
        return this.negation(expr.operand);
      case 'and':
      case 'or':
        return this.connection(expr);
      case 'compare':
        return this.comparison(expr);
      case 'arithmetic':
        return this.arithmetic(expr);
      case 'choice': {
        const parts = [
          this.print(expr.condition, BOOL),
          this.print(expr.ifTrue, sort),
          this.print(expr.ifFalse, sort),
        ];
        const [condition, ifTrue, ifFalse] = parts.map((part) => operand(part, BINDING.compare));
        return atom(`(${condition} ? ${ifTrue} : ${ifFalse})`);
      }
      case 'select':
        return this.selection(expr, sort);
      default:
        throw new Error(`An expression of the kind ${expr.kind} must be rewritten first.`);
    }
  }

  private sharing(expr: Of<'shared'>, sort: Sort): Phrase {
    const known = this.shared.get(expr) ?? new Map<Sort, Phrase>();
    this.shared.set(expr, known);
    if (!known.has(sort)) {
      const [phrase, label] = [this.print(expr.value, sort), this.labels.get(expr)];
      known.set(sort, label || phrase.text.length > LONGEST_REPEATED ? this.define(phrase, label) : phrase);
    }
    return known.get(sort)!;
  }

  private define({ text }: Phrase, label?: string): Phrase {
    const key = JSON.stringify([label, text]);
    if (!this.defined.has(key)) {
      const name = this.vocabulary.namer.fresh(label ?? `term${++this.unnamed}`);
      this.definitions.push({ name, text });
      this.defined.set(key, atom(name));
    }
    return this.defined.get(key)!;
  }

  private negation(expr: Expr): Phrase {
    if (expr.kind === 'compare' && expr.op === '==') return this.comparison({ ...expr, op: '!=' });
    return atom(`!${operand(this.print(expr, BOOL), BINDING.atom)}`);
  }

  private connection({ kind, operands }: Expr & { kind: 'and' | 'or' }): Phrase {
    if (kind === 'or' && operands.length === 2 && operands[0].kind === 'not') {
      return infix(
        this.print(operands[0].operand, BOOL),
        '->',
        this.print(operands[1], BOOL),
        BINDING.implies,
      );
    }
    const texts = new Set(operands.map((each) => operand(this.print(each, BOOL), BINDING[kind])));
    return { text: [...texts].join(kind === 'and' ? ' & ' : ' | '), binding: BINDING[kind] };
  }

  private comparison(expr: Of<'compare'>): Phrase {
    const { op, left, right } = expr;
    const sort = this.sorts.common([left, right]) ?? INT;
    const isEquality = op === '==' || op === '!=';
    if (sort === BOOL && isEquality && right.kind === 'constant') {
      return this.print((op === '==') === (right.value === 1) ? left : inverse(left), BOOL);
    }
    if (isEnum(sort) && !isEquality && right.kind === 'constant') {
      const passing = sort.values.filter((_, code) =>
        holds({ ...expr, left: constant(code) }, { state: [] }),
      );
      return membership(this.print(left, sort), passing);
    }
    const [a, b] = [left, right].map((side) => this.print(side, isEquality ? sort : INT));
    return infix(a, op === '==' ? '=' : op, b, BINDING.compare);
  }

  private arithmetic({ op, left, right }: Of<'arithmetic'>): Phrase {
    const [a, b] = [this.print(left, INT), this.print(right, INT)];
    if (op === 'min' || op === 'max') return atom(`${op}(${a.text}, ${b.text})`);
    return infix(a, op === '%' ? 'mod' : op, b, op === '+' || op === '-' ? BINDING.sum : BINDING.product);
  }

  private selection({ index, options }: Of<'select'>, sort: Sort): Phrase {
    const results = options.map((option) => this.print(option, sort));
    const array = /^(\w+(?:\[\d+\])*)\[0\]$/.exec(results[0].text)?.[1];
    const isWholeArray = array && results.every(({ text }, i) => text === `${array}[${i}]`);
    if (isWholeArray && isWithin(this.ranges.of(index), { min: 0, max: options.length - 1 })) {
      return atom(`${array}[${this.print(index, INT).text}]`);
    }
    const tests = options.map((_, i) => this.print(equality(index, constant(i)), BOOL));
    return caseOf(tests, results);
  }
}
