import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { JsonPlace, parseJson } from '../json/places.ts';
import { isObject } from '../json/shapes.ts';
import { locator } from '../locator.ts';
import { numberIn } from '../xmile/xml.ts';
import { Fields, Keys } from './json-fields.ts';
import { type Edge, type Element, type Model, oneLine, stemOf, type Vertex, type Warn } from './models.ts';

const FILE_KEYS = new Keys([
  'models',
  'generator',
  'name',
  'id',
  'seed',
  'editor',
  'selectedModelIndex',
  'selectedElementId',
]);
const COMMON_KEYS = ['id', 'name', 'description', 'actions', 'requirements', 'properties'];
const MODEL_KEYS = new Keys([
  ...COMMON_KEYS,
  'vertices',
  'edges',
  'startElementId',
  'generator',
  'predefinedPathEdgeIds',
  'editor',
]);
const VERTEX_KEYS = new Keys([...COMMON_KEYS, 'sharedState']);
const EDGE_KEYS = new Keys([
  ...COMMON_KEYS,
  'sourceVertexId',
  'targetVertexId',
  'guard',
  'weight',
  'dependency',
]);
/** Any other property is the user's own, and means nothing to GraphWalker. */
const PROPERTY_KEYS = new Keys(['x', 'y', 'blocked', 'description']);

export function readJson(source: SourceFile, warn: Warn): Model[] {
  const root = parseJson(source);
  const file = isObject(root) ? new Fields(root, FILE_KEYS, new JsonPlace(source)) : undefined;
  if (file?.text('generator') === 'telltale') {
    const message = 'This is a suite or a run result that Telltale wrote, not a model.';
    throw problem('graphwalker', locator(source)(0), message);
  }
  if (!file?.has('models')) {
    const message =
      'This is not a GraphWalker or AltWalker file, which is an object with a list of ‘models’.';
    throw problem('graphwalker', locator(source)(0), message);
  }
  file.warnOfOthers(warn);
  return file.objects('models', MODEL_KEYS).map((fields) => modelOf(fields, stemOf(source.path), warn));
}

function modelOf(fields: Fields, fileName: string, warn: Warn): Model {
  fields.warnOfOthers(warn);
  const [path] = fields.texts('predefinedPathEdgeIds');
  if (path) warn(path.span, 'The predefined path is left out. To keep it, write it as a ‘test’.');
  return {
    span: fields.span,
    actions: fields.texts('actions'),
    requirements: requirementsOf(fields),
    name: fields.text('name') || fileName,
    startId: fields.text('startElementId'),
    vertices: fields.objects('vertices', VERTEX_KEYS).map((vertex) => vertexOf(vertex, warn)),
    edges: fields.objects('edges', EDGE_KEYS).map((edge) => edgeOf(edge, warn)),
  };
}

function requirementsOf(fields: Fields): string[] {
  return fields.texts('requirements').map(({ text }) => oneLine(text));
}

function elementOf(fields: Fields, properties: Fields | undefined): Element {
  return {
    id: fields.text('id'),
    name: fields.text('name'),
    description: fields.text('description') || (properties?.text('description') ?? ''),
    actions: fields.texts('actions'),
    requirements: requirementsOf(fields),
    isBlocked: properties?.text('blocked').toLowerCase() === 'true',
    span: fields.span,
  };
}

function vertexOf(fields: Fields, warn: Warn): Vertex {
  fields.warnOfOthers(warn);
  const properties = fields.objects('properties', PROPERTY_KEYS).at(0);
  const [x, y] = [numberIn(properties?.text('x')), numberIn(properties?.text('y'))];
  // On thousands of elements, spreading takes several times as long.
  return Object.assign(elementOf(fields, properties), {
    sharedState: fields.text('sharedState'),
    position: Number.isNaN(x + y) ? undefined : { x, y },
  });
}

function edgeOf(fields: Fields, warn: Warn): Edge {
  fields.warnOfOthers(warn);
  const [guard, second] = fields.texts('guard');
  if (second) throw problem('graphwalker', second.span, 'An edge has one guard. Join them with &&.');
  return Object.assign(elementOf(fields, fields.objects('properties', PROPERTY_KEYS).at(0)), {
    sourceId: fields.text('sourceVertexId'),
    targetId: fields.text('targetVertexId'),
    guard,
  });
}
