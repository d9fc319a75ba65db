import { lower } from '../../encoding/lower.ts';
import { splitConstraints } from '../../encoding/qualitative/laws.ts';
import { type QualitativeExpr, quantitiesIn, rewriter, termsIn } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { isInfinite, isLandmark } from '../../model/quantity.ts';
import { type QuantityType, sizeOf, valueOf } from '../../model/types.ts';
import { Explorer, type Situation } from './explorer.ts';
import { isTrueIn } from './prospects.ts';

/** One branch's own version of the model: a new landmark belongs to the branch that made it. */
export interface World {
  source: Model;
  explorer: Explorer;
}

/**
 * At a time point, makes a landmark of each first value and each turning point that is inside an interval,
 * and learns the corresponding values that this gives.
 */
export function withNewLandmarks(
  world: World,
  situation: Situation,
  before?: Situation,
): { world: World; situation: Situation } {
  const { source, explorer } = world;
  const { moment } = situation;
  if (!moment?.isPoint) return { world, situation };
  const variables = [...source.variables];
  const state = [...situation.state];
  for (const { id, type, direction, isKept, sources } of explorer.timeline!.quantities) {
    const hasTurned =
      moment.directions[id] === 'steady' &&
      moment.cause === 'time' &&
      before?.moment!.directions[id] !== 'steady';
    const onlyJumps = !isKept && sizeOf(explorer.model.variables[direction].type) === 1;
    if (sources || onlyJumps || isLandmark(state[id]) || (before && !hasTurned)) continue;
    variables[id] = { ...variables[id], type: split(type, state[id], variables[id].name) };
    state[id] += 1;
  }

  const typeOf = (id: number): QuantityType => variables[id].type as QuantityType;
  const learnt = new Map<QualitativeExpr, QualitativeExpr>();
  for (const { node, conditions } of splitConstraints(source.constraints).laws) {
    const ids = [...new Set(node.operands.flatMap(quantitiesIn))];
    const isAlgebraic =
      ['==', 'M+', 'M-'].includes(node.op) &&
      node.operands.flatMap(termsIn).every(({ kind }) => kind !== 'rate' && kind !== 'either');
    const isMarked = (id: number): boolean =>
      variables[id].type.kind === 'quantity' && isLandmark(state[id]) && !isInfinite(typeOf(id), state[id]);
    if (!isAlgebraic || ids.length < 2 || !ids.every(isMarked)) continue;
    const tuple = ids.map((id) => String(valueOf(typeOf(id), state[id])));
    const isActive = conditions.every((condition) =>
      isTrueIn(explorer, situation, explorer.timeline!.translate(condition)),
    );
    if (isActive && !node.through.some((known) => known.join() === tuple.join())) {
      learnt.set(node, { ...node, through: [...node.through, tuple] });
    }
  }
  if (learnt.size === 0 && state.every((code, id) => code === situation.state[id])) {
    return { world, situation };
  }

  const rewrite = rewriter((node) => (node.kind === 'qualitative' ? learnt.get(node) : undefined));
  const enriched = {
    ...source,
    variables,
    constraints: source.constraints.map((clause) => ({ ...clause, expr: rewrite(clause.expr) })),
  };
  const next = new Explorer(lower(enriched, false), explorer.poll);
  return {
    world: { source: enriched, explorer: next },
    situation: next.labelled({ ...situation, state, origin: 'pinned' }),
  };
}

function split(type: QuantityType, code: number, name: string): QuantityType {
  const below = code >> 1;
  const count = type.landmarks.filter((landmark) => landmark.startsWith(`${name}#`)).length;
  return {
    ...type,
    landmarks: type.landmarks.toSpliced(below + 1, 0, `${name}#${count + 1}`),
    intervals: type.intervals.toSpliced(below, 0, type.intervals[below]),
  };
}
