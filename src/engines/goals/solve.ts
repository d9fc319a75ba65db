import { Encoding } from '../../encoding/encoding.ts';
import { hasDurations, isTimed, timelineOf } from '../../encoding/timeline.ts';
import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import { withBoundOnHandles } from '../../model/handle-supply.ts';
import type { Model, Step } from '../../model/model.ts';
import { unboundedIn } from '../../model/queries.ts';
import type { HornBudget } from '../../solvers/integers/horn.ts';
import { asLimit, limitMetBy, type LimitReached } from '../../solvers/limit.ts';
import { type Answer, type Covered, type Monitor, undecided } from '../answer.ts';
import { BoundedDurationsEngine } from '../durations/bounded.ts';
import { DurationsEngine } from '../durations/engine.ts';
import { meetsGoal, replayChains } from '../durations/replay.ts';
import { TimedEngine } from '../qualitative/engine.ts';
import { asTraceStep, Explorer } from '../qualitative/explorer.ts';
import { MOST_VALUES, tooManyValues } from '../room.ts';
import { confirm, Replayer, type TraceStep } from '../replay.ts';
import { findOpenValues } from '../review/open-values.ts';
import { findOverlaps } from '../review/overlaps.ts';
import { arenaFor } from './arena.ts';
import { type BoundedBudget, BoundedEngine } from './bounded.ts';
import type { Flaw } from './flaw.ts';
import { InductionEngine } from './induction.ts';
import { type SymbolicBudget, SymbolicEngine } from './symbolic.ts';
import { type Stage, stagesOfKept, stagesToGoal, type Task } from './task.ts';

interface Engine {
  /** Each answer is better than the one before, and stands if a limit stops the rest. */
  answers: (task: Task, known?: Covered) => Iterable<Answer>;
  /** It throws unless it finds one or proves that there is none. */
  findFlaw?: () => Flaw | undefined;
}

export type Round =
  | ({ engine: 'symbolic' } & SymbolicBudget)
  | ({ engine: 'bounded' } & BoundedBudget)
  | ({ engine: 'induction' } & HornBudget);

/** Every task gets the cheap rounds before any gets the costly one, so that a hard goal starves no other. */
const ROUNDS: Round[] = [
  { engine: 'symbolic', relationNodes: 1 << 19, nodes: 1 << 22, routeEffort: 40e6, planEffort: 12e6 },
  { engine: 'bounded', conflicts: 60_000, steps: 100, variables: 200_000 },
  { engine: 'symbolic', relationNodes: 1 << 24, nodes: 1 << 24, routeEffort: Infinity, planEffort: 160e6 },
];

const OVER_INTEGERS = { engine: 'symbolic', relationNodes: Infinity, nodes: Infinity } as const;

const UNBOUNDED_ROUNDS: Round[] = [
  { engine: 'bounded', conflicts: Infinity, steps: 3, variables: 20_000, isGlance: true },
  { ...OVER_INTEGERS, routeEffort: 12e6, planEffort: 20e6 },
  { engine: 'induction', steps: 200_000, isGlobal: true },
  { engine: 'induction', steps: 100_000, isGlobal: false },
  { engine: 'bounded', conflicts: Infinity, steps: 10, variables: 20_000 },
  { ...OVER_INTEGERS, routeEffort: 100e6, planEffort: 80e6 },
  { engine: 'induction', steps: 1_000_000, isGlobal: true },
  { engine: 'bounded', conflicts: Infinity, steps: 40, variables: 20_000 },
  { ...OVER_INTEGERS, routeEffort: 3e9, planEffort: 80e6 },
];

const RANKS = { undecided: 0, possible: 1, adaptive: 2, certain: 3, unreachable: 3 };

export interface Solution {
  answer: Answer;
  /** One replayed run for each branch of the test. */
  traces: TraceStep[][];
}

