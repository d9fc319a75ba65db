import type { Condition, Read } from '../../model/condition.ts';
import {
  allOf,
  anyOf,
  type Arithmetic,
  arithmetic,
  compared,
  type Comparison,
  constant,
  equality,
  type Expr,
  negation,
  OPPOSITES,
  variable,
} from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { codeOf, type Codes, type Value } from '../../model/types.ts';
import { idRecalling } from './rival.ts';

// What a test checks, as expressions again.

export function among(id: number, codes: Codes): Expr {
  if (Array.isArray(codes)) return anyOf(codes.map((code) => equality(variable(id), constant(code))));
  const ends = [
    ['>=', codes.min],
    ['<=', codes.max],
  ] as const;
  return allOf(
    ends.flatMap(([op, end]) => (Number.isFinite(end) ? compared(op, variable(id), constant(end)) : [])),
  );
}

/** What the names and values in a condition stand for. */
export interface Names {
  idOf: (read: Read) => number;
  codeOf: (id: number, value: Value) => number;
}

/** The model must have a variable that recalls each one that is read before a call. */
export function exprOfCondition(model: Model, condition: Condition): Expr {
  return exprWith(
    { idOf: (read) => idOf(model, read), codeOf: (id, value) => codeOf(model.variables[id].type, value) },
    condition,
  );
}

export function exprWith(names: Names, condition: Condition): Expr {
  if (condition.kind === 'value') return constant(Number(condition.value));
  if (condition.kind === 'read') return variable(names.idOf(condition));
  if (condition.kind === 'among') {
    const id = names.idOf(condition);
    return among(
      id,
      condition.values.map((value) => names.codeOf(id, value)),
    );
  }
  const { op } = condition;
  const operands = condition.operands.map((operand) => exprWith(names, operand));
  const [first, second, third] = operands;
  if (op === '!') return negation(first);
  if (op === '&&' || op === '||') return (op === '&&' ? allOf : anyOf)(operands);
  if (op === '?:') return { kind: 'choice', condition: first, ifTrue: second, ifFalse: third };
  return op in OPPOSITES
    ? compared(op as Comparison, first, second)
    : arithmetic(op as Arithmetic, first, second);
}

function idOf(model: Model, { name, before }: Read): number {
  const id = model.variables.findIndex((each) => each.name === name);
  return before ? idRecalling(model, id) : id;
}
