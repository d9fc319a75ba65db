import { lower } from '../encoding/lower.ts';
import { monotoneHints } from '../encoding/qualitative/monotone.ts';
import { isTimed } from '../encoding/timeline.ts';
import { explainNoStart } from '../engines/goals/impossible.ts';
import { type StateGraph, stateGraph } from '../engines/qualitative/graph.ts';
import { Tree, type TreeNode, type TreeOptions } from '../engines/qualitative/tree.ts';
import type { TraceStep } from '../engines/replay.ts';
import { tooManyValues } from '../engines/room.ts';
import { playable } from '../engines/scenarios/playable.ts';
import { findWitness, type Witness } from '../engines/witness/witness.ts';
import type { Diagnostic, Explanation } from '../model/diagnostic.ts';
import type { Model } from '../model/model.ts';
import { unboundedIn } from '../model/queries.ts';
import { representativesIn, withOnly } from '../model/representatives.ts';
import { asLimit } from '../solvers/limit.ts';
import { clock } from './control.ts';
import { obstacleIn } from './questions.ts';

export type { StateGraph, TreeNode, Witness };

export interface SimulateRequest extends Partial<TreeOptions> {
  model: Model;
  graph?: boolean;
  timeoutSeconds?: number;
}

export interface SimulateResult {
  nodes: TreeNode[];
  graph?: StateGraph;
  /** The number of states at which it was cut off, if it was. */
  truncatedAt?: number;
  /** Why it can grow no further, if no limit would allow more. */
  fullness?: string;
  /** For each wide input, the codes that stand for all others. */
  representatives?: Map<number, number[]>;
  /** Why there is no behaviour at all. */
  obstacle?: Explanation & { isUndecided: boolean };
  warnings: Diagnostic[];
  flaw?: { diagnostic: Diagnostic; trace: TraceStep[] };
}

/** Each new landmark needs a solver of its own, and each unbounded value a question to Z3, so those trees end sooner. */
export const USUAL_LIMIT = { plain: 2000, costly: 200 };

/** The behaviour tree, and the state graph if it is asked for. */
export function simulate(request: SimulateRequest): SimulateResult {
  const { model, jumps = 0, newLandmarks = false, expansions = [] } = request;
  const isCostly = newLandmarks || unboundedIn(model) !== undefined;
  const limit = request.limit ?? USUAL_LIMIT[isCostly ? 'costly' : 'plain'];
  const warnings = monotoneHints(model);
  const obstacle = obstacleIn(model);
  if (obstacle) return { nodes: [], warnings, obstacle: { ...obstacle, isUndecided: true } };

  const poll = clock(request.timeoutSeconds);
  const needsAllValues = request.graph && model.timing === 'clocked';
  const representatives = needsAllValues ? new Map<number, number[]>() : representativesIn(model);
  let tree: Tree;
  try {
    tree = new Tree(
      withOnly(playable(model), representatives),
      { limit, jumps, newLandmarks, expansions },
      poll,
    );
  } catch (error) {
    return { nodes: [], warnings, obstacle: undecidedBy(error) };
  }
  const { explorer } = tree.world;
  const result: SimulateResult = { nodes: tree.nodes, warnings, representatives };
  try {
    tree.grow();
    if (tree.nodes.length === 0) {
      result.obstacle = { ...explainNoStart(explorer.solver.encoding, poll).reason, isUndecided: false };
    }
    if (request.graph) result.graph = stateGraph(explorer, limit);
  } catch (error) {
    const undecided = undecidedBy(error);
    if (tree.nodes.length === 0 || request.graph) result.obstacle = undecided;
  }
  const isCutOff = tree.hasMoreRoots || tree.nodes.some(({ ending }) => ending === 'truncated');
  if (isCutOff && tree.nodes.length >= tree.mostStates) result.fullness = tooManyValues('behaviours').message;
  return { ...result, flaw: tree.flaw, truncatedAt: isCutOff ? tree.nodes.length : undefined };
}

function undecidedBy(error: unknown): SimulateResult['obstacle'] {
  return { text: asLimit(error).message, causes: [], isUndecided: true };
}

/** For the steps of a behaviour from `simulate`, without new landmarks. */
export function witnessFor(model: Model, steps: readonly TraceStep[]): Witness | undefined {
  const lowered = lower(model, false);
  return isTimed(lowered) && steps.every(({ moment }) => !moment!.types)
    ? findWitness(lowered, steps)
    : undefined;
}
