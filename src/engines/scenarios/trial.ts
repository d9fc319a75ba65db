import { lower } from '../../encoding/lower.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { allOf, ALWAYS, anyOf, type Expr, negation } from '../../model/expr.ts';
import type { Goal, Model, Property } from '../../model/model.ts';
import { type GoalTask, goalTask } from '../goals/task.ts';
import { Memory } from './memory.ts';
import { type Scenario, scenariosOf } from './template.ts';
import { lookahead, Unwatchable, Watcher, withTruth } from './watcher.ts';
import { type Way, waysOf } from './ways.ts';

/** One way of making an assumption true, followed by the expectation. */
export interface Trial {
  way: Way;
  /** The first excludes the other ways, so that its test cannot pass on their account. The last does not. */
  tasks: GoalTask[];
  /** The way alone, which tells why there is no test if there is none. */
  assumption: GoalTask;
}

/** What it takes to test a property, or why it gives no test. */
export function trialsOf(model: Model, property: Property): Trial[] | Explanation {
  const scenarios = scenariosOf(model, property);
  if (typeof scenarios === 'string') return { text: scenarios, causes: [] };
  try {
    return scenarios.flatMap((scenario) => trialsOfScenario(model, property, scenario));
  } catch (error) {
    if (!(error instanceof Unwatchable)) throw error;
    const text = 'No single run of a few steps shows whether a part of it holds, so a test could not know.';
    return { text, causes: [{ text: 'this part', span: error.formula.span }] };
  }
}

function trialsOfScenario(
  model: Model,
  { name, requirements, span }: Property,
  { assumptions, expectation }: Scenario,
): Trial[] {
  const lag = Math.max(0, ...assumptions.map(lookahead));
  if (lag === Infinity) throw new Unwatchable(assumptions.find((each) => lookahead(each) === lag)!);
  // With durations, a step of the property is a move with its chain of transitions.
  const memory = new Memory(model.timing === 'durations' ? lower(model) : model, span);
  const watcher = new Watcher(memory);
  const ways = waysOf(model, assumptions);
  const isAssumed = [memory.ago(ALWAYS, lag), ...assumptions.map((formula) => watcher.held(formula, lag))];
  const isTaken = ways.map((way) =>
    allOf(way.map(({ formula, truth, offset }) => withTruth(watcher.held(formula, lag - offset), truth))),
  );
  const goalOf = (expr: Expr): Goal => ({
    kind: 'goal',
    name,
    requirements,
    span,
    target: [{ expr, text: name, span }],
    assuming: [],
    via: [],
  });
  const goalFor = (...conditions: Expr[]): Goal =>
    goalOf(watcher.shown(expectation, true, allOf([...isAssumed, ...conditions]), lag));
  const goals = isTaken.map((own) => {
    const others = isTaken.filter((other) => other !== own);
    const tests = others.length > 0 ? [goalFor(own, negation(anyOf(others))), goalFor(own)] : [goalFor()];
    return [goalOf(allOf([...isAssumed, own])), ...tests];
  });

  const lowered = lower({ ...memory.extended, goals: goals.flat(), keptTests: [] });
  const tasks = lowered.goals.map((goal) => goalTask(lowered, goal));
  return ways.map((way, i) => {
    const [assumption, ...own] = tasks.splice(0, goals[i].length);
    return { way, assumption, tasks: own };
  });
}
