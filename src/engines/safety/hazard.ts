import { mentionedIn } from '../../model/causality.ts';
import { withInjections } from '../../model/injection.ts';
import type { Clause, Goal, Model, Role } from '../../model/model.ts';
import { LimitReached } from '../../solvers/limit.ts';
import type { Monitor } from '../answer.ts';
import { type Solution, Solver } from '../goals/solve.ts';
import { type GoalTask, goalTask, type Task } from '../goals/task.ts';

/** The model with the hazard as its only goal, and with the faults that it injects. */
export function aboutHazard(model: Model, hazard: Goal): Model {
  const goals = [{ ...hazard, injecting: undefined }];
  return { ...withInjections(model, hazard.injecting), goals, keptTests: [], properties: [], faults: [] };
}

/** For a lowered model that is about one hazard. */
export function hazardTask(lowered: Model): GoalTask {
  return goalTask(lowered, lowered.goals[0]);
}

/** The costly rounds are only for what has no answer yet. Running out of time is thrown. */
export function solve(tasks: readonly Task[], monitor: Monitor): Solution[] {
  const solver = new Solver(undefined, tasks, monitor);
  const isOpen = (): boolean => solver.solutions.some(({ answer }) => answer.status === 'undecided');
  for (const round of solver.rounds) {
    if (isOpen()) solver.run([round]);
    if (!solver.isTimedOut) continue;
    monitor.poll();
    throw new LimitReached('time', 'The time ran out.');
  }
  return solver.solutions;
}

export function isOnlyAbout({ variables }: Model, role: Role, { expr }: Clause): boolean {
  return mentionedIn(expr).every((id) => variables[id].role === role);
}

/** Whether a running test sees to it that the assumption holds. */
export function isKeptTo(model: Model, assumption: Clause): boolean {
  return isOnlyAbout(model, 'input', assumption) || isOnlyAbout(model, 'uncontrolled', assumption);
}

/** Whether the hazard's condition is ruled out whatever the system has done before. */
export function isRuledOutInEveryRun(model: Model): boolean {
  const [{ via, assuming }] = model.goals;
  return via.length === 0 && assuming.every((clause) => isKeptTo(model, clause));
}
