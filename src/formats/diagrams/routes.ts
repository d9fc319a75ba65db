import { LIMITS, pastLimit } from '../../language/limits.ts';
import { quoted } from '../../model/wording.ts';
import { checkEdgeCount } from '../mealy/limit.ts';
import { type Arrow, type Chart, indexBy, refuse, type State } from './chart.ts';
import type { Step } from './steps.ts';
import { type Assignment, roomLeftBy, substituted, type Term } from './terms.ts';

const MOST_TERMS = 2000;

/** An arrow, followed through any choices to where it ends. */
export interface Route {
  first: Arrow;
  target: State;
  guards: Term[];
  values: Map<string, Term>;
  prose: string[];
}

/** An arrow without a trigger leaves a state when it reaches the final state inside it. */
export function attachCompletions({ states, arrows }: Chart): void {
  const finals = indexBy(
    states.filter(({ kind }) => kind === 'final'),
    ({ parent }) => parent,
  );
  for (const arrow of arrows) {
    const [final, another] = finals.get(arrow.source) ?? [];
    if (!final || another || arrow.event || arrow.after) continue;
    arrow.source = final;
    if (!arrow.guard) final.kind = 'choice';
  }
}

export function routesOf(steps: readonly Step[]): Route[] {
  const leaving = indexBy(steps, ({ arrow }) => arrow.source);
  const routes: Route[] = [];

  function follow(before: Route, { arrow, guard, assignments, prose }: Step, passed: State[]): void {
    const { target, span } = arrow;
    const route: Route = {
      first: before.first,
      target,
      guards: guard ? [...before.guards, after(before.values, guard, arrow)] : before.guards,
      values: inSequence(assignments, arrow, before.values),
      prose: [...before.prose, ...prose],
    };
    if (target.kind === 'start') refuse(span, `No arrow can lead to the start ${quoted(target.name)}.`);
    if (target.kind !== 'choice') return checkEdgeCount(routes.push(route), span);
    if (passed.includes(target)) {
      refuse(span, `This leads through ${quoted(target.name)} again and again, without reaching a state.`);
    }
    if (passed.length === LIMITS.nesting) throw pastLimit(span, LIMITS.nesting, 'choices in a row');
    const branches = leaving.get(target) ?? refuse(target.span, `No arrow leaves ${quoted(target.name)}.`);
    for (const branch of branches) follow(route, branch, [...passed, target]);
  }

  for (const step of steps) {
    const { arrow } = step;
    if (arrow.source.kind === 'choice') continue;
    follow({ first: arrow, target: arrow.target, guards: [], values: new Map(), prose: [] }, step, []);
  }
  return routes;
}

/** A diagram's actions run one after another, whereas the language's all read the state before the step. */
export function inSequence(
  assignments: readonly Assignment[],
  place: Arrow | State,
  earlier?: ReadonlyMap<string, Term>,
): Map<string, Term> {
  const values = new Map(earlier);
  for (const [name, value] of assignments) values.set(name, after(values, value, place));
  return values;
}

function after(values: ReadonlyMap<string, Term>, term: Term, { span }: Arrow | State): Term {
  const result = substituted(term, (name) => values.get(name));
  if (roomLeftBy(result, MOST_TERMS) >= 0) return result;
  throw pastLimit(span, MOST_TERMS, 'terms in one guard or value, with earlier actions put in');
}
