import { HIGH, invert, type Wire } from '../../solvers/circuit/circuit.ts';
import type { Encoding } from '../../encoding/encoding.ts';
import { setsOf } from '../../encoding/solvers.ts';
import {
  allOf,
  asAssignment,
  compared,
  conjunctsIn,
  constant,
  equality,
  type Expr,
  primedIn,
  rewriter,
} from '../../model/expr.ts';
import type { Model, Rule } from '../../model/model.ts';
import { boundsOf } from '../../model/types.ts';
import type { Poll } from '../../solvers/limit.ts';

// Clauses cannot say that a call has no outcome at all. They can say that an assignment goes wrong.

const MOST_NODES = 1 << 19;

/** High where the `action` field and its arguments take a rule that assigns something undefined or out of range. */
export function badAssignment(encoding: Encoding): Wire {
  const { circuit, layout, model } = encoding;
  const cases = model.actions.flatMap((_, action) => {
    const { permitted, taken } = encoding.call(action);
    const isCalled = circuit.and(encoding.hasCode(layout.action, action), permitted);
    return [...taken].map(([rule, isTaken]) => {
      const isFine = encoding.holds(
        allOf(effectsOf(rule).flatMap((effect) => fitsItsPlace(model, effect))),
        action,
      );
      return circuit.all([isCalled, isTaken, invert(isFine)]);
    });
  });
  return circuit.any(cases);
}

function effectsOf({ effects }: Rule): Expr[] {
  return effects.flatMap(({ expr }) => conjunctsIn(expr));
}

function fitsItsPlace(model: Model, effect: Expr): Expr[] {
  const assignment = asAssignment(effect);
  if (!assignment) return [];
  const { min, max } = boundsOf(model.variables[primedIn(effect)[0]].type);
  const indexOnly = rewriter((node) => (node.kind === 'variable' && node.next ? constant(0) : undefined));
  const { place, value } = assignment;
  const isInRange = Number.isFinite(min)
    ? [compared('<=', constant(min), value), compared('<=', value, constant(max))]
    : [equality(value, value)];
  return [equality(indexOnly(place), constant(0)), ...isInRange];
}

/** Whether a bad assignment is the only way for a call to have no outcome. */
export function hasOnlyAssignments(encoding: Encoding, poll: Poll): boolean {
  const areDistinct = (ids: number[]): boolean => new Set(ids).size === ids.length;
  const writtenBy = (rule: Rule): number[] => effectsOf(rule).flatMap(primedIn);
  const isPlain = encoding.groups.every(
    (groups) =>
      groups.flat().every((rule) => effectsOf(rule).every(asAssignment) && areDistinct(writtenBy(rule))) &&
      areDistinct(groups.flatMap((group) => [...new Set(group.flatMap(writtenBy))])),
  );
  if (!isPlain || encoding.allHold(encoding.model.constraints) === HIGH) return isPlain;
  const sets = setsOf(encoding, poll, MOST_NODES);
  const [states, stored] = [
    sets.of(encoding.isState()),
    sets.of(encoding.withinBounds(encoding.fieldsOf('stored'))),
  ];
  return sets.logic.implies(
    stored,
    sets.logic.exists(states, sets.variablesOf(encoding.fieldsOf('uncontrolled', 'input', 'derived'))),
  );
}
