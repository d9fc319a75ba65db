import { withRecord } from '../../model/bookkeeping.ts';
import { allOf, anyOf, compared, constant, equality, type Expr, plus, variable } from '../../model/expr.ts';
import { idsWithRole } from '../../model/queries.ts';
import type { GoalTask, Move } from '../goals/task.ts';

/** The same goal, for tests that begin with these moves. The inputs of the last are still free. */
export function continuing(task: GoalTask, moves: readonly Move[]): GoalTask {
  const { model, goal, target } = task;
  const { span } = goal;
  const count = moves.length - 1;
  if (count === 0) return task;
  const made = variable(model.variables.length);
  const strayed = constant(count + 1);
  const inputIds = idsWithRole(model, 'input');

  function isNext(action: number): Expr {
    const ways = moves.slice(1).flatMap(({ call }, i) => {
      if (call!.action !== action) return [];
      return allOf([
        equality(made, constant(i)),
        ...call!.args.map((code, index) => equality({ kind: 'argument', index }, constant(code))),
        ...moves[i].inputs.map((code, index) => equality(variable(inputIds[index]), constant(code))),
      ]);
    });
    return anyOf(ways);
  }
  const counter = { name: 'chosen(…)', type: { kind: 'range', min: 0, max: count + 1 }, span } as const;
  const counted = withRecord(model, counter, (action) => ({
    kind: 'choice',
    condition: equality(made, constant(count)),
    ifTrue: made,
    ifFalse: { kind: 'choice', condition: isNext(action), ifTrue: plus(made, 1), ifFalse: strayed },
  }));
  const text = 'the calls that were chosen come first';
  return {
    model: counted,
    goal: { ...goal, assuming: [...goal.assuming, { expr: compared('!=', made, strayed), text, span }] },
    target: [...target, { expr: equality(made, constant(count)), text, span }],
  };
}
