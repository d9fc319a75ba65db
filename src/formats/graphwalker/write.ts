import { groupBy } from '../../model/group-by.ts';
import { inLines } from '../conversion.ts';
import { excerpt } from '../excerpt.ts';
import { spell } from '../spell.ts';
import type { Data } from './data.ts';
import { type Event, eventsOf } from './events.ts';
import type { Graph, Place } from './graph.ts';
import { cited, type Element, type Vertex } from './models.ts';
import type { Move } from './moves.ts';
import { Names } from './names.ts';
import { positionsOf } from './positions.ts';
import { rangesOf } from './ranges.ts';
import { DataWriter } from './write-data.ts';

const BEFORE_START = 'Start';

/** The model's text, in blocks of lines. */
export function blocksOf(graph: Graph, data: Data): string[][] {
  const { models, places, start } = graph;
  const ranges = rangesOf(data, start.place);
  const events = eventsOf(data, ranges);
  const stateNames = new Names([], places.map(wantedName));
  const stateOf = new Map(places.map((place) => [place, stateNames.fresh(wantedName(place))]));
  const readings = [...new Set(places.flatMap(readingsAt))];
  // A variable would hide a value of the same name.
  const names = new Names([...readings, ...stateOf.values()]);
  const machine = spell(names.fresh(models.length === 1 ? models[0].name || 'Model' : 'Models'));
  const output = names.fresh('vertex');
  const writer = new DataWriter(data, ranges, names);

  const state = (place: Place): string => spell(stateOf.get(place)!);
  const showing = (reading: string): string => `${output} := ${spell(reading)}`;
  const hasOneName = new Set(places.filter((place) => new Set(readingsAt(place)).size === 1));

  const tagsAt = new Map(
    places.map((place) => [place, [...new Set(place.vertices.flatMap(({ requirements }) => requirements))]]),
  );

  function stateLine(place: Place): string {
    const entry = hasOneName.has(place) ? ` { entry ${showing(readingsAt(place)[0])} }` : '';
    return `  ${place === start.place ? 'initial ' : ''}state ${state(place)}${entry}${noteOn(place.vertices)}`;
  }

  function transitionLines(move: Move): string[] {
    const effects = [
      ...writer.assignments(move),
      ...(hasOneName.has(move.to) ? [] : [showing(readingOf(move.target))]),
    ];
    const arrow = `${state(move.from)} -> ${state(move.to)} on ${spell(events.get(move)!.name)}`;
    const tags = requirementsOf(move, graph, tagsAt).map((tag) => `"${tag.replace(/["\\]/g, '\\$&')}"`);
    return [
      ...(tags.length > 0 ? [`  @req(${tags.join(', ')})`] : []),
      `  ${arrow}${writer.guard(move)}${effects.length > 0 ? ` do ${effects.join(', ')}` : ''}${noteOn([move.edge])}`,
    ];
  }

  const transitions = groupBy(data.moves, ({ model }) => model).flatMap((moves) => [
    '',
    ...(models.length > 1 ? [`  // ${excerpt(moves[0].model.name)}`] : []),
    ...moves.flatMap(transitionLines),
  ]);
  const values = inLines(readings.map(spell)).map((line) => `  ${line}`);
  const first = start.vertex ? readingOf(start.vertex) : readingsAt(start.place)[0];
  const positions = [...positionsOf(graph)].map(
    ([place, { x, y }]) => `  ${machine}.${state(place)} at (${x}, ${y})`,
  );
  return [
    inLines(graph.blocked.map(({ name, id }) => excerpt(name || id))).map((line) => `// Blocked: ${line}`),
    [`output ${output}: {`, values.join(',\n'), '}', `init ${output} == ${spell(first)}`],
    writer.declarations(),
    [...new Set(events.values())].map(eventLine),
    [`machine ${machine} {`, ...places.map(stateLine), ...transitions, '}'],
    positions.length > 0 ? ['layout {', ...positions, '}'] : [],
  ];
}

/** What the output says at a vertex. */
function readingOf({ name, sharedState }: Vertex): string {
  return name || sharedState || 'unnamed';
}

function readingsAt({ vertices }: Place): string[] {
  return vertices.length > 0 ? vertices.map(readingOf) : [BEFORE_START];
}

function wantedName(place: Place): string {
  const [first, ...others] = new Set(readingsAt(place));
  return others.length > 0 ? place.vertices[0].sharedState : first;
}

function eventLine({ name, original }: Event): string {
  if (name === original) return `event ${spell(name)}`;
  return `event ${spell(name)} // ${original ? `Also called ${cited(original)} in the file.` : 'An edge without a name.'}`;
}

function noteOn(elements: readonly Element[]): string {
  const description = elements.find((element) => element.description)?.description;
  return description ? ` // ${description}` : '';
}

/** Tags go on transitions, so those of a vertex go on the edges that reach it, and those of the start on the first calls. */
function requirementsOf(
  { model, edge, from, to }: Move,
  { start }: Graph,
  tagsAt: ReadonlyMap<Place, string[]>,
): string[] {
  const places = from === start.place && start.vertex ? [to, from] : [to];
  return [
    ...new Set([
      ...edge.requirements,
      ...places.flatMap((place) => tagsAt.get(place)!),
      ...model.requirements,
    ]),
  ];
}
