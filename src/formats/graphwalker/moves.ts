import type { Arrow, Graph } from './graph.ts';
import { describeElement, type Warn } from './models.ts';
import type { Scripts } from './scripts.ts';
import { apply, type Assignments, literal, reading, type Term, type Variable, variablesIn } from './terms.ts';

/** An arrow with the meaning of its scripts, and of those of the vertex that it reaches. */
export interface Move extends Arrow {
  guard: Term;
  assignments: Assignments;
}

export interface Program {
  /** What is assigned before the first call. */
  opening: Assignments;
  moves: Move[];
  /** The move of the start edge, if there is one. */
  first?: Move;
}

export function programOf({ models, arrows, start }: Graph, scripts: Scripts, warn: Warn): Program {
  const ofModels = models.reduce<Assignments>(
    (assigned, model) => scripts.after(assigned, model.actions, model),
    new Map(),
  );
  const opening = scripts.after(ofModels, start.vertex?.actions ?? [], start.model);
  const moves = arrows.map(({ edge, model, from, to, target }) => {
    const guard = (edge.guard && scripts.guard(edge.guard, model)) ?? literal(true);
    return {
      edge,
      model,
      from,
      to,
      target,
      guard,
      assignments: scripts.after(new Map(), [...edge.actions, ...target.actions], model),
    };
  });
  const first = moves.find(({ edge }) => edge === start.arrow?.edge);
  if (first && first.from.vertices.length > 0) putFirst(first, { opening, moves });
  else if (first?.edge.guard) {
    warn(
      first.edge.guard.span,
      `The guard of ${describeElement(first.edge)} is left out: a start edge is always taken.`,
    );
    first.guard = literal(true);
  }
  return { opening, moves, first };
}

/** A start edge with a source is also an ordinary edge. A flag makes it the first call, and it stays one transition. */
function putFirst(first: Move, { opening, moves }: Program): void {
  const rivals = moves.filter((move) => move !== first && move.from === first.from);
  if (rivals.length === 0 && !first.edge.guard) return;
  const started: Variable = { name: 'started', span: first.edge.span };
  opening.set(started, literal(false));
  first.assignments.set(started, literal(true));
  if (first.edge.guard) first.guard = apply('||', apply('!', reading(started)), first.guard);
  for (const rival of rivals) {
    rival.guard = rival.edge.guard ? apply('&&', reading(started), rival.guard) : reading(started);
  }
}

export function termsAssigned(moves: readonly Move[]): Map<Variable, Term[]> {
  const terms = new Map<Variable, Term[]>();
  for (const [variable, term] of moves.flatMap(({ assignments }) => [...assignments])) {
    if (!terms.has(variable)) terms.set(variable, []);
    terms.get(variable)!.push(term);
  }
  return terms;
}

/** These variables, and all from which their values are computed. */
export function withSources(
  variables: Iterable<Variable>,
  assigned: ReadonlyMap<Variable, Term[]>,
): Set<Variable> {
  const found = new Set(variables);
  for (const variable of found) {
    for (const source of assigned.get(variable)?.flatMap(variablesIn) ?? []) found.add(source);
  }
  return found;
}
