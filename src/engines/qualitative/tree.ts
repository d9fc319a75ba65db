import { lower } from '../../encoding/lower.ts';
import { hasDurations } from '../../encoding/timeline.ts';
import type { Diagnostic, Explanation } from '../../model/diagnostic.ts';
import type { Model } from '../../model/model.ts';
import { conjunction } from '../../model/queries.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { TraceStep } from '../replay.ts';
import { mostStatesOf } from '../room.ts';
import { explainEndlessChain } from './endless.ts';
import { asTraceStep, Explorer, type Situation } from './explorer.ts';
import { withNewLandmarks, type World } from './landmarks.ts';
import { type Ending, isTrueIn, jumpsOf, prospectOf, successorsBy } from './prospects.ts';

export interface TreeNode {
  /** A root has none. */
  parent?: number;
  children: number[];
  step: TraceStep;
  /** A behaviour ends here. The last node of a cycle only repeats the one at the depth `loop`. */
  ending?: Ending;
  loop?: number;
  reason?: Explanation;
  /** The goals that are reached here, by their positions. */
  reaches: number[];
}

export interface TreeOptions {
  /** The number of states at which the tree is cut off. */
  limit: number;
  /** How often the tester or the environment may interfere in one behaviour. */
  jumps: number;
  newLandmarks: boolean;
  /** Truncated nodes to grow further, in turn, each by up to `limit` more states. */
  expansions: readonly number[];
}

interface Bud {
  world: World;
  situation: Situation;
  /** The situation before any new landmarks were made in it. */
  arrival: Situation;
  jumps: number;
  /** For each goal: the waypoints passed, or -1 once its assumption has failed. */
  passed: number[];
}

/** Inputs with a default keep it, and a quantity that is an input is held still. */
export function restingInputs({ model, timeline }: Explorer): Map<number, number> {
  const wishes = new Map<number, number>();
  (timeline?.source ?? model).variables.forEach((variable, id) => {
    if (variable.default !== undefined) wishes.set(id, variable.default);
    const quantity = variable.role === 'input' && timeline?.quantities.find((each) => each.id === id);
    if (quantity) wishes.set(quantity.direction, 0);
  });
  return wishes;
}

/** The behaviours of a model, breadth first. */
export class Tree {
  readonly nodes: TreeNode[] = [];
  readonly world: World;
  /** No limit or expansion makes it larger than this. */
  readonly mostStates: number;
  /** Whether there are first states beyond those in the tree. */
  hasMoreRoots = false;
  flaw?: { diagnostic: Diagnostic; trace: TraceStep[] };
  private readonly options: TreeOptions;
  private readonly buds: Bud[] = [];
  /** Those of all buds. A state that is new to the tree closes no cycle. */
  private readonly keys = new Set<string>();

  constructor(source: Model, options: TreeOptions, poll: Poll) {
    this.options = options;
    this.world = { source, explorer: new Explorer(lower(source, false), poll) };
    this.mostStates = mostStatesOf(this.world.explorer.model);
  }

  /** If a limit stops it, what has grown so far stands. */
  grow(): void {
    const limit = Math.min(this.options.limit, this.mostStates);
    const { explorer } = this.world;
    const roots = explorer.first(limit, restingInputs(explorer));
    this.hasMoreRoots = roots.length > limit;
    for (const root of roots.slice(0, limit)) this.add(this.world, root);
    this.growFrom([...this.nodes.keys()], limit);
    for (const index of this.options.expansions) {
      if (this.nodes[index]?.ending !== 'truncated') continue;
      this.growFrom([index], Math.min(this.nodes.length + limit, this.mostStates));
    }
  }

  private pathTo(index: number): number[] {
    const path: number[] = [];
    for (let at: number | undefined = index; at !== undefined; at = this.nodes[at].parent) path.push(at);
    return path.reverse();
  }

  /** A node is truncated until it has all its children. One that has too many to fit gets as many as do. */
  private growFrom(start: number[], most: number): void {
    const queue = [...start];
    for (const index of queue) {
      const node = this.nodes[index];
      if (node.ending !== 'truncated' || this.flaw) continue;
      const { world, situation, jumps } = this.buds[index];
      const room = Math.max(0, most - this.nodes.length) + node.children.length;
      const interferences =
        world.explorer.timeline && jumps < this.options.jumps ? jumpsOf(world.explorer) : [];
      const { successors, ending, reason } = prospectOf(
        world.explorer,
        situation,
        room,
        interferences.length > 0,
      );
      const mayInterfere =
        !situation.moment?.isPoint || ending !== undefined || hasDurations(world.explorer.model);
      const all = [
        ...successors,
        ...successorsBy(world.explorer, situation, mayInterfere ? interferences : [], room),
      ];
      const present = new Set(node.children.map((child) => this.identityOf(this.buds[child].arrival)));
      for (const successor of all
        .filter((each) => !present.has(this.identityOf(each)))
        .slice(0, room - present.size)) {
        queue.push(this.add(world, successor, index));
      }
      if (all.length <= room) Object.assign(node, { ending, reason });
    }
  }

  private identityOf({ key, call }: Situation): string {
    return `${key} ${call?.action}`;
  }

  private add(known: World, arrival: Situation, parent?: number): number {
    const above = parent === undefined ? undefined : this.buds[parent];
    const mayRepeat = arrival.moment?.isPoint !== false && this.keys.has(arrival.key);
    const path = parent !== undefined && mayRepeat ? this.pathTo(parent) : [];
    const loop = path.findIndex((index) => this.buds[index].situation.key === arrival.key);
    const makesLandmarks = this.options.newLandmarks && loop < 0;
    const { world, situation } = makesLandmarks
      ? withNewLandmarks(known, arrival, above?.situation)
      : { world: known, situation: arrival };
    const step = asTraceStep(situation);
    if (step.moment && world !== this.world) {
      step.moment = { ...step.moment, types: world.source.variables.map(({ type }) => type) };
    }

    const { passed, reaches } = progressIn(world.explorer, situation, above?.passed);
    const isJump = ['call', 'inputs', 'environment'].includes(situation.moment?.cause ?? '');
    const index = this.nodes.length;
    this.keys.add(situation.key);
    this.buds.push({ world, situation, arrival, jumps: (above?.jumps ?? 0) + Number(isJump), passed });
    this.nodes.push({
      parent,
      children: [],
      step,
      reaches,
      ...(loop < 0 ? { ending: 'truncated' } : { ending: 'cycle', loop }),
    });
    if (parent !== undefined) this.nodes[parent].children.push(index);

    const trace = loop < 0 ? [] : [...path, index].map((each) => this.nodes[each].step);
    if (loop >= 0 && trace.slice(loop + 1).every(({ moment }) => moment?.cause === 'transition')) {
      this.flaw = { diagnostic: explainEndlessChain(world.source, trace.slice(loop + 1)), trace };
    }
    return index;
  }
}

function progressIn(
  explorer: Explorer,
  situation: Situation,
  before?: number[],
): Pick<Bud, 'passed'> & Pick<TreeNode, 'reaches'> {
  const { goals } = explorer.model;
  const passed = goals.map(({ assuming, via }, i) => {
    const count = before?.[i] ?? 0;
    if (count < 0 || !isTrueIn(explorer, situation, conjunction(assuming))) return -1;
    return count + Number(count < via.length && isTrueIn(explorer, situation, via[count].expr));
  });
  const reaches = [...goals.keys()].filter(
    (i) => passed[i] === goals[i].via.length && isTrueIn(explorer, situation, conjunction(goals[i].target)),
  );
  return { passed, reaches };
}
