import type { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import type { Step } from '../../model/model.ts';
import { favouriteInputs } from '../../model/queries.ts';
import { HIGH, invert, type Wire } from '../../solvers/circuit/circuit.ts';
import { effortLimit, LimitReached } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import { type Answer, type Monitor, unreachable } from '../answer.ts';
import { favouriteArguments } from './arguments.ts';
import { badAssignment, hasOnlyAssignments } from './bad-assignments.ts';
import { explainNoOutcome, type Flaw, rulesSelected } from './flaw.ts';
import { describeRun } from './forced-run.ts';
import { explainContradiction, explainNoStart, explainNoWay } from './impossible.ts';
import { followKept } from './kept.ts';
import type { GoalTask, Task } from './task.ts';

export interface BoundedBudget {
  conflicts: number;
  steps: number;
  variables: number;
  /** It only looks for a test. A proof is left to an engine that can show an invariant. */
  isGlance?: boolean;
}

/** Answers tasks with the SAT solver, for models whose BDDs are too large, such as those that multiply. */
export class BoundedEngine {
  private readonly encoding: Encoding;
  private readonly budget: BoundedBudget;
  private readonly monitor: Monitor;

  constructor(encoding: Encoding, budget: BoundedBudget, monitor: Monitor) {
    this.encoding = encoding;
    this.budget = budget;
    this.monitor = monitor;
  }

  *answers(task: Task): Generator<Answer> {
    const { encoding, monitor } = this;
    const solver = unroll(encoding, monitor.poll, this.budget.conflicts);
    const facts = solver.start();
    if (!solver.isPossible(facts)) return yield explainNoStart(encoding, monitor.poll);
    const found =
      'kept' in task
        ? (followKept(solver, facts, task) ?? task.kept.steps.length - 1)
        : this.search(solver, facts, task);
    yield typeof found === 'number' ? describeRun(solver, chooseRun(solver, facts, found)) : found;
  }

  /** Finds bad assignments that are not far away. It throws unless it finds one or proves that there is no flaw. */
  findFlaw(): Flaw | undefined {
    const { encoding, monitor, budget } = this;
    const { layout } = encoding;
    const solver = unroll(encoding, monitor.poll, budget.conflicts / 4);
    const facts = solver.start();
    const time = this.reach(solver, facts, HIGH, badAssignment(encoding), budget.steps / 4);
    if (time === undefined) {
      if (hasOnlyAssignments(encoding, monitor.poll)) return undefined;
      throw new LimitReached('memory', 'The model is too large for that.');
    }
    const [action] = solver.choose(facts, time, [layout.action]);
    const steps = chooseRun(solver, facts, time);
    const call = { action, args: solver.choose(facts, time, layout.parameters[action]) };
    const rules = rulesSelected(encoding, action, solver.choose(facts, time, layout.selectors));
    return {
      steps,
      action,
      diagnostic: explainNoOutcome(encoding, monitor.poll, steps[time].state, call, rules),
    };
  }

  private search(solver: Unrolling, facts: Lit[], task: GoalTask): number | Answer {
    const { encoding, monitor, budget } = this;
    const calls = this.reach(
      solver,
      facts,
      encoding.allHold(task.goal.assuming),
      encoding.allHold(task.target),
      budget.steps,
      !budget.isGlance,
    );
    return calls ?? unreachable(explainContradiction(encoding, monitor.poll, task) ?? explainNoWay(task));
  }

  /** Extends the facts to the fewest calls that reach the target and counts them, or proves by induction that none do. */
  private reach(
    solver: Unrolling,
    facts: Lit[],
    assumed: Wire,
    target: Wire,
    most: number,
    mayProve = true,
  ): number | undefined {
    const { monitor } = this;
    const fromAnywhere = [solver.isStateAt(0), solver.at(0, assumed)];
    facts.push(...fromAnywhere);
    for (let time = 0; time <= most && solver.size <= this.budget.variables; time++) {
      monitor.reachDepth(time);
      monitor.poll();
      const isThere = solver.at(time, target);
      if (solver.isPossible([...facts, isThere])) {
        facts.push(isThere);
        return time;
      }
      const isRuledOut = (): boolean =>
        !solver.isPossible([...fromAnywhere, isThere]) || !solver.isPossible(facts);
      if (mayProve && isRuledOut()) return undefined;
      const onward = [
        solver.at(time, invert(target)),
        solver.stepsFrom(time),
        solver.isStateAt(time + 1),
        solver.at(time + 1, assumed),
      ];
      facts.push(...onward);
      fromAnywhere.push(...onward);
    }
    throw effortLimit();
  }
}

/** Makes the tester's choices in the same order of preference as the symbolic engine, and then the system's. */
function chooseRun(solver: Unrolling, facts: Lit[], calls: number): Step[] {
  const { encoding } = solver;
  const { model, layout } = encoding;
  const steps: Pick<Step, 'call'>[] = [{}];
  let inputs: number[] | undefined;
  for (let time = 0; time <= calls; time++) {
    inputs = solver.choose(facts, time, encoding.fieldsOf('input'), favouriteInputs(model, inputs));
    if (time === calls) break;
    const [action] = solver.choose(facts, time, [layout.action]);
    const present = (id: number): number => solver.choose(facts, time, [layout.current[id]])[0];
    const args = solver.choose(
      facts,
      time,
      layout.parameters[action],
      favouriteArguments(model, action, present),
    );
    steps.push({ call: { action, args } });
  }
  return steps.map((step, time) => ({ ...step, state: solver.choose(facts, time, layout.current) }));
}
