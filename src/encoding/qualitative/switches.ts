import {
  type Expr,
  qualitativesIn,
  type QualitativeExpr,
  quantitiesIn,
  rewriter,
  termsIn,
  variable,
} from '../../model/expr.ts';
import type { Clause } from '../../model/model.ts';
import type { Continuity } from './continuity.ts';
import type { Law } from './laws.ts';
import { any, is } from './logic.ts';
import type { Quantity } from './quantities.ts';

/** A condition that decides which relations hold. Where time changes it, any quantity may turn a corner. */
export interface Switch {
  condition: Expr;
  /** The quantities that may even take a new value there. */
  jumpers: number[];
}

function subjectsOf(nodes: readonly QualitativeExpr[]): number[] {
  return nodes.flatMap(({ operands }) => operands.flatMap(quantitiesIn));
}

/** `rest` are the constraints that are no laws. */
export function switchesIn(
  laws: readonly Law[],
  rest: readonly Clause[],
  isKept: (id: number) => boolean,
): Switch[] {
  const steady = new Set(subjectsOf(laws.filter(({ node }) => node.op === 'steady').map(({ node }) => node)));

  /** What follows a quantity jumps with it. What the condition reads must not, or it could be its own cause. */
  function switchOf(condition: Expr, switched: readonly number[]): Switch {
    const read = new Set(subjectsOf(qualitativesIn([condition])));
    const mayJump = (id: number): boolean => !isKept(id) && !read.has(id);
    const jumpers = new Set(switched.filter(mayJump));
    for (const id of jumpers) {
      const related = laws.map(({ node }) => subjectsOf([node])).filter((ids) => ids.includes(id));
      for (const other of related.flat()) if (mayJump(other) && !steady.has(other)) jumpers.add(other);
    }
    return { condition, jumpers: [...jumpers] };
  }

  const ofBlocks = laws.flatMap(({ node, conditions }) =>
    conditions.map((condition) => switchOf(condition, subjectsOf([node]))),
  );
  const ofTerms = laws
    .flatMap(({ node }) => node.operands.flatMap(termsIn))
    .flatMap((term) => (term.kind === 'either' ? switchOf(term.condition, []) : []));
  // As in `(pump > 0) == (level >= HIGH)`, where the pump is steady.
  const ofConditions = rest.flatMap(({ expr }) => {
    const nodes = qualitativesIn([expr]);
    const switched = subjectsOf(nodes).filter((id) => steady.has(id));
    const causes = nodes.filter((node) => !subjectsOf([node]).some((id) => steady.has(id)));
    return switched.length > 0 ? causes.map((cause) => switchOf(cause, switched)) : [];
  });
  return [...ofBlocks, ...ofTerms, ...ofConditions];
}

/** What is left of a quantity's continuity in a step that may change switches. */
export type Excuse = (quantity: Quantity, continuity: Continuity) => Continuity;

export function excusesOf(switches: readonly Switch[]): Excuse {
  const afterwards = rewriter((node) => (node.kind === 'variable' ? variable(node.id, true) : undefined));
  const changes = switches.map(({ condition }) => is(condition, '!=', afterwards(condition)));
  return ({ id }, { magnitude, directions }) => ({
    magnitude: any(magnitude, ...changes.filter((_, i) => switches[i].jumpers.includes(id))),
    directions: any(directions, ...changes),
  });
}
