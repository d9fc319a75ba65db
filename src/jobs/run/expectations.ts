import { lower } from '../../encoding/lower.ts';
import { Solver } from '../../engines/goals/solve.ts';
import { playable } from '../../engines/scenarios/playable.ts';
import { constant, equality, variable } from '../../model/expr.ts';
import type { Clause, KeptTest, Model } from '../../model/model.ts';
import { describeValue } from '../../model/queries.ts';
import type { Poll } from '../../solvers/limit.ts';
import { assemble } from '../assemble.ts';
import { questionsFor } from '../questions.ts';
import type { Bench, Runnable } from './bench.ts';
import type { Sequence, Setting } from './sequence.ts';

/** For each sequence, a test that expects what the model does; none unless every call is sure to be permitted. */
export function testsFor(bench: Bench, sequences: readonly Sequence[], poll: Poll): (Runnable | undefined)[] {
  const keptTests = sequences.map((sequence, i) => asKeptTest(bench.model, sequence, `Try ${i + 1}`));
  const model = playable({ ...bench.model, goals: [], properties: [], keptTests });
  const questions = questionsFor(model, lower(model), {}, poll);
  const tasks = questions.map(({ task }) => task!);
  const solver = new Solver(undefined, tasks, { poll, reachDepth: () => {} });
  solver.run();
  poll();
  const answered = questions.map((question) => ({ question, ...solver.solutionTo(question.task!) }));
  const runnables = bench
    .runnablesOf(assemble(model, answered, {}).suite)
    .filter(({ branches: [{ steps }] }) => steps.every(({ unsure }) => !unsure));
  return keptTests.map(({ name }) => runnables.find(({ script }) => script.name === name));
}

function asKeptTest(model: Model, sequence: Sequence, name: string): KeptTest {
  const { span } = model.variables[0] ?? model.actions[0];
  const isGiven = ([id]: Setting): boolean => model.variables[id].role === 'uncontrolled';
  const clauseOf = ([id, code]: Setting): Clause => ({
    expr: equality(variable(id), constant(code)),
    text: describeValue(model.variables[id], code),
    span,
  });
  const steps = sequence.map(({ call, wait, inputs, needs }) => ({
    call,
    wait,
    set: inputs.map(([id, code]) => ({ variable: id, code })),
    given: needs.filter(isGiven).map(clauseOf),
    expect: needs.filter((need) => !isGiven(need)).map(clauseOf),
    span,
  }));
  return { name, requirements: [], span, steps };
}
