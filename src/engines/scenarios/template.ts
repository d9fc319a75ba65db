import type { Formula } from '../../model/formula.ts';
import type { Property } from '../../model/model.ts';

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
export function scenariosOf({ kind, formula }: Property): Scenario[] | string {
  const scenarios = kind === 'invariant' ? implicationsIn(formula, []) : underAlways(formula);
  return scenarios.length > 0
    ? scenarios
    : `It has no assumption for a test to make true. A test needs the form ${FORMS[kind]}.`;
}

function underAlways(formula: Formula): Scenario[] {
  const { op, operands, bounds } = formula;
  if (op === '&&') return operands.flatMap(underAlways);
  if (bounds) return [];
  // That something can be reached is itself a thing to show.
  if (op === 'EF') return [{ assumptions: [], expectation: formula }];
  return op === 'G' || op === 'AG' ? implicationsIn(operands[0], []) : [];
}

function implicationsIn(formula: Formula, assumptions: Formula[]): Scenario[] {
  const { op, operands } = formula;
  if (op === '&&' && assumptions.length === 0) {
    return operands.flatMap((operand) => implicationsIn(operand, []));
  }
  if (op === '->') return implicationsIn(operands[1], [...assumptions, operands[0]]);
  return assumptions.length > 0 ? [{ assumptions, expectation: formula }] : [];
}
