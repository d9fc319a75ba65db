import {
  asAssignment,
  conjunctsIn,
  constant,
  type Expr,
  nodesOf,
  plus,
  rewriter,
  variablesIn,
} from '../../model/expr.ts';
import type { Call, Model } from '../../model/model.ts';

// A BDD has forgotten the comparisons that it was made from. These may put it into few words again.

const MOST_HINTS = 24;
const MOST_TERMS = 40;

/** The short comparisons of one state that a range of values for each variable could not say. */
export function comparisonsIn(roots: readonly Expr[]): Expr[] {
  const found = nodesOf(roots).filter((expr) => {
    if (expr.kind !== 'compare') return false;
    const nodes = nodesOf([expr]);
    const isRelation = variablesIn([expr]).size > 1 || nodes.some(isRemainder);
    return isRelation && nodes.length <= MOST_TERMS && nodes.every(isAboutState);
  });
  return [...new Map(found.map((expr) => [JSON.stringify(expr), expr])).values()].slice(0, MOST_HINTS);
}

/** From those for a condition after a call, the hints for the weakest one before it. */
export function hintsBefore(model: Model, { action, args }: Call, later: readonly Expr[]): Expr[] {
  const rules = model.rules.filter((rule) => rule.action === action);
  const withArguments = rewriter((node) =>
    node.kind === 'argument' ? constant(args[node.index]) : undefined,
  );
  const guards = rules.flatMap((rule) => rule.guards.map(({ expr }) => withArguments(expr)));
  const substituted = rules.flatMap(({ effects }) => {
    const assignments = effects
      .flatMap(({ expr }) => conjunctsIn(withArguments(expr)))
      .flatMap((expr) => asAssignment(expr) ?? []);
    const valueOf = (id: number): Expr | undefined =>
      assignments.find(({ place }) => place.kind === 'variable' && place.id === id)?.value;
    return later.map(rewriter((node) => (node.kind === 'variable' ? valueOf(node.id) : undefined)));
  });
  return comparisonsIn([...guards, ...substituted].map(withOffsetsJoined));
}

/** `x + 1 + 1` becomes `x + 2`. */
function withOffsetsJoined(root: Expr): Expr {
  const join: (expr: Expr) => Expr = rewriter((node) => {
    if (node.kind !== 'arithmetic' || node.right.kind !== 'constant') return undefined;
    const sign = node.op === '+' ? 1 : node.op === '-' ? -1 : 0;
    return sign === 0 ? undefined : plus(join(node.left), sign * node.right.value);
  });
  return join(root);
}

function isRemainder(node: Expr): boolean {
  return node.kind === 'arithmetic' && node.op === '%';
}

function isAboutState(node: Expr): boolean {
  return !['argument', 'enabled', 'select'].includes(node.kind) && !(node.kind === 'variable' && node.next);
}
