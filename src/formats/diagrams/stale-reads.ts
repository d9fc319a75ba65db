import { quoted } from '../../model/wording.ts';
import { type Chart, lineageOf, type State } from './chart.ts';
import type { Route } from './routes.ts';
import type { Behaviour } from './steps.ts';
import { type Assignment, namesIn } from './terms.ts';

/** In a diagram, exits, the arrow and entries each see what the one before did. In the language, none does. */
export function warnOfStaleReads(chart: Chart, effects: Behaviour['effects'], route: Route): void {
  const { first, target, values } = route;
  const [from, to] = [lineageOf(first.source), lineageOf(target)];
  const crossed = (lineage: State[], other: State[]): State[] =>
    lineage.filter((state, i) => i === 0 || !other.includes(state));
  const phases: Assignment[][] = [
    ...crossed(from, to).map((state) => effects.get(state)!.exit.assignments),
    [...values],
    ...crossed(to, from)
      .toReversed()
      .map((state) => effects.get(state)!.entry.assignments),
  ];
  const written = new Set<string>();
  for (const assignments of phases) {
    const stale = assignments.flatMap(([, value]) => namesIn(value)).find((name) => written.has(name));
    if (stale !== undefined) {
      const message = `${quoted(stale)} is assigned on this arrow’s way, but a later action reads its value before the step.`;
      return chart.warn(first.span, message);
    }
    for (const [name] of assignments) written.add(name);
  }
}
