import { untimed } from '../../encoding/durations/untimed.ts';
import { Encoding } from '../../encoding/encoding.ts';
import { hasLongWaits, type TimedModel } from '../../encoding/timeline.ts';
import { mostClocksAtOnce } from '../../model/deadlines.ts';
import { effortLimit, limitMetBy, LimitReached } from '../../solvers/limit.ts';
import type { Answer, Covered, Monitor } from '../answer.ts';
import { arenaFor } from '../goals/arena.ts';
import { findFlaw, type Flaw } from '../goals/flaw.ts';
import type { SymbolicBudget } from '../goals/symbolic.ts';
import type { GoalTask, Task } from '../goals/task.ts';
import { findEndlessChain } from '../qualitative/endless.ts';
import { AT_ONCE, Board } from './board.ts';
import { followKeptTest } from './kept.ts';
import { inPassing, mayBeMetInPassing, oneByOne, played, underAssumption } from './tasks.ts';

/** A set of states grows by a factor with each clock that runs. With more than this, cheaper ways are tried first. */
const FEW_CLOCKS = 3;

/** Answers tasks about a model with durations, by the search for clocked models over its settled states. */
export class DurationsEngine {
  private readonly model: TimedModel;
  private readonly budget: SymbolicBudget;
  private readonly monitor: Monitor;
  /** It then only looks for proofs that do not depend on how long anything takes. */
  private readonly isRough: boolean;
  private plain?: Board;
  private tooLarge?: LimitReached;

  constructor(model: TimedModel, budget: SymbolicBudget, monitor: Monitor) {
    this.model = model;
    this.budget = budget;
    this.monitor = monitor;
    this.isRough =
      hasLongWaits(model) && mostClocksAtOnce(model) > FEW_CLOCKS && Number.isFinite(budget.routeEffort);
  }

  *answers(task: Task): Generator<Answer> {
    if ('kept' in task) {
      if (this.isRough) return;
      const board = this.boardFor(this.model);
      return yield board.space.sets.withEffort(this.budget.routeEffort, () =>
        followKeptTest(board, task.kept),
      );
    }
    const assumed = underAssumption(task);
    for (const answer of this.search(assumed)) {
      // A test that ends in its goal is best. Failing that, one that passes through it within a chain will do.
      if (answer.status === 'unreachable' && !answer.vacuous && mayBeMetInPassing(task)) {
        yield* this.search(inPassing(assumed));
      } else yield answer;
    }
  }

  findFlaw(): Flaw | undefined {
    const { timeline } = this.model;
    const arena = arenaFor(
      new Encoding(this.formOf(this.model), this.monitor.poll),
      this.budget,
      this.monitor,
    );
    const calls = [...timeline.source.actions.keys(), timeline.happenings.fire].map(
      (action) => arena.space.calls[action],
    );
    const flaw = arena.space.sets.withEffort(
      this.budget.planEffort / 4,
      () => findFlaw(arena, calls) ?? findEndlessChain(arena, timeline),
    );
    if (flaw && this.isRough) throw effortLimit();
    return flaw;
  }

  private *search(task: GoalTask, mayRetry = true): Generator<Answer> {
    const board = this.boardFor(task.model as TimedModel);
    for (const answer of board.engine.answers(played(task, board.game))) {
      if (answer.status === 'covered' && this.isRough) return;
      const told = answer.status === 'covered' ? board.told(answer) : answer;
      if (told.status === 'covered' && told.reason === AT_ONCE && mayRetry) {
        return yield* this.inTurn(task, told);
      }
      yield told;
    }
  }

  /** A test that changes inputs together stands only if none does without. */
  private *inTurn(task: GoalTask, atOnce: Covered): Generator<Answer> {
    yield { ...atOnce, betterNotExcluded: true };
    for (const answer of this.search(oneByOne(task), false)) {
      yield answer.status === 'covered' ? answer : atOnce;
    }
  }

  private formOf(model: TimedModel): TimedModel {
    return this.isRough ? untimed(model) : model;
  }

  private boardFor(model: TimedModel): Board {
    if (model === this.model && this.plain) return this.plain;
    let board: Board | undefined;
    this.tooLarge ??= limitMetBy(
      () => (board = new Board(this.formOf(model), this.budget, this.monitor, this.model.variables.length)),
    );
    if (!board) throw this.tooLarge!;
    if (model === this.model) this.plain = board;
    return board;
  }
}
