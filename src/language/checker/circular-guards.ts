import { nodesOf } from '../../model/expr.ts';
import type { Clause, Rule } from '../../model/model.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import { Context } from './context.ts';

/** `enabled(A)` in a guard of `A`, directly or through other calls, would have no meaning. */
export function rejectCircularGuards(context: Context, rules: readonly Rule[]): void {
  const asks = context.actions.map((): { action: number; guard: Clause }[] => []);
  for (const { action, guards } of rules) {
    for (const guard of action === null ? [] : guards) {
      for (const node of nodesOf([guard.expr])) {
        if (node.kind === 'enabled') asks[action!].push({ action: node.action, guard });
      }
    }
  }
  const cleared = new Set<number>();
  const visit = (trail: number[]): void => {
    const current = trail.at(-1)!;
    for (const { action, guard } of cleared.has(current) ? [] : asks[current]) {
      if (trail.includes(action)) {
        const names = listOf(
          trail.slice(trail.indexOf(action)).map((each) => quoted(context.actions[each].name)),
        );
        throw problem('circular', guard.span, `Whether ${names} can be called depends on itself.`);
      }
      visit([...trail, action]);
    }
    cleared.add(current);
  };
  context.actions.forEach((_, action) => visit([action]));
}
