import type { VariableKind } from '../../encoding/encoding.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import type { State, Step } from '../../model/model.ts';
import { boundsOf } from '../../model/types.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import type { Covered, Reading, TestStep } from '../answer.ts';
import { Replayer } from '../replay.ts';

const OPEN_CHOICE =
  'The model leaves the system a choice on the way, and is too large to follow every outcome.';

/**
 * A test from a single run. It can insist on the run for as long as the model allows no other, and is
 * inconclusive from there on.
 */
export function describeRun(solver: Unrolling, run: readonly Step[]): Covered {
  const { encoding } = solver;
  const { model, ids, layout } = encoding;
  const { reference } = new Replayer(encoding);
  const codesOf = (state: State, kinds: VariableKind[]): number[] =>
    kinds.flatMap((kind) => ids[kind].map((id) => state[id]));
  const having = (time: number, state: State, ...kinds: VariableKind[]): Lit[] =>
    solver.having(time, encoding.fieldsOf(...kinds), codesOf(state, kinds));
  const mayDiffer = (facts: Lit[], time: number, state: State, kind: VariableKind): boolean =>
    solver.mayDiffer(facts, time, encoding.fieldsOf(kind), codesOf(state, [kind]));

  function isForced({ call, state }: Step, before?: State): boolean {
    const around = having(0, state, 'stored', 'uncontrolled', 'input');
    if (mayDiffer([...(call ? [solver.isStateAt(0)] : solver.start()), ...around], 0, state, 'derived')) {
      return false;
    }
    if (!call) {
      return !mayDiffer([...solver.start(), ...having(0, state, 'uncontrolled')], 0, state, 'stored');
    }
    if (reference.enabledRules(before!, call).some((enabled) => enabled.length > 1)) return false;
    const facts = [
      ...solver.having(0, layout.current, before!),
      ...solver.calling(0, call),
      solver.stepsFrom(0),
    ];
    return !mayDiffer([...facts, solver.isStateAt(1)], 1, state, 'stored');
  }

  const steps = run.map((step, i): TestStep => {
    const readings = [...ids.uncontrolled, ...ids.output].map((variable): Reading => {
      const { role, type } = model.variables[variable];
      const wanted = [step.state[variable]];
      return { variable, wanted, allowed: role === 'output' ? wanted : boundsOf(type) };
    });
    return { ...step, readings, unsure: !isForced(step, run[i - 1]?.state) };
  });
  const isCertain = ids.uncontrolled.length === 0 && steps.every((step) => !step.unsure);
  return {
    status: 'covered',
    certainty: isCertain ? 'certain' : 'possible',
    branches: [steps],
    reason: isCertain ? undefined : { text: OPEN_CHOICE, causes: [] },
    betterNotExcluded: !isCertain,
  };
}
