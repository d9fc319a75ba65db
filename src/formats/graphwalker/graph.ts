import { problem } from '../../language/problem.ts';
import { groupBy } from '../../model/group-by.ts';
import {
  cited,
  describeElement,
  type Edge,
  type Element,
  type Model,
  type Vertex,
  type Warn,
} from './models.ts';

/** A vertex, or all those with one shared state. The place before a start edge has none. */
export interface Place {
  vertices: Vertex[];
}

export interface Arrow {
  edge: Edge;
  model: Model;
  from: Place;
  to: Place;
  /** Which of the vertices of its place it points at. */
  target: Vertex;
}

/** All the models as one graph, without what is blocked or can have no part in it. */
export interface Graph {
  models: Model[];
  places: Place[];
  arrows: Arrow[];
  start: Start;
  blocked: Element[];
}

/** Has either a vertex or an arrow. */
export interface Start {
  model: Model;
  place: Place;
  vertex?: Vertex;
  arrow?: Arrow;
}

export function graphOf(models: Model[], warn: Warn): Graph {
  const vertices = models.flatMap((model) => model.vertices).filter(({ isBlocked }) => !isBlocked);
  const places = groupBy(vertices, (vertex) => vertex.sharedState || vertex).map((group) => ({
    vertices: group,
  }));
  const placeOf = new Map(places.flatMap((place) => place.vertices.map((vertex) => [vertex, place])));
  const first = firstElementOf(models, warn);
  const beforeStart: Place = { vertices: [] };
  const blocked: Element[] = models.flatMap((model) => model.vertices).filter(({ isBlocked }) => isBlocked);

  const arrows = models.flatMap((model) => {
    const byId = verticesById(model);
    return model.edges.flatMap((edge): Arrow[] => {
      const [source, target] = [byId.get(edge.sourceId), byId.get(edge.targetId)];
      if (edge.isBlocked || source?.isBlocked || target?.isBlocked) {
        blocked.push(edge);
        return [];
      }
      if (target && (source || edge === first.element)) {
        return [
          {
            edge,
            model,
            from: source ? placeOf.get(source)! : beforeStart,
            to: placeOf.get(target)!,
            target,
          },
        ];
      }
      const flaw = target ? flawOfSource(edge) : flawOfEnd('target', edge.targetId);
      warn(edge.span, `The edge ${describeElement(edge)} is left out, because ${flaw}.`);
      return [];
    });
  });

  const vertex = vertices.find((each) => each === first.element);
  const arrow = arrows.find(({ edge }) => edge === first.element);
  const place = vertex ? placeOf.get(vertex) : arrow?.from;
  if (!place) {
    const message = `Tests cannot start at ${describeElement(first.element)}, which is blocked or leads nowhere.`;
    throw problem('graphwalker', first.element.span, message);
  }
  warnOfSharing(models, first.model, places, warn);
  return {
    models,
    places: place === beforeStart ? [place, ...places] : places,
    arrows,
    start: { model: first.model, place, vertex, arrow },
    blocked,
  };
}

function flawOfSource({ sourceId }: Edge): string {
  return sourceId ? flawOfEnd('source', sourceId) : 'it has no source, and tests start elsewhere';
}

function flawOfEnd(end: string, id: string): string {
  return id ? `its ${end} ${cited(id)} is no vertex of its model` : `it has no ${end}`;
}

function verticesById({ vertices }: Model): Map<string, Vertex> {
  const byId = new Map<string, Vertex>();
  for (const vertex of vertices.filter(({ id }) => id)) {
    if (byId.has(vertex.id)) {
      throw problem(
        'graphwalker',
        vertex.span,
        `Another vertex of this model has the id ${cited(vertex.id)}.`,
      );
    }
    byId.set(vertex.id, vertex);
  }
  return byId;
}

function firstElementOf(models: readonly Model[], warn: Warn): { model: Model; element: Element } {
  for (const model of models.filter(({ startId }) => startId)) {
    const element = [...model.vertices, ...model.edges].find(({ id }) => id === model.startId);
    if (element) return { model, element };
  }
  const model = models.find(({ vertices }) => vertices.length > 0)!;
  const element = model.edges.find(({ sourceId }) => !sourceId) ?? model.vertices[0];
  const cause = model.startId ? `No element has the start id ${cited(model.startId)}` : 'No start is given';
  warn(element.span, `${cause}, so tests start at ${describeElement(element)}.`);
  return { model, element };
}

function warnOfSharing(models: readonly Model[], first: Model, places: readonly Place[], warn: Warn): void {
  const joints = new Set(places.flatMap(({ vertices }) => (vertices.length > 1 ? vertices : [])));
  for (const vertex of joints) {
    if (vertex.actions.length === 0) continue;
    const name = describeElement(vertex);
    warn(
      vertex.span,
      `The actions of ${name} run when an edge leads to it, but not on a jump from its shared state.`,
    );
  }
  for (const model of models) {
    if (model === first || model.vertices.some((vertex) => joints.has(vertex))) continue;
    warn(
      model.span,
      `No test can enter the model ${cited(model.name)}, because it shares no state with another.`,
    );
  }
}
