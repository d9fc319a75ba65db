import { problem } from '../../../language/problem.ts';
import { childrenOf, type Expr } from '../../../model/expr.ts';
import { codesOf } from '../signals.ts';
import type { Scalar } from '../values.ts';
import { type Assignment, describeTarget } from './assignments.ts';

/** Throws if the assignments for a first state, or those for one process's step, depend on each other in a circle. */
export function rejectCircles(all: readonly Assignment[]): void {
  const steps = new Map<number, Assignment[]>();
  for (const assignment of all.filter(({ phase }) => phase === 'next')) {
    if (!steps.has(assignment.process)) steps.set(assignment.process, []);
    steps.get(assignment.process)!.push(assignment);
  }
  searchForCircle(
    all.filter(({ phase }) => phase !== 'next'),
    false,
  );
  for (const assignments of steps.values()) searchForCircle(assignments, true);
}

type Vertex = Expr | Assignment;

/** Depth first, with a stack of its own because chains of assignments can be long. */
function searchForCircle(assignments: readonly Assignment[], isNext: boolean): void {
  const byId = new Map(assignments.flatMap((each) => each.signal.ids.map((id) => [id, each] as const)));
  function needsOf(vertex: Vertex): Vertex[] {
    if ('signal' in vertex) return exprsIn(vertex);
    if (vertex.kind !== 'variable') return childrenOf(vertex);
    return vertex.next === isNext && byId.has(vertex.id) ? [byId.get(vertex.id)!] : [];
  }

  const marks = new Map<Vertex, 'open' | 'done'>();
  const pending = assignments.map((vertex: Vertex) => ({ vertex, isLeaving: false }));
  for (let top = pending.pop(); top; top = pending.pop()) {
    const { vertex, isLeaving } = top;
    if (isLeaving) marks.set(vertex, 'done');
    if (marks.get(vertex) === 'open') {
      const culprit = pending.findLast((each) => each.isLeaving && 'signal' in each.vertex)!
        .vertex as Assignment;
      throw problem('circular', culprit.span, `${describeTarget(culprit)} depends on itself.`);
    }
    if (marks.has(vertex)) continue;
    marks.set(vertex, 'open');
    pending.push({ vertex, isLeaving: true });
    for (const need of needsOf(vertex)) pending.push({ vertex: need, isLeaving: false });
  }
}

function exprsIn({ signal, value }: Assignment): Expr[] {
  const exprs: Expr[][] = [];
  const values = new Set([value]);
  for (const each of values) {
    if (each.kind !== 'set') exprs.push(codesOf(signal, each as Scalar));
    else {
      exprs.push(each.conditions ?? []);
      each.parts.forEach((part) => values.add(part));
    }
  }
  return exprs.flat();
}