/** Answers tasks about one model. What it has found so far can be read at any time. */
export class Solver {
  readonly solutions: Solution[];
  flaw?: Omit<Flaw, 'steps'> & { trace: TraceStep[] };
  readonly warnings: Diagnostic[] = [];
  /** What has ended the whole search, if anything has. */
  endedBy?: LimitReached;
  current?: Task;
  /** Why the search for a flaw has not ended, until it has. */
  flawLimit?: string;
  readonly rounds: readonly Round[];
  /** The relations did not fit a round, and the search for a flaw alone does not earn them a costlier one. */
  private isTooLargeToCheck = false;
  /** In the states of all the tests that it holds. */
  private values = 0;
  private readonly model?: Model;
  private readonly positions: Map<Task, number>;
  private readonly tasks: readonly Task[];
  private readonly monitor: Monitor;
  private readonly explorers = new Map<Model, Explorer>();
  private readonly replayers = new Map<Model, Replayer>();

  /** `model` is the one to search for flaws and open values, if any. */
  constructor(model: Model | undefined, tasks: readonly Task[], monitor: Monitor) {
    const some = model ?? tasks.at(0)?.model;
    this.rounds = some && unboundedIn(some) ? UNBOUNDED_ROUNDS : ROUNDS;
    this.model = model;
    this.flawLimit = model && 'It has not begun.';
    this.positions = new Map(tasks.map((task, i) => [task, i]));
    this.tasks = tasks;
    this.monitor = monitor;
    this.solutions = tasks.map(() => ({ answer: undecided('The search has not ended.'), traces: [] }));
  }

  get isTimedOut(): boolean {
    return this.endedBy?.limit === 'time';
  }

  /** Those before any engine has its second. */
  get quickRounds(): readonly Round[] {
    return this.rounds.slice(0, new Set(this.rounds.map(({ engine }) => engine)).size);
  }

  solutionTo(task: Task): Solution {
    return this.solutions[this.positions.get(task)!];
  }

  run(rounds = this.rounds): void {
    const { model, monitor } = this;
    try {
      if (model) {
        limitMetBy(() => {
          const { encoding } = this.replayerFor(model);
          this.warnings.push(
            ...findOpenValues(encoding, monitor.poll),
            ...findOverlaps(encoding, monitor.poll),
          );
        });
      }
      for (const round of rounds) if (!this.flaw) this.play(round);
    } catch (error) {
      const limit = asLimit(error);
      this.tasks.forEach((_, i) => this.offer(i, undecided(limit.message)));
      this.endedBy = limit;
      if (limit !== error) for (const solvers of [this.explorers, this.replayers]) solvers.clear();
      this.flawLimit &&= limit.message;
    }
    const writer =
      model?.rules.find((rule) => rule.effects.length > (rule.transition ? 1 : 0)) ?? model?.rules[0];
    if (!this.flawLimit || !writer) return;
    const message = `It is not proved that every permitted call has an outcome. ${this.flawLimit}`;
    this.warnings.push(warning('outcomes-unchecked', writer.span, message));
  }

  private play(round: Round): void {
    // Only the search over sets can improve on a test.
    const isOpen = (answer: Answer): boolean =>
      round.engine === 'symbolic' ? !isFinal(answer) : answer.status === 'undecided';
    const open = [...this.tasks.keys()].filter((i) => isOpen(this.solutions[i].answer));
    const models = new Set(open.map((i) => this.tasks[i].model));
    if (this.flawLimit && (round.engine === 'bounded' || !this.isTooLargeToCheck)) models.add(this.model!);
    for (const model of models) {
      // Clauses cannot count jumps before states.
      if (round.engine === 'bounded' ? isTimed(model) : round.engine === 'induction' && timelineOf(model)) {
        continue;
      }
      const indices = open.filter((i) => this.tasks[i].model === model);
      if (!this.flaw) this.playOn(model, round, indices);
    }
  }

  private playOn(model: Model, round: Round, indices: readonly number[]): void {
    let engine: Engine | undefined;
    const tooLarge = limitMetBy(() => (engine = this.engineFor(model, round)));
    for (const index of indices) {
      const limit = tooLarge ?? limitMetBy(() => this.answer(engine!, index));
      if (limit) this.offer(index, undecided(limit.message));
    }
    if (model !== this.model || !this.flawLimit || (engine && !engine.findFlaw)) return;
    this.isTooLargeToCheck ||= tooLarge !== undefined;
    this.flawLimit = (tooLarge ?? limitMetBy(() => this.seekFlaw(engine!)))?.message;
  }

