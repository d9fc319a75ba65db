import { readsOutputs } from '../../encoding/durations/reading.ts';
import { Encoding } from '../../encoding/encoding.ts';
import { sourceOf, type TimedModel } from '../../encoding/timeline.ts';
import { withRecord } from '../../model/bookkeeping.ts';
import { anyOf, fails, implication, negation, NEVER, variable, variablesIn } from '../../model/expr.ts';
import type { Clause, Role } from '../../model/model.ts';
import { conjunction } from '../../model/queries.ts';
import { BOOL } from '../../model/types.ts';
import type { Answer, Monitor } from '../answer.ts';
import { arenaFor } from '../goals/arena.ts';
import { findFlaw, type Flaw } from '../goals/flaw.ts';
import type { SymbolicBudget } from '../goals/symbolic.ts';
import type { GoalTask, Task } from '../goals/task.ts';
import { findEndlessChain } from '../qualitative/endless.ts';
import { followKeptTest } from './kept.ts';
import { Board } from './board.ts';

/** Answers tasks about a model with durations, by the search for clocked models over its settled states. */
export class DurationsEngine {
  private readonly encoding: Encoding;
  private readonly model: TimedModel;
  private readonly budget: SymbolicBudget;
  private readonly monitor: Monitor;
  private plain?: Board;

  constructor(encoding: Encoding, budget: SymbolicBudget, monitor: Monitor) {
    this.encoding = encoding;
    this.model = encoding.model as TimedModel;
    this.budget = budget;
    this.monitor = monitor;
  }

  *answers(task: Task): Generator<Answer> {
    if ('kept' in task) {
      const board = this.boardFor(this.model);
      return yield board.space.sets.withEffort(this.budget.routeEffort, () =>
        followKeptTest(board, task.kept),
      );
    }
    const assumed = underAssumption(task);
    for (const answer of this.search(assumed)) {
      // A test that ends in its goal is best. Failing that, one that passes through it within a chain will do.
      const mayPassThrough = !readsOutputs(
        this.model,
        task.target.map(({ expr }) => expr),
      );
      if (answer.status === 'unreachable' && !answer.vacuous && mayPassThrough) {
        yield* this.search(inPassing(assumed));
      } else yield answer;
    }
  }

  findFlaw(): Flaw | undefined {
    const { timeline } = this.model;
    const arena = arenaFor(this.encoding, this.budget, this.monitor);
    const calls = [...timeline.source.actions.keys(), timeline.happenings.fire].map(
      (action) => arena.space.calls[action],
    );
    return arena.space.sets.withEffort(
      this.budget.planEffort / 4,
      () => findFlaw(arena, calls) ?? findEndlessChain(arena, timeline),
    );
  }

  private *search(task: GoalTask): Generator<Answer> {
    const board = this.boardFor(task.model as TimedModel);
    const { game } = board;
    const { goal, target } = task;
    const onceStarted = (clause: Clause): Clause => ({
      ...clause,
      expr: implication(game.start.isMade, clause.expr),
    });
    const played: GoalTask = {
      ...task,
      model: game,
      goal: { ...goal, assuming: goal.assuming.map(onceStarted) },
      target: [...target, { expr: game.start.isMade, text: 'it has started', span: goal.span }],
    };
    for (const answer of board.engine.answers(played)) {
      yield answer.status === 'covered' ? board.told(answer) : answer;
    }
  }

  private boardFor(model: TimedModel): Board {
    const build = (): Board => new Board(model, this.budget, this.monitor, this.model.variables.length);
    return model === this.model ? (this.plain ??= build()) : build();
  }
}

/** The environment keeps to what is assumed of it. What is assumed of hidden variables must hold within chains too. */
function underAssumption(task: GoalTask): GoalTask {
  const { assuming, span } = task.goal;
  const { variables } = sourceOf(task.model);
  const rolesIn = ({ expr }: Clause): Role[] => [...variablesIn([expr])].map((id) => variables[id].role);
  const respected = assuming.filter((clause) => {
    const roles = rolesIn(clause);
    return roles.includes('uncontrolled') && roles.every((role) => role === 'uncontrolled');
  });
  const inChains = assuming.filter(
    (clause) => rolesIn(clause).includes('hidden') && !rolesIn(clause).includes('output'),
  );
  let { model, target } = task;
  if (respected.length > 0) model = { ...model, constraints: [...model.constraints, ...respected] };
  if (inChains.length > 0) {
    const isBroken = variable(model.variables.length);
    model = withRecord(model, { name: 'broken(…)', type: BOOL, span }, () =>
      anyOf([isBroken, fails(conjunction(inChains))]),
    );
    target = [...target, { ...inChains[0], expr: negation(isBroken) }];
  }
  return { ...task, model, target };
}

/** The goal of having met the target in the chain that has just ended. */
function inPassing(task: GoalTask): GoalTask {
  const { name, span } = task.goal;
  const { fire } = (task.model as TimedModel).timeline.happenings;
  const isMet = anyOf([
    variable(task.model.variables.length),
    { kind: 'holds', operand: conjunction(task.target) },
  ]);
  const model = withRecord(task.model, { name: 'met(…)', type: BOOL, span }, (action) =>
    action === fire ? isMet : NEVER,
  );
  return { ...task, model, target: [{ expr: isMet, text: name, span }] };
}
