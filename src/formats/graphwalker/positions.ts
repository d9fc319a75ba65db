import type { Graph, Place } from './graph.ts';
import type { Point, Vertex } from './models.ts';

const GAP_BETWEEN_MODELS = 300;
const START_ABOVE = 120;
/** Further out, a coordinate is no place on a canvas. */
const FARTHEST = 1e7;

/** Each model was drawn on a sheet of its own, so they are put side by side. A shared state is where it first appears. */
export function positionsOf({ models, places, start }: Graph): Map<Place, Point> {
  const firstVertices = new Map(places.map((place) => [place.vertices[0], place]));
  const isDrawn = (vertex: Vertex): boolean =>
    firstVertices.has(vertex) &&
    vertex.position !== undefined &&
    Math.hypot(vertex.position.x, vertex.position.y) < FARTHEST;
  const positions = new Map<Place, Point>();
  let left = 0;
  for (const model of models) {
    const drawn = model.vertices
      .filter(isDrawn)
      .map((vertex) => ({ place: firstVertices.get(vertex)!, ...vertex.position! }));
    // Some editors put every vertex at the origin.
    if (drawn.length > 1 && drawn.every(({ x, y }) => x === drawn[0].x && y === drawn[0].y)) continue;
    const shift = left - least(drawn.map(({ x }) => x));
    const top = least(drawn.map(({ y }) => y));
    for (const { place, x, y } of drawn) {
      positions.set(place, { x: Math.round(x + shift), y: Math.round(y - top) + START_ABOVE });
      left = Math.max(left, x + shift + GAP_BETWEEN_MODELS);
    }
  }
  const entered = start.arrow && positions.get(start.arrow.to);
  if (entered && start.place.vertices.length === 0) positions.set(start.place, { x: entered.x, y: 0 });
  return positions;
}

function least(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => Math.min(a, b), Infinity);
}