  private engineFor(model: Model, round: Round): Engine {
    if (hasDurations(model) && round.engine === 'bounded') {
      return new BoundedDurationsEngine(round, this.monitor);
    }
    const { encoding } = this.replayerFor(model);
    if (round.engine === 'bounded') return new BoundedEngine(encoding, round, this.monitor);
    if (round.engine === 'induction') return new InductionEngine(encoding, round, this.monitor);
    if (hasDurations(model)) return new DurationsEngine(model, round, this.monitor);
    if (isTimed(model)) return new TimedEngine(encoding, round, this.monitor);
    return new SymbolicEngine(arenaFor(encoding, round, this.monitor), round);
  }

  private answer(engine: Engine, index: number): void {
    this.current = this.tasks[index];
    this.monitor.reachDepth(0);
    this.monitor.poll();
    const { answer: known } = this.solutions[index];
    for (const answer of engine.answers(this.current, known.status === 'covered' ? known : undefined)) {
      const isEnough = answer.status === 'covered' && 'goal' in this.current && this.current.wantsAnyRun;
      if (isEnough) return this.offer(index, { ...answer, betterNotExcluded: false });
      this.offer(index, answer);
    }
  }

  private seekFlaw(engine: Engine): void {
    this.current = undefined;
    const flaw = engine.findFlaw!();
    if (flaw) {
      this.flaw = {
        diagnostic: flaw.diagnostic,
        action: flaw.action,
        trace: this.traceOf(this.model!, flaw.steps),
      };
    }
  }

  private offer(index: number, answer: Answer): void {
    const known = this.solutions[index].answer;
    if (isFinal(known) || rankOf(answer) < rankOf(known)) return;
    const values = this.values - valuesIn(known) + valuesIn(answer);
    if (values > MOST_VALUES) throw tooManyValues();
    this.values = values;
    const traces = answer.status === 'covered' ? this.replay(this.tasks[index], answer) : [];
    this.solutions[index] = { answer: qualified(this.tasks[index], answer), traces };
  }

  private replay(task: Task, { branches }: Covered): TraceStep[][] {
    const { reference } = this.replayerFor(task.model);
    return branches.map((steps) => {
      const isMet = hasDurations(task.model)
        ? 'kept' in task || meetsGoal(reference, task, steps)
        : stagesOf(task, steps).every(({ required }, i) => reference.satisfies(steps[i].state, required));
      confirm(isMet, 'a test');
      return hasDurations(task.model)
        ? replayChains(this.replayerFor(task.model), steps)
        : this.traceOf(task.model, steps);
    });
  }

  private traceOf(model: Model, steps: readonly Step[]): TraceStep[] {
    const replayer = this.replayerFor(model);
    if (!timelineOf(model)) return replayer.replay(steps);
    if (!this.explorers.has(model)) {
      this.explorers.set(model, new Explorer(model, () => {}, replayer.encoding));
    }
    return this.explorers.get(model)!.along(steps).map(asTraceStep);
  }

  private replayerFor(model: Model): Replayer {
    if (!this.replayers.has(model)) {
      this.replayers.set(model, new Replayer(new Encoding(model, this.monitor.poll)));
    }
    return this.replayers.get(model)!;
  }
}

/** A kept test names its calls, so the bound on handles hides nothing from it. */
function qualified(task: Task, answer: Answer): Answer {
  if (answer.status !== 'unreachable' || answer.vacuous || 'kept' in task) return answer;
  return { ...answer, reason: withBoundOnHandles(task.model, answer.reason) };
}

function stagesOf(task: Task, steps: readonly Step[]): Stage[] {
  return 'kept' in task
    ? stagesOfKept(task)
    : stagesToGoal(
        task,
        steps.map(() => ({ inputs: [] })),
      );
}

function valuesIn(answer: Answer): number {
  if (answer.status !== 'covered') return 0;
  return answer.branches.reduce((sum, steps) => sum + steps.length * (steps[0]?.state.length ?? 0), 0);
}

function isFinal(answer: Answer): boolean {
  return answer.status === 'covered' ? !answer.betterNotExcluded : answer.status === 'unreachable';
}

function rankOf(answer: Answer): number {
  return RANKS[answer.status === 'covered' ? answer.certainty : answer.status];
}
