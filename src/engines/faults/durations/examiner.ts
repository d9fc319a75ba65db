import { Encoding } from '../../../encoding/encoding.ts';
import { lower } from '../../../encoding/lower.ts';
import { type TimedModel, type Timeline, timelineOf } from '../../../encoding/timeline.ts';
import { contestOf, yieldingTo } from '../../../model/contests.ts';
import { equality, variable } from '../../../model/expr.ts';
import type { Clause, Model } from '../../../model/model.ts';
import { idsWithRole } from '../../../model/queries.ts';
import { areFewer } from '../../../model/types.ts';
import { LimitReached } from '../../../solvers/limit.ts';
import type { Answer, Covered, Monitor, TestStep } from '../../answer.ts';
import { Board } from '../../durations/board.ts';
import { replayChains } from '../../durations/replay.ts';
import { Solver } from '../../goals/solve.ts';
import { NO_CLAUSES, type Stage, type Task } from '../../goals/task.ts';
import { Replayer } from '../../replay.ts';
import type { Examiner } from '../examiner.ts';
import { among } from '../oracle-expr.ts';
import { partingTask, type Product, productOf } from '../product.ts';
import { underTest } from '../rival.ts';
import { attempted, BUDGETS, type Effort } from '../teller.ts';
import { type Branch, type Telling, type Trial, undefinedBy, untold } from '../telling.ts';
import { DurationsBench } from './bench.ts';

const ALIKE = 'Under any test, their outputs are the same at every moment.';
const UNTOLD =
  'Some of their runs differ, but no test was found that the fault can fail and the model cannot.';

/** Makes and runs the tests that expect a model with durations. A search of the two side by side proposes each. */
export class DurationsExaminer implements Examiner {
  private readonly model: Model;
  private readonly lowered: TimedModel;
  private readonly monitor: Monitor;
  private readonly replayer: Replayer;
  private board?: Board;
  private latest?: { rival: Model; bench: DurationsBench };

  constructor(model: Model, monitor: Monitor) {
    this.model = model;
    this.lowered = lower(model) as TimedModel;
    this.monitor = monitor;
    this.replayer = new Replayer(new Encoding(this.lowered, monitor.poll));
  }

  tell(rival: Model, effort: Effort): Telling {
    if (idsWithRole(this.model, 'output').length === 0) return untold('The model has no output.', 'none');
    return attempted(() => this.search(rival, effort));
  }

  try(branches: readonly Branch[], rival: Model): Trial {
    if (this.latest?.rival !== rival) {
      this.latest = { rival, bench: new DurationsBench(this.lowered, this.boardOf(lower(underTest(rival)))) };
    }
    return this.latest.bench.try(branches.map(({ steps }) => steps));
  }

  private search(rival: Model, effort: Effort): Telling {
    const { model } = this;
    const { answer, timeline } = this.parting(productOf(model, rival), effort);
    if (answer.status === 'undecided') return untold(answer.reason.text);
    if (answer.status === 'unreachable') {
      const { flaw } = this.solved(lower(rival), [], effort);
      if (flaw) return undefinedBy(flaw.diagnostic);
      return answer.vacuous
        ? { ...untold(answer.reason.text, 'none'), isFlawed: true }
        : untold(ALIKE, 'none');
    }
    const telling = this.tried(answer, timeline, rival, answer.certainty !== 'possible');
    if (telling) return telling;
    // The two have parted only by choosing differently, so now they are made to choose alike.
    const second = this.parting(choosingAlike(productOf(model, rival)), effort);
    return (
      (second.answer.status === 'covered' && this.tried(second.answer, second.timeline, rival, false)) ||
      untold(UNTOLD)
    );
  }

  private parting(product: Product, effort: Effort): { answer: Answer; timeline: Timeline } {
    const task = partingTask(product);
    const { solutions, isTimedOut } = this.solved(undefined, [task], effort);
    const [{ answer }] = solutions;
    if (answer.status === 'undecided' && isTimedOut) throw new LimitReached('time', answer.reason.text);
    return { answer, timeline: timelineOf(task.model)! };
  }

  private solved(model: Model | undefined, tasks: Task[], effort: Effort): Solver {
    const solver = new Solver(model, tasks, this.monitor);
    solver.run(effort === 'quick' ? solver.quickRounds : solver.rounds);
    return solver;
  }

  /** What the test is worth against the rival. `isSure` says that the two part under it whatever happens. */
  private tried(answer: Covered, theirs: Timeline, rival: Model, isSure: boolean): Telling | undefined {
    const branches = answer.branches.map((steps) => this.ownTest(steps, theirs, isSure));
    const { verdict } = this.try(branches, rival);
    const { betterNotExcluded } = answer;
    if (verdict === 'passes') return undefined;
    if (isSure && verdict === 'fails') {
      return { discrimination: branches.length > 1 ? 'strategy' : 'definite', betterNotExcluded, branches };
    }
    return { discrimination: 'possible', betterNotExcluded: isSure || betterNotExcluded, branches };
  }

  /** The same moves on the model alone. The branches of a strategy keep the outputs that they are for. */
  private ownTest(steps: readonly TestStep[], theirs: Timeline, keepsOutputs: boolean): Branch {
    const board = (this.board ??= this.boardOf(this.lowered));
    board.arena.forgetLastTask();
    const stages = steps.map((step): Stage => {
      const required = step.readings.flatMap(({ variable: id, wanted, allowed }) => {
        const { name, role, span } = this.model.variables[id];
        const isNeeded = areFewer(wanted, allowed) && (keepsOutputs || role === 'uncontrolled');
        return isNeeded ? { expr: among(id, wanted), text: name, span } : [];
      });
      return { call: board.moveLike(step, theirs), inputs: [], assumed: NO_CLAUSES, required };
    });
    const [own] = board.follow(stages).branches;
    return { steps: own, trace: replayChains(this.replayer, own) };
  }

  private boardOf(lowered: Model): Board {
    return new Board(lowered as TimedModel, { ...BUDGETS.thorough, planEffort: 0 }, this.monitor);
  }
}

/** Namesakes start with the same value, and of several enabled transitions each machine takes the first in the text. */
function choosingAlike(product: Product): Product {
  const { model, twins } = product;
  const alike = twins.flatMap((twin, id): Clause[] => {
    const [own, theirs] = [model.variables[id], model.variables[twin]];
    const areNamesakes = own?.stored && own.name === theirs.name && twin !== id;
    return areNamesakes
      ? [{ expr: equality(variable(id), variable(twin)), text: own.name, span: own.span }]
      : [];
  });
  const rules = model.rules.map((rule) => {
    const earlier = model.rules.filter(
      (other) =>
        other.transition &&
        rule.transition &&
        contestOf(other) === contestOf(rule) &&
        other.transition.index < rule.transition.index,
    );
    return { ...rule, guards: [...rule.guards, ...earlier.map((other) => yieldingTo(model, other))] };
  });
  return { ...product, model: { ...model, initial: [...model.initial, ...alike], rules } };
}
