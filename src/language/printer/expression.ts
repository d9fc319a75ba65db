import { type Expr, OPPOSITES } from '../../model/expr.ts';
import type { Model, Slot } from '../../model/model.ts';
import { LAST_CALL } from '../../model/queries.ts';
import { fits, valueOf } from '../../model/types.ts';
import { statementsOn, typeCountedBy } from './handle-count.ts';

/** How names and operators are spelt. Digits, spaces and brackets are the same everywhere. */
export interface Notation {
  name: (text: string) => string;
  symbol: (text: string) => string;
}

export const PLAIN: Notation = { name: (text) => text, symbol: (text) => text };

const TIGHTNESS = { choice: 0, or: 1, and: 2, compare: 3, sum: 4, product: 5, atom: 6 };

type Phrase = [text: string, tightness: number];

/** A condition of a checked model, for people to read. `action` is the one whose arguments it speaks of. */
export function describeExpr(
  model: Model,
  root: Expr,
  action?: number,
  { name, symbol }: Notation = PLAIN,
): string {
  const within = (expr: Expr, least: number, isTruth = false): string => {
    const [text, tightness] = phraseOf(expr, isTruth);
    return tightness < least ? `(${text})` : text;
  };
  const atom = (text: string): Phrase => [text, TIGHTNESS.atom];

  function slotOf(expr: Expr): Slot | undefined {
    if (expr.kind === 'variable') return model.variables[expr.id];
    if (expr.kind === 'argument') return model.actions[action!].parameters[expr.index];
    if (expr.kind === 'select') return slotOf(expr.options[0]);
    return expr.kind === 'shared' ? slotOf(expr.value) : undefined;
  }

  function phraseOf(expr: Expr, isTruth: boolean): Phrase {
    switch (expr.kind) {
      case 'constant':
        return atom(isTruth ? name(String(expr.value === 1)) : String(expr.value));
      case 'variable':
      case 'argument': {
        const counted = typeCountedBy(model, expr);
        return atom(name(counted ? `next ${counted.name}` : slotOf(expr)!.name) + primeOf(expr));
      }
      case 'shared':
        return phraseOf(expr.value, isTruth);
      case 'holds':
        return phraseOf(expr.operand, true);
      case 'enabled':
        return atom(`${name('enabled')}(${name(model.actions[expr.action].name)})`);
      case 'not':
        return denial(expr.operand);
      case 'and':
      case 'or': {
        const { kind, operands } = expr;
        if (operands.length === 0) return atom(name(String(kind === 'and')));
        const parts = operands.map((operand) =>
          within(operand, operand.kind === kind ? 0 : TIGHTNESS.compare, true),
        );
        return [parts.join(` ${symbol(kind === 'and' ? '&&' : '||')} `), TIGHTNESS[kind]];
      }
      case 'compare':
        return comparison(expr);
      case 'arithmetic': {
        const { op, left, right } = expr;
        if (op === 'min' || op === 'max') return atom(`${name(op)}(${within(left, 0)}, ${within(right, 0)})`);
        const tightness = op === '+' || op === '-' ? TIGHTNESS.sum : TIGHTNESS.product;
        return [`${within(left, tightness)} ${symbol(op)} ${within(right, tightness + 1)}`, tightness];
      }
      case 'choice': {
        const [ifTrue, ifFalse] = [expr.ifTrue, expr.ifFalse].map((each) =>
          within(each, TIGHTNESS.or, isTruth),
        );
        return [`${within(expr.condition, TIGHTNESS.or, true)} ? ${ifTrue} : ${ifFalse}`, TIGHTNESS.choice];
      }
      case 'select':
        return element(expr, isTruth);
      default:
        return atom(symbol('…'));
    }
  }

  function denial(expr: Expr): Phrase {
    if (expr.kind === 'holds') return denial(expr.operand);
    if (expr.kind === 'shared') return denial(expr.value);
    if (expr.kind === 'not') return phraseOf(expr.operand, true);
    return expr.kind === 'compare'
      ? comparison({ ...expr, op: OPPOSITES[expr.op] })
      : atom(symbol('!') + within(expr, TIGHTNESS.atom, true));
  }

  function element({ index, options }: Expr & { kind: 'select' }, isTruth: boolean): Phrase {
    if (options.length === 1) return phraseOf(options[0], isTruth);
    const slots = options.map((option) => (option.kind === 'select' ? undefined : slotOf(option)));
    const isArray = slots.every(
      (slot, i) => slot?.base === slots[0]?.base && slot?.indices.join() === String(i),
    );
    const picked = `[${within(index, 0)}]`;
    if (!isArray) return atom(`[${options.map((option) => within(option, 0, isTruth)).join(', ')}]${picked}`);
    // In an array of records, the index comes before the field.
    const [, array, fields] = /^(.*)\[[^[]*\](.*)$/s.exec(slots[0]!.name) ?? ['', slots[0]!.base, ''];
    return atom(name(array) + picked + (fields && name(fields)) + primeOf(options[0]));
  }

  function aboutIssue({ op, left, right }: Expr & { kind: 'compare' }): Phrase | undefined {
    if (primeOf(left) || primeOf(right)) return undefined;
    if (typeCountedBy(model, right) && slotOf(left) && (op === '<' || op === '>=')) {
      return [
        `${within(left, TIGHTNESS.sum)}${name(op === '<' ? ' is issued' : ' is not issued')}`,
        TIGHTNESS.compare,
      ];
    }
    const type = typeCountedBy(model, left);
    const found = type && right.kind === 'constant' && statementsOn(type, op, right.value);
    if (!found) return undefined;
    const { statements, isEither } = found;
    const text = statements.map((each) => name(each)).join(` ${symbol(isEither ? '||' : '&&')} `);
    return [text, TIGHTNESS[statements.length === 1 ? 'compare' : isEither ? 'or' : 'and']];
  }

  function comparison({ op, left, right }: Expr & { kind: 'compare' }): Phrase {
    const issue = aboutIssue({ kind: 'compare', op, left, right });
    if (issue) return issue;
    const slot = slotOf(left);
    const called = slot?.name === LAST_CALL && right.kind === 'constant' && model.actions[right.value - 1];
    if (called && (op === '==' || op === '!=')) {
      return atom(`${op === '!=' ? symbol('!') : ''}${name('called')}(${name(called.name)})`);
    }
    if (slot?.name === LAST_CALL && right.kind === 'constant' && (op === '==' || op === '!=')) {
      return atom((op === '==' ? symbol('!') : '') + name(LAST_CALL));
    }
    const type = (slot ?? slotOf(right))?.type;
    const side = (expr: Expr): string =>
      expr.kind === 'constant' && (type?.kind === 'enum' || type?.kind === 'bool') && fits(type, expr.value)
        ? name(String(valueOf(type, expr.value)))
        : within(expr, TIGHTNESS.sum);
    return [`${side(left)} ${symbol(op)} ${side(right)}`, TIGHTNESS.compare];
  }

  return within(root, 0, true);
}

function primeOf(expr: Expr): string {
  return expr.kind === 'variable' && expr.next ? "'" : '';
}
