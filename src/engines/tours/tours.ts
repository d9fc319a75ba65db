import { hasDurations, sourceOf } from '../../encoding/timeline.ts';
import type { State } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { Reference } from '../../model/reference.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { TestStep } from '../answer.ts';
import type { Coverage } from '../coverage/aim.ts';
import { replayChains } from '../durations/replay.ts';
import { PlainReplayer, type TraceStep } from '../replay.ts';
import { MOST_VALUES, tooManyValues } from '../room.ts';
import { explore, firstEdges, type MoveGraph, ROOT, shortestWalks } from './move-graph.ts';
import { Mover, type Outcome } from './mover.ts';
import { planWalk } from './plan.ts';

/** A certain test, from a start to a restart. */
export interface Leg {
  steps: TestStep[];
  trace: TraceStep[];
  /** The aims that it is the first to meet, in order, each with its step. */
  met: Map<number, number>;
}

/** Covers aims by listing a model's states one by one. It throws `LimitReached` for a model that does not allow that. */
export class Tours {
  private readonly coverage: Coverage;
  private readonly mover: Mover;
  private readonly graph: MoveGraph;
  private readonly replayer: PlainReplayer;
  private readonly poll: Poll;
  private values = 0;

  constructor(coverage: Coverage, poll: Poll) {
    this.coverage = coverage;
    this.poll = poll;
    this.mover = new Mover(coverage);
    this.graph = explore(this.mover, coverage, poll);
    this.replayer = new PlainReplayer(new Reference(coverage.model));
  }

  /** Every state was visited, and every permitted call had one outcome. So what is not met cannot be. */
  get isComplete(): boolean {
    return this.mover.isExhaustive && this.graph.depth === Infinity;
  }

  /** The shortest test for each aim that was met. None if a shorter one may have been overlooked. */
  shortTests(): Leg[] {
    if (!this.mover.isExhaustive) return [];
    const walkTo = shortestWalks(this.graph);
    return [...firstEdges(this.graph)].map(([aim, edge]) => {
      this.poll();
      const outcomes = this.outcomesAlong(walkTo(edge));
      return this.legOf(outcomes, new Map([[aim, outcomes.length - 1]]));
    });
  }

  tour(): { legs: Leg[]; isShortest: boolean } {
    const { graph } = this;
    const { walk, isShortest } = planWalk(graph, this.poll);
    const starts = [...walk.keys()].filter((i) => graph.sources[walk[i]] === ROOT);
    const seen = new Set<number>();
    const legs = starts.flatMap((start, i) => {
      const outcomes = this.outcomesAlong(walk.slice(start, starts[i + 1]));
      const met = new Map<number, number>();
      let end = 0;
      outcomes.forEach((outcome, step) => {
        for (const aim of outcome.met.filter((each) => !seen.has(each))) {
          met.set(aim, step);
          seen.add(aim);
          end = step + 1;
        }
      });
      return end > 0 ? this.legOf(outcomes.slice(0, end), met) : [];
    });
    return { legs, isShortest: isShortest && this.mover.isExhaustive && walk.length <= graph.depth };
  }

  /** A node stands for several states, so the moves are made again from the start. */
  private outcomesAlong(walk: readonly number[]): Outcome[] {
    this.values += walk.length * this.coverage.model.variables.length;
    if (this.values > MOST_VALUES) throw tooManyValues();
    let state: State | undefined;
    return walk.map((edge) => {
      const outcome = this.mover.movesFrom(state)[this.graph.moves[edge]];
      state = outcome.state;
      return outcome;
    });
  }

  private legOf(outcomes: readonly Outcome[], met: Leg['met']): Leg {
    const { model } = this.coverage;
    const outputs = idsWithRole(sourceOf(model), 'output');
    const steps = outcomes.map(({ call, state, through }): TestStep => ({
      call,
      state,
      through,
      deadline: this.mover.deadlineIn(state),
      readings: outputs.map((id) => ({ variable: id, wanted: [state[id]], allowed: [state[id]] })),
      unsure: false,
    }));
    const trace = hasDurations(model) ? replayChains(this.replayer, steps) : this.replayer.replay(steps);
    return { steps, trace, met };
  }
}
