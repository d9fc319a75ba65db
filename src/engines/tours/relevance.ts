import { asAssignment, type Expr, nodesOf, variablesIn } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import type { Aim } from '../coverage/aim.ts';

export interface Relevance {
  /** States that agree in these permit the same calls and meet the same aims ever after. */
  remembered: number[];
  /** Those and whatever else has a say in one state. Only these inputs are worth changing. */
  heeded: Set<number>;
}

/** An output that nothing reads, or an unbounded count, would multiply the states for nothing. */
export function relevanceIn(model: Model, aims: readonly Aim[]): Relevance {
  const { variables, rules, actions, constraints } = model;
  const assignments: { target: number; value: Expr }[] = actions.flatMap(({ records }) =>
    records.map(({ variable: target, value }) => ({ target, value })),
  );
  const read = [
    ...rules.flatMap(({ guards, writes }) => [
      ...guards.map(({ expr }) => expr),
      ...writes.map(({ when }) => when),
    ]),
    ...aims.flatMap(({ steps }) => steps.flatMap(({ condition }) => condition ?? [])),
  ];
  for (const { expr } of rules.flatMap(({ effects }) => effects)) {
    const { place, value } = asAssignment(expr) ?? {};
    if (place?.kind === 'variable') assignments.push({ target: place.id, value: value! });
    else read.push(expr);
  }

  const inState = variablesIn([
    ...constraints.map(({ expr }) => expr),
    ...aims.flatMap(({ state }) => state ?? []),
  ]);
  const remembered = new Set([...variablesIn(read), ...[...inState].filter((id) => variables[id].stored)]);
  // An assignment that can fail matters even if nobody reads its target. So do two that may clash in one step.
  const canFail = ({ target, value }: (typeof assignments)[number]): boolean =>
    variables[target].type.kind !== 'int' || model.machines.length > 1 || nodesOf([value]).some(isPartial);
  for (let count = -1; count < remembered.size;) {
    count = remembered.size;
    const needed = assignments.filter((each) => remembered.has(each.target) || canFail(each));
    variablesIn(needed.map(({ value }) => value)).forEach((id) => remembered.add(id));
  }
  return { remembered: [...remembered], heeded: new Set([...remembered, ...inState]) };
}

function isPartial(expr: Expr): boolean {
  return expr.kind === 'select' || (expr.kind === 'arithmetic' && (expr.op === '/' || expr.op === '%'));
}
