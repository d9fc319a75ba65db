import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../../src/engines/testing/seeded.ts';
import { run, telltale } from '../support/processes.ts';
import { CASES } from './cases.ts';
import { compare, type Row, timed } from './measure.ts';

const SUPERLARGE = '../shared/corpus/graphwalker/superlarge.json';

/** In GraphWalker's form, with two edges to a vertex. The first half are a ring. */
function randomGraph(edges: number) {
  const { below } = seeded(1);
  const count = edges / 2;
  return {
    name: 'Random',
    startElementId: 'v0',
    vertices: Array.from({ length: count }, (_, i) => ({ id: `v${i}`, name: `v_${i}` })),
    edges: Array.from({ length: edges }, (_, i) => ({
      id: `e${i}`,
      name: `e_${i}`,
      sourceVertexId: `v${i < count ? i : below(count)}`,
      targetVertexId: `v${i < count ? (i + 1) % count : below(count)}`,
    })),
  };
}

/** The start edge of each further copy leaves from where the one before begins. */
function tenTimes(model) {
  const start = model.edges.find(({ id }) => id === model.startElementId);
  const copies = (items, change) =>
    [...Array(10).keys()].flatMap((copy) => items.map((item) => change(item, copy)));
  const renamed = (item, copy) => ({ ...item, id: `${item.id}_${copy}`, name: `${item.name}_${copy}` });
  const sourceOf = (edge, copy) => {
    if (edge === start && copy > 0) return `${start.targetVertexId}_${copy - 1}`;
    return edge.sourceVertexId && `${edge.sourceVertexId}_${copy}`;
  };
  return {
    ...model,
    startElementId: `${start.id}_0`,
    vertices: copies(model.vertices, renamed),
    edges: copies(model.edges, (edge, copy) => ({
      ...renamed(edge, copy),
      sourceVertexId: sourceOf(edge, copy),
      targetVertexId: `${edge.targetVertexId}_${copy}`,
    })),
  };
}

/** The number of transitions covered, if the tour is proved to be a shortest one. */
function coveredByTour(file: string): string {
  const { goals, tour } = JSON.parse(telltale(['generate', file, '--cover', 'transitions', '--json']).stdout);
  return String(tour.shortest && goals.filter(({ status }) => status === 'covered').length);
}

export function benchmarkTours(folder: string): Row[] {
  const graphs = [1550, 15_500].map((edges) => ({ name: 'a random graph', model: randomGraph(edges) }));
  if (existsSync(SUPERLARGE)) {
    const [model] = JSON.parse(readFileSync(SUPERLARGE, 'utf8')).models;
    graphs.push(
      { name: 'GraphWalker’s superlarge.json', model },
      { name: 'ten of those', model: tenTimes(model) },
    );
  }
  const [json, ring] = [join(folder, 'graph.json'), join(folder, 'ring.tell')];
  writeFileSync(ring, CASES.find(({ name }) => name === 'ring').text);
  const xstate = {
    name: 'XState',
    run: () => timed(() => run(process.execPath, ['e2e/bench/xstate-ring.mjs', 'cover']).stdout.trim()),
  };
  return [
    ...graphs.flatMap(({ name, model }) => {
      writeFileSync(json, JSON.stringify({ models: [model] }));
      const { length } = model.edges;
      return compare(`Tour: ${name}, ${length.toLocaleString('en')} edges`, String(length), () =>
        coveredByTour(json),
      );
    }),
    ...compare('Tour: ring', '5', () => coveredByTour(ring), [xstate]),
  ];
}
