import { problem } from '../../language/problem.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { locator } from '../locator.ts';
import { numberIn } from '../xmile/xml.ts';
import { type Fields, readFields } from './json-fields.ts';
import { type Edge, type Element, type Model, oneLine, stemOf, type Vertex, type Warn } from './models.ts';

const FILE_KEYS = ['models', 'name', 'id', 'seed', 'editor', 'selectedModelIndex', 'selectedElementId'];
const COMMON_KEYS = ['id', 'name', 'description', 'actions', 'requirements', 'properties'];
const MODEL_KEYS = [
  ...COMMON_KEYS,
  'vertices',
  'edges',
  'startElementId',
  'generator',
  'predefinedPathEdgeIds',
  'editor',
];
const VERTEX_KEYS = [...COMMON_KEYS, 'sharedState'];
const EDGE_KEYS = [...COMMON_KEYS, 'sourceVertexId', 'targetVertexId', 'guard', 'weight', 'dependency'];

export function readJson(source: SourceFile, warn: Warn): Model[] {
  const file = readFields(source);
  if (file?.text('generator') === 'telltale') {
    const message = 'This is a suite or a run result that Telltale wrote, not a model.';
    throw problem('graphwalker', file.span, message);
  }
  if (!file?.has('models')) {
    const message =
      'This is not a GraphWalker or AltWalker file, which is an object with a list of ‘models’.';
    throw problem('graphwalker', locator(source)(0), message);
  }
  file.warnOfOthers(FILE_KEYS, warn);
  return file.objects('models').map((fields) => modelOf(fields, stemOf(source.path), warn));
}

function modelOf(fields: Fields, fileName: string, warn: Warn): Model {
  fields.warnOfOthers(MODEL_KEYS, warn);
  const [path] = fields.texts('predefinedPathEdgeIds');
  if (path) warn(path.span, 'The predefined path is left out. To keep it, write it as a ‘test’.');
  return {
    ...commonOf(fields),
    name: fields.text('name') || fileName,
    startId: fields.text('startElementId'),
    vertices: fields.objects('vertices').map((vertex) => vertexOf(vertex, warn)),
    edges: fields.objects('edges').map((edge) => edgeOf(edge, warn)),
  };
}

function commonOf(fields: Fields): Pick<Element, 'actions' | 'requirements' | 'span'> {
  return {
    actions: fields.texts('actions'),
    requirements: fields.texts('requirements').map(({ text }) => oneLine(text)),
    span: fields.span,
  };
}

function elementOf(fields: Fields, properties: Fields | undefined): Element {
  return {
    id: fields.text('id'),
    name: fields.text('name'),
    description: fields.text('description') || (properties?.text('description') ?? ''),
    isBlocked: properties?.text('blocked').toLowerCase() === 'true',
    ...commonOf(fields),
  };
}

function vertexOf(fields: Fields, warn: Warn): Vertex {
  fields.warnOfOthers(VERTEX_KEYS, warn);
  const properties = fields.objects('properties').at(0);
  const [x, y] = [numberIn(properties?.text('x')), numberIn(properties?.text('y'))];
  return {
    ...elementOf(fields, properties),
    sharedState: fields.text('sharedState'),
    position: Number.isNaN(x + y) ? undefined : { x, y },
  };
}

function edgeOf(fields: Fields, warn: Warn): Edge {
  fields.warnOfOthers(EDGE_KEYS, warn);
  const [guard, second] = fields.texts('guard');
  if (second) throw problem('graphwalker', second.span, 'An edge has one guard. Join them with &&.');
  return {
    ...elementOf(fields, fields.objects('properties').at(0)),
    sourceId: fields.text('sourceVertexId'),
    targetId: fields.text('targetVertexId'),
    guard,
  };
}
