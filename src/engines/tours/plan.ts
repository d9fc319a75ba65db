import type { Poll } from '../../solvers/limit.ts';
import { seededRandom } from '../../solvers/random.ts';
import { exactWalk } from './exact.ts';
import { essentialEdges, greedyWalk } from './greedy.ts';
import { firstEdges, type Graph, ROOT } from './move-graph.ts';
import { postmanWalk, type Round } from './postman.ts';

const MOST_AIMS_FOR_EXACT = 12;

/** The attempts at a good walk share about this much, counted in edges of the graph. */
const EFFORT = 400_000;
const MOST_ATTEMPTS = 40;

/** A walk that meets every aim that any edge meets. It restarts wherever it takes an edge from the root. */
export function planWalk(graph: Graph, poll: Poll): Round {
  const first = firstEdges(graph);
  const aims = [...first.keys()];
  if (aims.length === 0) return { walk: [], isShortest: true };

  // Without guards, each transition is one edge, and nothing is left to choose but the way between them.
  const isForced = graph.labels.every((label, edge) => label.every((aim) => first.get(aim) === edge));
  const forced = isForced ? postmanWalk(graph, [0, ...first.values()], poll) : undefined;
  const hasOneStart = graph.firstEdge[ROOT + 1] === 1;
  if (forced?.isShortest && hasOneStart) return forced;

  const exact = aims.length <= MOST_AIMS_FOR_EXACT ? exactWalk(graph, aims, poll) : undefined;
  if (exact) return { walk: exact, isShortest: true };
  const good = goodWalk(graph, aims, poll);
  return { walk: forced && forced.walk.length <= good.length ? forced.walk : good, isShortest: false };
}

/** Greedy walks choose an edge for each aim, and the postman finds a better way through those. */
function goodWalk(graph: Graph, aims: readonly number[], poll: Poll): number[] {
  const attempts = Math.min(MOST_ATTEMPTS, Math.floor(EFFORT / graph.targets.length));
  let best = greedyWalk(graph, aims, () => 0, poll);
  for (let attempt = 0; attempt < attempts && best.length > aims.length + 1; attempt++) {
    const walk = attempt === 0 ? best : greedyWalk(graph, aims, seededRandom(attempt), poll);
    const improved = improve(graph, walk, poll);
    if (improved.length < best.length) best = improved;
  }
  return best;
}

function improve(graph: Graph, walk: number[], poll: Poll): number[] {
  for (const fromEnd of [false, true]) {
    const other = postmanWalk(graph, [walk[0], ...essentialEdges(graph, walk, fromEnd)], poll).walk;
    if (other.length < walk.length) return improve(graph, other, poll);
  }
  return walk;
}
