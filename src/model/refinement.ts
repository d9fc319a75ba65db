import type { Model, Refinement, State } from './model.ts';
import { idsWhere } from './queries.ts';
import { type Codes, hullOf, valueOf } from './types.ts';

export type RefinementEntry = Refinement['entries'][number];

/** All that the `refine` declarations say of one variable. Of two entries for one name, the later counts. */
export function refinementOf(
  { refinements }: Model,
  id: number,
): Pick<Refinement, 'unit' | 'entries' | 'settings'> {
  const own = refinements.filter(({ variables }) => variables.includes(id));
  const entries = new Map<string, RefinementEntry>();
  for (const entry of own.flatMap((each) => each.entries)) {
    const earlier = entries.get(entry.name);
    entries.set(entry.name, {
      ...entry,
      value: entry.value ?? earlier?.value,
      seconds: entry.seconds ?? earlier?.seconds,
    });
  }
  return {
    unit: own.findLast(({ unit }) => unit !== undefined)?.unit,
    entries: [...entries.values()],
    settings: Object.assign({}, ...own.map(({ settings }) => settings)) as Refinement['settings'],
  };
}

/** The entries with `lasts` whose value a variable has in the state. */
export function durationsIn(model: Model, state: State): { variable: number; entry: RefinementEntry }[] {
  return [...new Set(model.refinements.flatMap(({ variables }) => variables))].flatMap((variable) => {
    const name = String(valueOf(model.variables[variable].type, state[variable]));
    const entry = refinementOf(model, variable).entries.find(
      (each) => each.name === name && each.seconds !== undefined,
    );
    return entry ? [{ variable, entry }] : [];
  });
}

/** Of several outputs, the longest `within` and the shortest `every` count. */
export function samplingOf(model: Model): { within?: number; every?: number } {
  const read = idsWhere(model, ({ role }) => role === 'output' || role === 'uncontrolled');
  const settings = model.refinements.length > 0 ? read.map((id) => refinementOf(model, id).settings) : [];
  const [withins, everys] = [
    settings.flatMap(({ within }) => within ?? []),
    settings.flatMap(({ every }) => every ?? []),
  ];
  return {
    within: withins.length > 0 ? Math.max(...withins) : undefined,
    every: everys.length > 0 ? Math.min(...everys) : undefined,
  };
}

/** How far a reading of a whole number may be off. */
export function wholeToleranceOf(model: Model, id: number): number {
  const { kind } = model.variables[id].type;
  if (model.refinements.length === 0 || (kind !== 'range' && kind !== 'int')) return 0;
  return Math.floor(refinementOf(model, id).settings.tolerance ?? 0);
}

export function withinTolerance(model: Model, id: number, codes: Codes): Codes {
  const tolerance = model.variables[id].role === 'output' ? wholeToleranceOf(model, id) : 0;
  const { min, max } = hullOf(codes);
  return tolerance === 0 ? codes : { min: min - tolerance, max: max + tolerance };
}
