import type { Call } from '../../model/model.ts';
import { Prover } from '../../solvers/integers/prover.ts';
import { exactNumber, type Term } from '../../solvers/integers/z3.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Predicate } from '../../solvers/logic.ts';
import type { Field } from '../field.ts';
import type { StateSpace } from '../state-space.ts';
import type { IntegerSets } from './sets.ts';
import { IntegerUnrolling } from './unrolling.ts';

/** What the environment may pick, which inputs the tester must not set, and the states that come of both. */
type Arrival = Record<'offers' | 'refusals' | 'states', Predicate>;

export interface Rules {
  space: StateSpace;
  first: Arrival;
  later: Arrival;
  assumed: Predicate;
  goal: Predicate;
}

/** Asks Z3 outright whether some calls and inputs win against all that the system can do. Undefined if so many cannot. */
export function fixedSequence(
  rules: Rules,
  calls: number,
  steps: number,
  poll: Poll,
): { call?: Call; inputs: number[] }[] | undefined {
  const { encoding, sets } = rules.space;
  const { layout, integers } = encoding;
  const { z3 } = integers!;
  const run = new IntegerUnrolling(encoding, poll);
  const at = (time: number, set: Predicate): Term =>
    run.formulaOf([run.at(time, integers!.wireOf((sets as IntegerSets).logic.termOf(set)))]);
  const whenever = (premise: Term, ...conclusions: Term[]): Term =>
    z3.apply('or', z3.apply('not', premise), z3.apply('and', ...conclusions));

  function winsFrom(time: number): Term {
    const { offers, refusals, states } = time === 0 ? rules.first : rules.later;
    const onward =
      time === calls
        ? [at(time, rules.goal)]
        : [isSureAt(time), whenever(run.formulaOf([run.stepsFrom(time)]), winsFrom(time + 1))];
    const settled = whenever(at(time, states), at(time, rules.assumed), ...onward);
    return whenever(
      z3.apply('and', run.rangesAt(time), at(time, offers)),
      z3.apply('not', at(time, refusals)),
      settled,
    );
  }

  function isSureAt(time: number): Term {
    const isCalled = (action: number): Term => run.formulaOf(run.having(time, [layout.action], [action]));
    return z3.apply(
      'and',
      ...rules.space.calls.map(({ action, sure }) => whenever(isCalled(action), at(time, sure))),
    );
  }

  const times = Array.from({ length: calls + 1 }, (_, time) => time);
  const inputs = encoding.fieldsOf('input');
  const fields = [layout.action, ...layout.parameters.flat(), ...inputs];
  const chosen = new Map(times.flatMap((time) => fields.map((field) => [run.termAt(time, field), field])));
  const wins = winsFrom(0);
  const prover = new Prover(z3, poll, steps, 'qsat');
  chosen.forEach(({ min, max }, variable) => prover.assert(z3.between(variable, min, max)));
  prover.assert(
    z3.forAll(
      [...z3.variablesIn(wins)].filter((variable) => !chosen.has(variable)),
      wins,
    ),
  );
  if (!prover.isSatisfiable()) return undefined;

  const read = (time: number, some: readonly Field[]): number[] =>
    some.map((field) => exactNumber(prover.valueOf(run.termAt(time, field))));
  const callAt = (time: number): Call => {
    const [action] = read(time, [layout.action]);
    return { action, args: read(time, layout.parameters[action]) };
  };
  return times.map((time) => ({ call: time > 0 ? callAt(time - 1) : undefined, inputs: read(time, inputs) }));
}
