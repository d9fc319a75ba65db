import { Encoding } from '../../encoding/encoding.ts';
import { lower } from '../../encoding/lower.ts';
import type { Monitor } from '../../engines/answer.ts';
import { arenaFor } from '../../engines/goals/arena.ts';
import { type Solution, Solver } from '../../engines/goals/solve.ts';
import { SymbolicEngine } from '../../engines/goals/symbolic.ts';
import { type KeptTask, keptTask, stagesOfKept } from '../../engines/goals/task.ts';
import { Replayer } from '../../engines/replay.ts';
import { playable } from '../../engines/scenarios/playable.ts';
import { constant, equality, variable } from '../../model/expr.ts';
import type { Clause, KeptTest, Model } from '../../model/model.ts';
import { describeValue, namedValues } from '../../model/queries.ts';
import { type Poll, unlessLimited } from '../../solvers/limit.ts';
import { mapValues, type SuiteStep } from '../../suites/suite.ts';
import { assemble } from '../assemble.ts';
import type { Bench, Runnable } from './bench.ts';
import type { Sequence, Setting } from './sequence.ts';

/** Makes a test of a sequence, which expects what the model does, as a kept test would. */
export class Expectations {
  private readonly bench: Bench;
  private readonly monitor: Monitor;
  private readonly follow?: (kept: KeptTest) => (Solution & { task: KeptTask }) | undefined;

  /** With `scouted`, some run of that model is known to get through each sequence. */
  constructor(bench: Bench, poll: Poll, scouted?: Model) {
    this.bench = bench;
    this.monitor = { poll, reachDepth: () => {} };
    this.follow = scouted && unlessLimited(() => this.followerOf(scouted));
  }

  /** None unless each call that is not tried on purpose is sure to be permitted. */
  testFor(sequence: Sequence): Runnable | undefined {
    const { bench } = this;
    const permitted = sequence.filter(({ isRefused }) => !isRefused);
    const kept = asKeptTest(bench.model, permitted);
    const { task, ...solution } = this.follow?.(kept) ?? this.solve(kept);
    this.monitor.poll();
    const question = { ...kept, kind: 'test', task } as const;
    const { suite } = assemble(playable(bench.model), [{ question, ...solution }], {});
    const [test] = suite.tests;
    if (!test || test.steps.some(({ unsure }) => unsure)) return undefined;
    const steps = permitted.length < sequence.length ? this.withRefusals(sequence, test.steps) : test.steps;
    return bench.runnablesOf({ ...suite, tests: [{ ...test, steps }] }).at(0);
  }

  /** One engine serves all sequences, and spares the search for a run, whose cost grows with the square of the length. */
  private followerOf(model: Model): Expectations['follow'] {
    const round = new Solver(model, [], this.monitor).rounds.find((each) => each.engine === 'symbolic')!;
    const replayer = new Replayer(new Encoding(model, this.monitor.poll));
    const arena = arenaFor(replayer.encoding, round, this.monitor);
    const engine = new SymbolicEngine(arena, round);
    return (kept) =>
      unlessLimited(() => {
        arena.forgetLastTask();
        const task = { model, kept };
        const answer = engine.follow(stagesOfKept(task));
        return { task, answer, traces: answer.branches.map((steps) => replayer.replay(steps)) };
      });
  }

  private solve(kept: KeptTest): Solution & { task: KeptTask } {
    const lowered = lower(playable({ ...this.bench.model, keptTests: [kept] }));
    const task = keptTask(lowered, lowered.keptTests[0]);
    const solver = new Solver(undefined, [task], this.monitor);
    solver.run();
    return { task, ...solver.solutionTo(task) };
  }

  /** A call that is refused must leave the outputs as they were. */
  private withRefusals(sequence: Sequence, permitted: readonly SuiteStep[]): SuiteStep[] {
    const { system, contract } = this.bench;
    let taken = 0;
    return sequence.map(({ call, isRefused }): SuiteStep => {
      if (!isRefused) return permitted[taken++];
      const { set, expect, call: earlier } = permitted[taken - 1];
      const { name, parameters } = system.actions[call!.action];
      return {
        call: { name, args: namedValues(parameters, call!.args) },
        refused: true,
        set,
        expect: mapValues(expect, (output, expected) =>
          contract.slots.get(`${earlier?.name}.${output}`)?.result ? undefined : expected,
        ),
      };
    });
  }
}

function asKeptTest(model: Model, sequence: Sequence): KeptTest {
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
  return { name: 'Shorter', requirements: [], span, steps };
}
