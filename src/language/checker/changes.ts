// What steps do. Assignments are split into one change for each variable, so that a later one can overrule it.

import { allOf, ALWAYS, anyOf, type Expr, implication } from '../../model/expr.ts';
import type { Write } from '../../model/model.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import type { Assignment, Effects, Expression } from '../syntax/tree.ts';
import { type Change, together } from './bookkeeping.ts';
import type { Env } from './env.ts';
import { checkAs, checkClauses, checkExpression } from './expressions.ts';
import { comparison } from './operators.ts';
import { primed } from './primes.ts';
import { leavesOf, typeOf } from './typed.ts';

export function checkEffects(env: Env, { assignments, ensures }: Effects): Change {
  return together([...checkAssignments(env, assignments), checkEnsures(env, ensures)]);
}

export function checkEnsures(env: Env, conditions: readonly Expression[]): Change {
  const writes: Write[] = [];
  return { effects: conditions.flatMap((condition) => checkClauses({ ...env, writes }, condition)), writes };
}

export function checkAssignments(env: Env, assignments: readonly Assignment[]): Change[] {
  const assigned = new Set<string>();

  function checkAssignment(assignment: Assignment): Change[] {
    const { target, value, span } = assignment;
    const place = checkExpression(env, target);
    const sides = leavesOf(place).map((leaf) => {
      const writes: Write[] = [];
      return { after: primed({ ...env, writes }, target, leaf), writes };
    });
    const targetText = env.context.textOf(target);
    if (assigned.has(targetText)) {
      throw problem('duplicate', target.span, `${quoted(targetText)} is assigned twice.`);
    }
    assigned.add(targetText);
    const values = leavesOf(checkAs(env, value, typeOf(place)));
    const text = env.context.textOf(assignment);
    if (values.length > 1) env.context.spend(span, values.length);
    return sides.map(({ after, writes }, i) => ({
      effects: [{ expr: comparison(env, assignment, '==', after, values[i]), text, span }],
      writes,
    }));
  }

  return env.context.attemptEach(assignments, checkAssignment).flat();
}

/** Of the stages of one step, the last that writes a variable gives its value. */
export function inTurn(stages: readonly Change[][]): Change[] {
  return stages.flatMap((changes, i) => {
    const later = together(stages.slice(i + 1).flat()).writes;
    return changes.flatMap((change) => {
      const clashes = change.writes.flatMap((own) =>
        later.flatMap(({ variable, when }) => (variable === own.variable ? [[own.when, when]] : [])),
      );
      if (clashes.length === 0) return change;
      if (clashes.some((conditions) => conditions.every((when) => when === ALWAYS))) return [];
      const isOverruled = anyOf(clashes.map(allOf));
      const effects = change.effects.map((effect) => ({
        ...effect,
        expr: anyOf([isOverruled, effect.expr]),
      }));
      return { ...change, effects };
    });
  });
}

/** The change where the condition holds, and none elsewhere. */
export function onlyIf(condition: Expr, { effects, writes }: Change): Change {
  return {
    effects: effects.map((effect) => ({ ...effect, expr: implication(condition, effect.expr) })),
    writes: writes.map((write) => ({ ...write, when: allOf([condition, write.when]) })),
  };
}
