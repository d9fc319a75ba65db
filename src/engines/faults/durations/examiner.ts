import { Encoding } from '../../../encoding/encoding.ts';
import { lower } from '../../../encoding/qualitative/lower.ts';
import type { TimedModel, Timeline } from '../../../encoding/timeline.ts';
import type { Model } from '../../../model/model.ts';
import { idsWithRole } from '../../../model/queries.ts';
import { areFewer } from '../../../model/types.ts';
import { LimitReached } from '../../../solvers/limit.ts';
import type { Monitor, TestStep } from '../../answer.ts';
import { Board } from '../../durations/board.ts';
import { replayChains } from '../../durations/replay.ts';
import { Solver } from '../../goals/solve.ts';
import { NO_CLAUSES, type Stage } from '../../goals/task.ts';
import { Replayer } from '../../replay.ts';
import type { Examiner } from '../examiner.ts';
import { among } from '../oracle-expr.ts';
import { partingTask, productOf } from '../product.ts';
import { underTest } from '../rival.ts';
import { attempted, BUDGETS, type Effort } from '../teller.ts';
import { type Branch, type Telling, type Trial, untold } from '../telling.ts';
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
    const task = partingTask(productOf(this.model, rival));
    const solver = new Solver(task.model, [task], this.monitor);
    solver.run(effort === 'quick' ? solver.quickRounds : solver.rounds);
    const [{ answer }] = solver.solutions;
    if (answer.status === 'undecided' && solver.isTimedOut) {
      throw new LimitReached('time', answer.reason.text);
    }
    if (answer.status !== 'covered' && solver.flaw) {
      return untold(`What it does is not defined: ${solver.flaw.diagnostic.message}`);
    }
    if (answer.status === 'undecided') return untold(answer.reason.text);
    if (answer.status === 'unreachable') return untold(answer.vacuous ? answer.reason.text : ALIKE, 'none');

    const isSure = answer.certainty !== 'possible';
    const { timeline } = task.model as TimedModel;
    const branches = answer.branches.map((steps) => this.ownTest(steps, timeline, isSure));
    const { verdict } = this.try(branches, rival);
    if (verdict === 'passes') return untold(UNTOLD);
    if (!isSure || verdict === 'either') {
      return { discrimination: 'possible', betterNotExcluded: isSure || answer.betterNotExcluded, branches };
    }
    return {
      discrimination: branches.length > 1 ? 'strategy' : 'definite',
      betterNotExcluded: answer.betterNotExcluded,
      branches,
    };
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
