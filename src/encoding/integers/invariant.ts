import { findInvariant, type HornBudget } from '../../solvers/integers/horn.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Wire } from '../../solvers/circuit/circuit.ts';
import type { Encoding } from '../encoding.ts';
import { variableOf } from './integers.ts';
import { IntegerUnrolling } from './unrolling.ts';

/** What Z3 offers as an inductive invariant that rules the target out. Undefined if it finds that there is none. */
export function guessInvariant(
  encoding: Encoding,
  assumed: Wire,
  target: Wire,
  budget: HornBudget,
  poll: Poll,
): Wire | undefined {
  const { integers, layout } = encoding;
  const { z3 } = integers!;
  const run = new IntegerUnrolling(encoding, poll);
  const [current, next] = [0, 1].map((time) => layout.current.map((field) => run.termAt(time, field)));
  const arrives = run.formulaOf([run.stepsFrom(0), run.isStateAt(1), run.at(1, assumed)]);
  const problem = {
    current,
    next,
    initial: z3.apply('and', run.rangesAt(0), run.formulaOf([...run.start(), run.at(0, assumed)])),
    step: z3.apply('and', run.rangesAt(0), run.rangesAt(1), arrives),
    bad: run.formulaOf([run.at(0, target)]),
  };
  const invariant = findInvariant(z3, problem, budget, poll);
  return invariant && integers!.wireOf(z3.substituted(invariant, current, layout.current.map(variableOf)));
}
