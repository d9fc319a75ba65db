import { dependencyOrder } from '../../model/dependency-order.ts';
import { childrenOf, type Expr, nodesOf } from '../../model/expr.ts';
import type { Clause, Rule } from '../../model/model.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { LIMITS } from '../limits.ts';
import { problem } from '../problem.ts';
import { type Context, nestsTooDeep } from './context.ts';

/** To write out `enabled(…)` takes the engines as much stack as this many operators. */
const LEVELS_PER_CALL = 4;

/** `enabled(A)` in a guard of `A`, directly or through other calls, would have no meaning. */
export function rejectCircularGuards({ actions }: Context, rules: readonly Rule[]): void {
  const guardsOf = actions.map((): Clause[] => []);
  for (const { action, guards } of rules) {
    if (action !== null) for (const guard of guards) guardsOf[action].push(guard);
  }
  const asked = guardsOf.map(actionsAskedIn);
  if (asked.every((some) => some.length === 0)) return;
  const { order, loop } = dependencyOrder(asked);
  if (!loop) return rejectLongChains(order, guardsOf, asked);
  const { span } = guardsOf[loop.at(-1)!].find((guard) => actionsAskedIn([guard]).includes(loop[0]))!;
  const names = listOf(loop.map((each) => quoted(actions[each].name)));
  throw problem('circular', span, `Whether ${names} can be called depends on itself.`);
}

function actionsAskedIn(guards: readonly Clause[]): number[] {
  return nodesOf(guards.map(({ expr }) => expr)).flatMap((node) =>
    node.kind === 'enabled' ? node.action : [],
  );
}

function rejectLongChains(
  order: readonly number[],
  guardsOf: readonly Clause[][],
  asked: readonly number[][],
): void {
  const ofActions = guardsOf.map(() => 0);
  const known = new Map<Expr, number>();
  function heightOf(expr: Expr): number {
    if (expr.kind === 'enabled') return LEVELS_PER_CALL + ofActions[expr.action];
    if (!known.has(expr)) {
      const below = childrenOf(expr).reduce((most, child) => Math.max(most, heightOf(child)), 0);
      known.set(expr, below + Number(expr.kind !== 'shared'));
    }
    return known.get(expr)!;
  }
  for (const action of order) {
    for (const { expr, span } of guardsOf[action]) {
      ofActions[action] = Math.max(ofActions[action], heightOf(expr));
      if (asked[action].length > 0 && ofActions[action] > LIMITS.writtenOutNesting) throw nestsTooDeep(span);
    }
  }
}
