import { Encoding } from '../encoding/encoding.ts';
import type { Answer, Certainty, Monitor } from '../engines/answer.ts';
import { type Act, ACTS_PER_STEP, actsOfMoves, actsOfTest, casesAlong } from '../engines/derivation/acts.ts';
import { Calculator } from '../engines/derivation/calculator.ts';
import { continuing } from '../engines/derivation/continuation.ts';
import { arenaFor } from '../engines/goals/arena.ts';
import { explainNoStart } from '../engines/goals/impossible.ts';
import { Solver } from '../engines/goals/solve.ts';
import { type GoalTask, goalTask, type Move, stepTask } from '../engines/goals/task.ts';
import { type HandMove, movesOf } from '../engines/stepping/hand-move.ts';
import type { Explanation } from '../model/diagnostic.ts';
import { ALWAYS } from '../model/expr.ts';
import { withBoundOnHandles } from '../model/handle-supply.ts';
import type { Model } from '../model/model.ts';
import { quoted, withCommas } from '../model/wording.ts';
import { asLimit, LimitReached } from '../solvers/limit.ts';
import type { Derivation } from '../suites/derivation/derivation.ts';
import { clock } from './control.ts';

export interface DeriveRequest {
  /** It must be clocked. */
  model: Model;
  /** One of `derivable`. */
  goal: string;
  /** Chosen by hand. The first is the start. */
  moves?: readonly HandMove[];
  /** After those, the search finds the rest, or the test ends, or the choice stays open. */
  ending?: 'search' | 'skip' | 'open';
  timeoutSeconds?: number;
}

export type DeriveResult =
  Derivation | { status: 'unreachable' | 'undecided' | 'refused'; reason: Explanation };

const BUDGET = { relationNodes: 1 << 24, nodes: 1 << 24, routeEffort: Infinity };
const MOST_STEPS = 5000;

/** A test as a refinement of the general contract, with each line proved or refuted. */
export function derive({
  model,
  goal,
  moves = [],
  ending = 'search',
  timeoutSeconds,
}: DeriveRequest): DeriveResult {
  const task = taskFor(model, goal);
  const chosen = movesOf(model, moves.length > 0 ? moves : [{ values: {} }]);
  if ('text' in chosen) return { status: 'refused', reason: chosen };
  const monitor = { poll: clock(timeoutSeconds), reachDepth: () => {} };
  try {
    if (ending !== 'search') return calculate(task, [actsOfMoves(chosen)], ending === 'skip', monitor);
    const answer = finish(task, chosen, { ...monitor, poll: monitor.poll.share(2 / 3) });
    if (answer.status === 'unreachable' && chosen.length > 1) {
      const begun = calculate(task, [actsOfMoves(chosen)], false, monitor);
      if (begun.status === 'derived' && !begun.branches[0].remainder) return begun;
    }
    if (answer.status !== 'covered') return { status: answer.status, reason: answer.reason };
    return calculate(task, actsOfTest(task.model, answer), true, monitor, answer.certainty);
  } catch (error) {
    const limit = asLimit(error);
    return { status: 'undecided', reason: { text: limit.message, causes: [] } };
  }
}

function taskFor(model: Model, name: string): GoalTask {
  const goal = model.goals.find((each) => each.name === name);
  if (goal) return goalTask(model, goal);
  const action = model.actions.findIndex((each) => each.name === name);
  const task = stepTask(model, action, ALWAYS, { name, requirements: [], span: model.actions[action].span });
  const target = task.target.map((clause) => ({ ...clause, text: `called(${name})` }));
  return { ...task, goal: { ...task.goal, target }, target };
}

function finish(task: GoalTask, chosen: readonly Move[], monitor: Monitor): Answer {
  const solver = new Solver(undefined, [continuing(task, chosen)], monitor);
  solver.run();
  const [{ answer }] = solver.solutions;
  if (answer.status !== 'unreachable' || chosen.length === 1) return answer;
  const text = `No run that begins with these calls leads to ${quoted(task.goal.name)}.`;
  return { ...answer, reason: withBoundOnHandles(task.model, { text, causes: [] }) };
}

function calculate(
  task: GoalTask,
  tests: Act[][],
  ends: boolean,
  monitor: Monitor,
  certainty?: Certainty,
): DeriveResult {
  if (tests.flat().length > ACTS_PER_STEP * MOST_STEPS) {
    throw new LimitReached('length', `A derivation is written for up to ${withCommas(MOST_STEPS)} steps.`);
  }
  const { model, goal, target } = task;
  const encoding = new Encoding(model, monitor.poll);
  const arena = arenaFor(encoding, BUDGET, monitor);
  if (arena.space.logic.isEmpty(arena.space.initial)) return explainNoStart(encoding, monitor.poll);
  const calculator = new Calculator(arena, task);
  const cases = casesAlong(tests);
  const branches = tests.map((acts, i) => calculator.calculate(acts, cases[i], ends));
  return { status: 'derived', model, goal, target, certainty, branches };
}
