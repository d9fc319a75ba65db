import { listOf, quoted } from '../../model/wording.ts';
import { type Chart, isResting } from './chart.ts';
import { Hierarchy, isHistory } from './hierarchy.ts';
import { attachCompletions, type Route, routesOf } from './routes.ts';
import { warnOfStaleReads } from './stale-reads.ts';
import { type Behaviour, behaviourOf } from './steps.ts';
import type { Term } from './terms.ts';

/** A chart in the language's terms: without choices, and with marks in place of the arrows from a start. */
export interface Machine extends Omit<Behaviour, 'steps'> {
  hierarchy: Hierarchy;
  transitions: Route[];
  /** What the arrow from the outermost start assigns. */
  firstValues: Map<string, Term>;
}

export function machineOf(chart: Chart): Machine {
  attachCompletions(chart);
  const { steps, effects, variables } = behaviourOf(chart);
  const routes = routesOf(steps);
  const hierarchy = new Hierarchy(chart);
  const starts = routes.filter(({ first }) => first.source.kind === 'start');
  const firstValues = new Map(
    starts.flatMap(({ first, values }) => (first.source.parent ? [] : [...values])),
  );

  for (const route of starts) {
    hierarchy.markInitial(hierarchy.landingOf(route.target), route.first.source.parent, route.first);
    warnOfStartLabel(chart, route);
  }
  for (const { first, target } of routes.filter((route) => isHistory(route.first.source))) {
    const { parent } = first.source;
    if (!hierarchy.hasInitial(parent)) hierarchy.markInitial(target, parent, first);
    if (hierarchy.initial.has(target)) continue;
    const message = `Without a history, ${quoted(parent!.name)} begins in its first state and not in ${quoted(target.name)}.`;
    chart.warn(first.span, message);
  }

  const moves = routes.filter(({ first }) => isResting(first.source));
  hierarchy.completeInitials(
    new Set(moves.map(({ target }) => (isHistory(target) ? target.parent! : target))),
  );
  const transitions = moves.map((route) => ({ ...route, target: hierarchy.landingOf(route.target) }));
  for (const transition of transitions) warnOfStaleReads(chart, effects, transition);
  warnOfGuesses(chart, variables);
  warnOfLostChoices(chart);
  return { hierarchy, transitions, effects, variables, firstValues };
}

function warnOfStartLabel(chart: Chart, { first, target, guards, values, prose }: Route): void {
  const lost = [
    ...(first.event ? [quoted(first.event)] : []),
    ...(first.after ? ['the time'] : []),
    ...(guards.length > 0 ? ['the guard'] : []),
    ...prose.map(quoted),
    ...(first.source.parent && values.size > 0 ? ['the assignment'] : []),
  ];
  if (lost.length === 0) return;
  chart.warn(
    first.span,
    `${quoted(target.name)} is a first state, so its arrow is read without ${listOf(lost)}.`,
  );
}

function warnOfGuesses(chart: Chart, variables: Machine['variables']): void {
  for (const { name, type, role, span } of variables) {
    if (type.kind !== 'range') continue;
    const ends = role === 'input' ? '' : ', and stops at either end';
    chart.warn(span, `${quoted(name)} is taken to be in ${type.low}..${type.high}${ends}.`);
  }
  for (const { event, span } of chart.arrows) {
    if (!event || !/^after\b/i.test(event)) continue;
    chart.warn(
      span,
      `${quoted(event)} is read as an event. A time is a number and a unit, as in ‘after 2 s’.`,
    );
  }
}

function warnOfLostChoices(chart: Chart): void {
  const reached = new Set(chart.arrows.map(({ target }) => target));
  for (const state of chart.states) {
    if (state.kind !== 'choice' || reached.has(state)) continue;
    chart.warn(state.span, `No arrow leads to ${quoted(state.name)}, so it is left out with its branches.`);
  }
}
