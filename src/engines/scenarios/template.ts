import { negation } from '../../model/expr.ts';
import type { Formula } from '../../model/formula.ts';
import type { Model, Property } from '../../model/model.ts';
import { MOST_DEPTH, opened } from './connectives.ts';

/** Whenever the assumptions hold together, so does the expectation. */
export interface Scenario {
  assumptions: Formula[];
  expectation: Formula;
}

const FORMS: Partial<Record<Property['kind'], string>> = {
  invariant: 'assumption -> expectation',
  ltl: 'G (assumption -> expectation)',
  ctl: 'AG (assumption -> expectation)',
};

/** The scenarios that a property is a conjunction of, or why it has none. */
export function scenariosOf(model: Model, { kind, formula }: Property): Scenario[] | string {
  const scenarios = kind === 'invariant' ? implicationsIn(model, formula) : underAlways(model, formula);
  return scenarios.length > 0
    ? scenarios
    : `It has no assumption for a test to make true. A test needs the form ${FORMS[kind]}.`;
}

function underAlways(model: Model, formula: Formula): Scenario[] {
  const { op, operands, bounds } = formula;
  if (op === '&&') return operands.flatMap((operand) => underAlways(model, operand));
  if (bounds) return [];
  // That something can be reached is itself a thing to show.
  if (op === 'EF') return [{ assumptions: [], expectation: formula }];
  return op === 'G' || op === 'AG' ? implicationsIn(model, operands[0]) : [];
}

function implicationsIn(model: Model, formula: Formula, depth = 0): Scenario[] {
  const { op, operands } = formula.op === 'atom' && depth < MOST_DEPTH ? opened(model, formula) : formula;
  if (op === '&&') return operands.flatMap((operand) => implicationsIn(model, operand, depth + 1));
  if (op === '->') return [withInnerAssumptions([operands[0]], operands[1])];
  return op === '||' ? asImplication(model, formula, operands) : [];
}

/** `a -> (b -> c)` assumes both. */
function withInnerAssumptions(assumptions: Formula[], expectation: Formula): Scenario {
  const { op, operands } = expectation;
  return op === '->'
    ? withInnerAssumptions([...assumptions, operands[0]], operands[1])
    : { assumptions, expectation };
}

/**
 * A disjunction says that some of its parts hold wherever the others do not. Those others are the conditions beside
 * a temporal part, or else the parts that are negated.
 */
function asImplication(model: Model, whole: Formula, parts: readonly Formula[]): Scenario[] {
  const isMixed = parts.some(({ expr }) => expr) && parts.some(({ expr }) => !expr);
  const isExcuse = (part: Formula): boolean =>
    isMixed ? part.expr !== undefined : opened(model, part).op === '!';
  const excuses = parts.every(isExcuse) ? parts.slice(0, -1) : parts.filter(isExcuse);
  if (excuses.length === 0) return [];
  const rest = parts.filter((part) => !excuses.includes(part));
  const assumptions = excuses.map((part): Formula => ({
    op: '!',
    operands: [part],
    expr: part.expr && negation(part.expr),
    span: part.span,
  }));
  // Under the assumptions, the whole says the same as the rest.
  const expectation = rest.length === 1 ? rest[0] : { ...whole, op: '||', operands: rest };
  return [withInnerAssumptions(assumptions, expectation)];
}
