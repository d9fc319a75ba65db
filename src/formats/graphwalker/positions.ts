import type { Graph, Place } from './graph.ts';
import type { Point, Vertex } from './models.ts';

const GAP_BETWEEN_MODELS = 300;
const START_ABOVE = 120;
/** Further out, a coordinate is no place on a canvas. */
const FARTHEST = 1e7;

/** Each model was drawn on a sheet of its own, so they are put in a grid. A shared state is where it first appears. */
export function positionsOf({ models, places, start }: Graph): Map<Place, Point> {
  const firstVertices = new Map(places.map((place) => [place.vertices[0], place]));
  const isDrawn = (vertex: Vertex): boolean =>
    firstVertices.has(vertex) &&
    vertex.position !== undefined &&
    Math.hypot(vertex.position.x, vertex.position.y) < FARTHEST;
  const sheets = models
    .map((model) =>
      model.vertices
        .filter(isDrawn)
        .map((vertex) => ({ place: firstVertices.get(vertex)!, ...vertex.position! })),
    )
    .filter(isDrawing);
  const columns = Math.ceil(Math.sqrt(sheets.length));
  const positions = new Map<Place, Point>();
  let [left, top, bottom] = [0, 0, -GAP_BETWEEN_MODELS];
  sheets.forEach((sheet, i) => {
    if (i % columns === 0) [left, top] = [0, bottom + GAP_BETWEEN_MODELS];
    const shift = {
      x: left - least(sheet.map(({ x }) => x)),
      y: top + START_ABOVE - least(sheet.map(({ y }) => y)),
    };
    for (const { place, x, y } of sheet) {
      positions.set(place, { x: Math.round(x + shift.x), y: Math.round(y + shift.y) });
      left = Math.max(left, x + shift.x + GAP_BETWEEN_MODELS);
      bottom = Math.max(bottom, y + shift.y - START_ABOVE);
    }
    if (sheet.some(({ place }) => place === start.arrow?.to) && start.place.vertices.length === 0) {
      positions.set(start.place, { x: positions.get(start.arrow!.to)!.x, y: Math.round(top) });
    }
  });
  return positions;
}

/** Some editors put every vertex at the origin. */
function isDrawing(points: readonly Point[]): boolean {
  return points.length === 1 || points.some(({ x, y }) => x !== points[0].x || y !== points[0].y);
}

function least(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => Math.min(a, b), Infinity);
}
