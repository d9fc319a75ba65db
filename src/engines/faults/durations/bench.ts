import type { TimedModel } from '../../../encoding/timeline.ts';
import { allOf } from '../../../model/expr.ts';
import type { Call, State } from '../../../model/model.ts';
import { withinTolerance } from '../../../model/refinement.ts';
import { type Predicate, TRUE } from '../../../solvers/logic.ts';
import type { TestStep } from '../../answer.ts';
import { Board } from '../../durations/board.ts';
import { asUsersStep, type TraceStep } from '../../replay.ts';
import { among, exprOfCondition } from '../oracle-expr.ts';
import { BUDGETS } from '../teller.ts';
import type { Trial } from '../telling.ts';

/** One move of the rival's. A wait of the test may be several. */
interface Leg {
  call: Call;
  states: Predicate;
}

/** Runs the tests of a model with durations on every behaviour of a rival. The rival's deadlines fall as they will. */
export class DurationsBench {
  private readonly expected: TimedModel;
  private readonly board: Board;

  /** The board is the rival's. */
  constructor(expected: TimedModel, board: Board) {
    this.expected = expected;
    this.board = board;
  }

  try(branches: readonly TestStep[][]): Trial {
    const { logic, sets } = this.board.space;
    this.board.arena.forgetLastTask();
    const oracles = new Map(branches.flat().map((step) => [step, this.oracleOf(step)]));
    const trials = sets.withEffort(BUDGETS.thorough.routeEffort, () =>
      branches.map((steps) => {
        let siblings = branches;
        let states = this.board.space.initial;
        let mayLose = false;
        const legs: Leg[][] = [];
        for (const [i, step] of steps.entries()) {
          const parts = this.legsOf(step, states);
          const arrived = logic.and(parts.at(-1)!.states, this.board.reading(step, 'uncontrolled'));
          if (logic.isEmpty(arrived)) return { mayLose, mayPass: false, legs };
          const lost = sets.minus(arrived, sets.union(siblings.map((other) => oracles.get(other[i])!)));
          if (!mayLose) {
            legs.push([
              ...parts.slice(0, -1),
              {
                ...parts.at(-1)!,
                states: logic.isEmpty(lost) ? logic.and(arrived, oracles.get(step)!) : lost,
              },
            ]);
          }
          mayLose ||= !logic.isEmpty(lost);
          states = logic.and(arrived, oracles.get(step)!);
          siblings = siblings.filter((other) => other[i + 1] && oracles.get(other[i]) === oracles.get(step));
          if (logic.isEmpty(states)) {
            return { mayLose, mayPass: false, legs: mayLose ? legs : legs.slice(0, -1) };
          }
        }
        return { mayLose, mayPass: true, legs };
      }),
    );
    const [mayLose, mayPass] = [trials.some((trial) => trial.mayLose), trials.some((trial) => trial.mayPass)];
    const runs = trials.map(({ legs }, i) => this.runAlong(legs, branches[i]));
    return { verdict: mayLose === mayPass ? 'either' : mayPass ? 'passes' : 'fails', runs };
  }

  /** Where the outputs let the test go on. This has safe points, and the set is kept. */
  private oracleOf({ readings, check }: TestStep): Predicate {
    const { sets, encoding } = this.board.space;
    const { source } = this.expected.timeline;
    const wanted = readings
      .filter(({ variable }) => source.variables[variable].role === 'output')
      .map(({ variable, wanted: codes }) => among(variable, withinTolerance(source, variable, codes)));
    return sets.of(
      encoding.holds(allOf([...wanted, ...(check ? [exprOfCondition(encoding.model, check)] : [])])),
    );
  }

  private legsOf(step: TestStep, from: Predicate): Leg[] {
    const { board } = this;
    const call = board.moveLike(step, this.expected.timeline);
    if (call.action === board.game.timeline.happenings.wait) return board.waiting(from, call.args[0]);
    return [{ call, states: board.after(from, call) }];
  }

  /** One run through the legs, chosen from its end, with a state for each step of the test. */
  private runAlong(legs: readonly Leg[][], steps: readonly TestStep[]): TraceStep[] {
    const { space } = this.board;
    const { logic, sets, encoding } = space;
    const states = new Map<Leg, State>();
    let leadsOn = TRUE;
    for (const leg of legs.flat().reverse()) {
      states.set(leg, sets.choose(logic.and(leg.states, leadsOn), encoding.layout.current));
      leadsOn = space.before(
        space.fixed(leg.call),
        space.storedPart(sets.having(encoding.layout.current, states.get(leg)!)),
      );
    }
    return legs.map((parts, i) => ({
      ...asUsersStep(this.expected.timeline, { ...steps[i], rules: [] }),
      state: states.get(parts.at(-1)!)!,
    }));
  }
}
