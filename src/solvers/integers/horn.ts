import type { Poll } from '../limit.ts';
import { Prover } from './prover.ts';
import type { Term, Z3 } from './z3.ts';

/** The formulas may have further variables, which are free to take any value. */
export interface SafetyProblem {
  current: Term[];
  next: Term[];
  initial: Term;
  step: Term;
  bad: Term;
}

export interface HornBudget {
  steps: number;
  /** Without global guidance, Spacer counts for ever where parity is the reason. With it, it misses some plain invariants. */
  isGlobal: boolean;
}

/** From Spacer: a condition on `current` that holds at first, survives each step and rules out what is bad. Undefined if there is none. */
export function findInvariant(
  z3: Z3,
  problem: SafetyProblem,
  { steps, isGlobal }: HornBudget,
  poll: Poll,
): Term | undefined {
  const { current, next, initial, step, bad } = problem;
  const { context } = z3;
  const { Z3: api } = z3.library;
  api.global_param_set('fp.spacer.global', String(isGlobal));
  api.global_param_set('fp.xform.slice', 'false');
  const sorts = current.map(() => z3.integers);
  const relation = api.mk_fresh_func_decl(context, 'reached', sorts, api.mk_bool_sort(context));
  const reached = (state: Term[]): Term => api.mk_app(context, relation, state);
  const rules = [
    [initial, reached(current)],
    [z3.apply('and', reached(current), step), reached(next)],
    [z3.apply('and', reached(current), bad), z3.apply('or')],
  ];

  const prover = new Prover(z3, poll, steps, 'horn');
  for (const [premise, conclusion] of rules) {
    const rule = api.mk_implies(context, premise, conclusion);
    prover.assert(z3.forAll([...z3.variablesIn(rule)], rule));
  }
  if (!prover.isSatisfiable()) return undefined;
  return z3.checked(api.model_eval(context, prover.solution.model, reached(current), false));
}
