import type { Formula } from '../../model/formula.ts';
import type { Model } from '../../model/model.ts';
import { MOST_DEPTH, opened } from './connectives.ts';

/** A part of an assumption with the truth that it must have, so many steps after the assumption's own state. */
export interface Literal {
  formula: Formula;
  truth: boolean;
  offset: number;
}

/** Literals that together make an assumption true. */
export type Way = Literal[];

export const MOST_WAYS = 24;

/** The disjunctive form of a conjunction, through definitions too. A part that would give too many ways stays whole. */
export function waysOf(model: Model, assumptions: readonly Formula[]): Way[] {
  const literals = assumptions.map((formula) => ({ formula, truth: true, offset: 0 }));
  return together(model, literals, 0);
}

function together(model: Model, literals: readonly Literal[], depth: number): Way[] {
  let ways: Way[] = [[]];
  for (const literal of literals) {
    const own = split(model, literal, depth + 1);
    const taken = ways.length * own.length <= MOST_WAYS ? own : [[literal]];
    ways = ways.flatMap((way) => taken.map((more) => [...way, ...more]));
  }
  return ways;
}

function split(model: Model, literal: Literal, depth: number): Way[] {
  const { formula, truth, offset } = literal;
  const { op, operands } = opened(model, formula);
  if (depth > MOST_DEPTH) return [[literal]];
  if (op === '!') return split(model, { formula: operands[0], truth: !truth, offset }, depth);
  if (op === 'X') return split(model, { formula: operands[0], truth, offset: offset + 1 }, depth);
  if (op === '==' || op === '!=') {
    const areEqual = (op === '==') === truth;
    const cases = [true, false].map((first) => [
      { formula: operands[0], truth: first, offset },
      { formula: operands[1], truth: first === areEqual, offset },
    ]);
    return eitherOf(model, literal, cases, depth);
  }
  if (!['&&', '||', '->'].includes(op)) return [[literal]];
  const parts = operands.map((operand, i) => ({
    formula: operand,
    truth: op === '->' && i === 0 ? !truth : truth,
    offset,
  }));
  if ((op === '&&') === truth) return together(model, parts, depth);
  return eitherOf(
    model,
    literal,
    parts.map((part) => [part]),
    depth,
  );
}

/** The ways of a literal that holds in just these cases. */
function eitherOf(model: Model, literal: Literal, cases: Way[], depth: number): Way[] {
  const ways = cases.flatMap((each) => together(model, each, depth));
  if (ways.length <= MOST_WAYS) return ways;
  return cases.length <= MOST_WAYS ? cases : [[literal]];
}
