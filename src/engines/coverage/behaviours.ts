import { all, clause, is } from '../../encoding/qualitative/logic.ts';
import type { TimedModel } from '../../encoding/timeline.ts';
import { type Expr, variable } from '../../model/expr.ts';
import type { Goal, State } from '../../model/model.ts';
import { isInfinite, isLandmark } from '../../model/quantity.ts';
import { boundsOf, everyCode, valueOf } from '../../model/types.ts';
import type { Span } from '../../model/diagnostic.ts';
import type { GoalTask } from '../goals/task.ts';
import type { StateGraph } from '../qualitative/graph.ts';

// Goals that cover the behaviours of a model in real time.

/** Adds a copy of each variable as it was one step before, so that a step can be a goal. */
function remembering(
  model: TimedModel,
  ids: readonly number[],
): { model: TimedModel; previous: (id: number) => Expr } {
  const copyOf = new Map(ids.map((id, i) => [id, model.variables.length + i]));
  const previous = (id: number): Expr => variable(copyOf.get(id)!);
  const copies = ids.map(
    (id) => ({ ...model.variables[id], role: 'bookkeeping', stored: true, beside: id }) as const,
  );
  const records = ids.map((id) => ({ variable: copyOf.get(id)!, value: variable(id) }));
  const actions = model.actions.map((action) => ({ ...action, records: [...action.records, ...records] }));
  const asNow = clause(
    all(...ids.map((id) => is(previous(id), '==', variable(id)))),
    'no step has been taken',
    copies[0].span,
  );
  return {
    model: {
      ...model,
      variables: [...model.variables, ...copies],
      actions,
      initial: [...model.initial, asNow],
    },
    previous,
  };
}

function taskFor(model: TimedModel, name: string, expr: Expr, span: Span): GoalTask {
  const goal: Goal = {
    kind: 'goal',
    name,
    requirements: [],
    span,
    target: [clause(expr, name, span)],
    assuming: [],
    via: [],
  };
  return { model, goal, target: goal.target };
}

/** For each finite landmark of each quantity: reaching it from below, and from above. */
export function crossingTasks(original: TimedModel): GoalTask[] {
  const quantities = original.timeline.quantities.filter(({ sources }) => !sources);
  const { model, previous } = remembering(
    original,
    quantities.map(({ id }) => id),
  );
  return quantities.flatMap(({ id, type }) => {
    const { name, span } = model.variables[id];
    const landmarks = everyCode(type).filter((code) => isLandmark(code) && !isInfinite(type, code));
    return landmarks.flatMap((code) =>
      [code - 1, code + 1]
        .filter((from) => from > 0 && from < boundsOf(type).max)
        .map((from) => {
          const crosses = all(is(previous(id), '==', from), is(variable(id), '==', code));
          return taskFor(
            model,
            `${name} ${from < code ? 'rises' : 'falls'} to ${valueOf(type, code)}`,
            crosses,
            span,
          );
        }),
    );
  });
}

/** For each edge of the graph; or else for each state in which a behaviour ends, and each edge that closes a cycle. */
export function graphTasks(original: TimedModel, graph: StateGraph, onlyEndings: boolean): GoalTask[] {
  const { witnesses, isRested, quantities } = original.timeline;
  const ids = [...original.variables.keys()].filter((id) => id !== isRested && !witnesses.includes(id));
  const { model, previous } = remembering(original, ids);
  const { span } = model.variables[quantities[0].id];
  const isLike = (state: State, at: (id: number) => Expr): Expr =>
    all(...ids.map((id) => is(at(id), '==', state[id])));
  const isIn = (position: number): Expr => isLike(graph.states[position].state, (id) => variable(id));
  const taking = (name: string, { from, to }: StateGraph['edges'][number]): GoalTask =>
    taskFor(model, name, all(isLike(graph.states[from].state, previous), isIn(to)), span);
  if (!onlyEndings) {
    return graph.edges.map((edge) => taking(`state ${edge.from + 1} -> state ${edge.to + 1}`, edge));
  }

  const ends = graph.states.flatMap(({ ending }, i) =>
    ending && ending !== 'truncated' ? [taskFor(model, `${ending} in state ${i + 1}`, isIn(i), span)] : [],
  );
  return [
    ...ends,
    ...closingEdges(graph).map((edge) =>
      taking(`cycle from state ${edge.from + 1} back to state ${edge.to + 1}`, edge),
    ),
  ];
}

/** The edges that lead back to a state on the way there, in a depth-first search. */
function closingEdges({ states, edges }: StateGraph): StateGraph['edges'] {
  const outgoing = states.map((): StateGraph['edges'] => []);
  for (const edge of edges) outgoing[edge.from].push(edge);
  const closing: StateGraph['edges'] = [];
  const seen = new Set<number>();
  for (const root of states.keys()) {
    const way = seen.has(root) ? [] : [root];
    while (way.length > 0) {
      const edge = outgoing[way.at(-1)!].shift();
      seen.add(way.at(-1)!);
      if (!edge) way.pop();
      else if (way.includes(edge.to)) closing.push(edge);
      else if (!seen.has(edge.to)) way.push(edge.to);
    }
  }
  return closing;
}
