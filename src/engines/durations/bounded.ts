import { gameOf, type TimedGame } from '../../encoding/durations/game.ts';
import { Encoding } from '../../encoding/encoding.ts';
import type { TimedModel } from '../../encoding/timeline.ts';
import { millisecondsToDeadline } from '../../model/deadlines.ts';
import { boundsOf } from '../../model/types.ts';
import type { Answer, Covered, Monitor, TestStep } from '../answer.ts';
import { type BoundedBudget, BoundedEngine } from '../goals/bounded.ts';
import type { Task } from '../goals/task.ts';
import { Replayer } from '../replay.ts';
import { exposed } from './board.ts';
import { inPassing, mayBeMetInPassing, oneByOne, played, underAssumption } from './tasks.ts';

/** Answers tasks about a model with durations with the SAT solver, to which many clocks are no burden. */
export class BoundedDurationsEngine {
  private readonly budget: BoundedBudget;
  private readonly monitor: Monitor;

  constructor(budget: BoundedBudget, monitor: Monitor) {
    // Proofs come from the model without its times, and one hard goal must not starve the rest.
    this.budget = { ...budget, conflicts: budget.conflicts / 6, steps: budget.steps / 2, isGlance: true };
    this.monitor = monitor;
  }

  *answers(task: Task): Generator<Answer> {
    if ('kept' in task) return;
    const assumed = oneByOne(underAssumption(task));
    const extended = mayBeMetInPassing(task) ? inPassing(assumed) : assumed;
    const game = gameOf(extended.model as TimedModel);
    const encoding = new Encoding(game, this.monitor.poll);
    for (const answer of new BoundedEngine(encoding, this.budget, this.monitor).answers(
      played(extended, game),
    )) {
      yield answer.status === 'covered'
        ? inMoves(answer, new Replayer(encoding), task.model.variables.length)
        : answer;
    }
  }
}

/** A test on the game with each chain of transitions joined to its move. `width` is as for a `Board`. */
function inMoves(answer: Covered, { reference }: Replayer, width: number): Covered {
  const { timeline } = reference.model as TimedGame;
  const chains: TestStep[][] = [];
  for (const step of answer.branches[0].slice(1)) {
    if (step.call!.action === timeline.happenings.fire) chains.at(-1)!.push(step);
    else chains.push([step]);
  }
  const steps = chains.map((chain, i): TestStep => {
    const last = chain.at(-1)!;
    const readings = last.readings.map((reading) => {
      const { role, type } = timeline.source.variables[reading.variable];
      return role === 'uncontrolled' ? { ...reading, allowed: boundsOf(type) } : reading;
    });
    return {
      call: i === 0 ? undefined : chain[0].call,
      state: last.state.slice(0, width),
      through: chain.slice(0, -1).map(({ state }) => state.slice(0, width)),
      readings,
      unsure: chain.some(({ unsure }) => unsure),
      deadline: millisecondsToDeadline(reference, last.state),
    };
  });
  const told = { ...answer, branches: [steps] };
  if (timeline.happenings.environment !== undefined) {
    return { ...exposed(told, timeline), betterNotExcluded: true };
  }
  // The state before the start is open, which is no choice on the way.
  const isCertain = steps.every(({ unsure }) => !unsure);
  return isCertain ? { ...told, certainty: 'certain', reason: undefined, betterNotExcluded: false } : told;
}
