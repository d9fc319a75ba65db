import { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import { constant, type Expr, fails, rewriter, variable, withoutPrimes } from '../../model/expr.ts';
import type { Call, Model } from '../../model/model.ts';
import { permission } from '../../model/renumber.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import { MOST_CONFLICTS } from '../faults/bench.ts';
import { factsOfMove } from '../faults/history.ts';
import { idRecalling, remembering, selfContained, underTest } from '../faults/rival.ts';
import type { Player } from './play.ts';
import { looksBack, type ScriptStep } from './script.ts';

/** Where the model permits the call with just these arguments. */
export function permissionFor(model: Model, { action, args }: Call): Expr {
  const fillIn = rewriter((node) => (node.kind === 'argument' ? constant(args[node.index]) : undefined));
  return fillIn(permission(selfContained(model), action));
}

/** Makes players for a clocked model of any kind. The runs are those that some facts leave to a solver. */
export function unrolledPlayers(model: Model, poll: Poll): (steps: readonly ScriptStep[]) => Player<Lit[]> {
  const solvers = new Map<boolean, Unrolling>();
  return (steps) => {
    const remembers = looksBack(steps);
    if (!solvers.has(remembers)) {
      const subject = remembers ? remembering(underTest(model)) : underTest(model);
      solvers.set(remembers, unroll(new Encoding(subject, poll), poll, MOST_CONFLICTS));
    }
    const solver = solvers.get(remembers)!;
    const inOneState = rewriter((node) =>
      node.kind === 'variable'
        ? variable(node.next ? node.id : idRecalling(solver.encoding.model, node.id))
        : undefined,
    );
    const at = (time: number, condition: Expr): Lit => solver.at(time, solver.encoding.holds(condition));
    const ifPossible = (facts: Lit[]): Lit[] | undefined => {
      poll();
      return solver.isPossible(facts) ? facts : undefined;
    };
    return {
      move: (facts = [], time) => ifPossible([...facts, ...factsOfMove(solver, steps[time], time)]),
      where: (facts, condition, time) =>
        ifPossible([...facts, at(time, time === 0 ? withoutPrimes(condition) : inOneState(condition))]),
      permits: (facts, time) =>
        !ifPossible([...facts, at(time - 1, fails(permissionFor(model, steps[time].call!)))]),
    };
  };
}
