import { anyOf, childrenOf, constant, equality, type Expr, nodesOf, variable } from './expr.ts';
import type { Model } from './model.ts';
import { idsWhere } from './queries.ts';
import { boundsOf, plainestCode, sizeOf } from './types.ts';

/** In a clocked model, two steps with more values than this would fill the whole tree. */
const FEW_VALUES = { durations: 8, clocked: 50, 'real-time': Infinity };

function expressionsOf({ initial, constraints, rules, goals, actions }: Model): Expr[] {
  const clauses = [
    ...initial,
    ...constraints,
    ...rules.flatMap(({ guards, effects }) => [...guards, ...effects]),
    ...goals.flatMap(({ target, assuming, via }) => [...target, ...assuming, ...via]),
  ];
  return [
    ...clauses.map(({ expr }) => expr),
    ...actions.flatMap(({ records }) => records.map(({ value }) => value)),
  ];
}

/** Where a comparison with a constant comes out otherwise than for the value below. Undefined for any other use. */
function cutsBy(use: Expr): number[] | undefined {
  if (use.kind !== 'compare') return undefined;
  const bound = [use.left, use.right].find((side) => side.kind === 'constant');
  if (!bound) return undefined;
  if (use.op === '==' || use.op === '!=') return [bound.value, bound.value + 1];
  const isAbove = (use.op === '>' || use.op === '<=') === (bound === use.right);
  return [bound.value + Number(isAbove)];
}

/**
 * For each wide number from outside that is only ever compared with constants: one value from each stretch in which
 * all those comparisons come out alike.
 */
export function representativesIn(model: Model): Map<number, number[]> {
  const nodes = nodesOf(expressionsOf(model));
  const wide = idsWhere(
    model,
    ({ role, type }) =>
      (role === 'input' || role === 'uncontrolled') &&
      type.kind === 'range' &&
      sizeOf(type) > FEW_VALUES[model.timing],
  );
  const representatives = new Map<number, number[]>();
  for (const id of wide) {
    const uses = nodes.filter((node) =>
      childrenOf(node).some((each) => each.kind === 'variable' && each.id === id),
    );
    const found = uses.map(cutsBy);
    if (!found.every((each) => each !== undefined)) continue;
    const { type, default: usual = plainestCode(type) } = model.variables[id];
    const { min, max } = boundsOf(type);
    const cuts = [...new Set(found.flat())].filter((cut) => min < cut && cut <= max).sort((a, b) => a - b);
    // Of each other stretch, the end that is nearest to the usual value.
    const nearest = cuts.map((cut) => (cut <= usual ? cut - 1 : cut));
    representatives.set(
      id,
      [usual, ...nearest].sort((a, b) => a - b),
    );
  }
  return representatives;
}

/** The model in which those numbers take no other values. */
export function withOnly(model: Model, representatives: ReadonlyMap<number, number[]>): Model {
  const limits = [...representatives].map(([id, codes]) => ({
    expr: anyOf(codes.map((code) => equality(variable(id), constant(code)))),
    text: `${model.variables[id].name} is one of ${codes.join(', ')}`,
    span: model.variables[id].span,
  }));
  return { ...model, constraints: [...model.constraints, ...limits] };
}
