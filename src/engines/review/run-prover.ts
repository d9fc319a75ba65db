import { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import { childrenOf, type Expr, variablesIn } from '../../model/expr.ts';
import type { Clause, Model, State } from '../../model/model.ts';
import type { Poll } from '../../solvers/limit.ts';
import { type Lit, negate } from '../../solvers/sat/index.ts';

/** The values before and after a step. */
export interface Moment {
  state: State;
  next: State;
}

export function momentAt(solver: Unrolling, time: number): Moment {
  const { layout } = solver.encoding;
  return { state: solver.read(time, layout.current), next: solver.read(time, layout.next) };
}

/** No step ties this time to time 0, so it stands for any time in a run. */
const LATER = 2;

/**
 * Proves by induction that a condition holds in no run, given that some variables keep their first values.
 * It uses nothing that divides by a variable, so no proof rests on the result of a division by zero.
 */
export class RunProver {
  private readonly solver: Unrolling;
  private readonly kept = new Map<number, boolean>();

  constructor(model: Model, poll: Poll) {
    this.solver = unroll(new Encoding(withoutDivisions(model), poll, 0), poll);
  }

  /** Undefined if the condition is ruled out. Otherwise values that meet it, which a run may or may not reach. */
  doubtAbout(condition: Expr): Moment | undefined {
    const { solver } = this;
    const { encoding } = solver;
    const { layout } = encoding;
    const wire = encoding.holds(condition);
    const keptFields = [...variablesIn([condition])]
      .filter((id) => this.isKept(id))
      .map((id) => layout.current[id]);
    const keptAt = (time: number): Lit => solver.agreeing(0, time, keptFields);
    const metAt = (time: number): Lit[] => [
      solver.at(time, wire),
      solver.at(time, encoding.withinBounds(layout.next)),
      keptAt(time + 1),
    ];

    if (solver.isPossible([...solver.start(), ...metAt(0)])) return momentAt(solver, 0);
    const isInductive = !solver.isPossible([
      ...solver.start(),
      ...[LATER, LATER + 1].flatMap((time) => [solver.isStateAt(time), keptAt(time)]),
      negate(solver.at(LATER, wire)),
      solver.stepsFrom(LATER),
      ...metAt(LATER + 1),
    ]);
    return isInductive ? undefined : momentAt(solver, LATER + 1);
  }

  private isKept(id: number): boolean {
    const { solver, kept } = this;
    const { model, layout } = solver.encoding;
    if (!kept.has(id)) {
      const changes = [solver.isStateAt(0), solver.stepsFrom(0), solver.isStateAt(1)];
      changes.push(solver.disagreeing(0, 1, layout.current[id]));
      kept.set(id, model.variables[id].stored && !solver.isPossible(changes));
    }
    return kept.get(id)!;
  }
}

/** It has every run of the model, whatever a division by zero gives. */
function withoutDivisions(model: Model): Model {
  const known = new Map<Expr, boolean>();
  function divides(expr: Expr): boolean {
    if (!known.has(expr)) known.set(expr, mayDivideByZero(expr) || childrenOf(expr).some(divides));
    return known.get(expr)!;
  }
  // From the bottom up, to spare the stack.
  model.shared?.forEach(divides);
  function safeConjunctsOf(root: Expr): Expr[] {
    const conjuncts = new Set([root]);
    for (const expr of conjuncts) {
      const canSplit = expr.kind === 'and' || expr.kind === 'shared';
      if (canSplit && divides(expr)) childrenOf(expr).forEach((child) => conjuncts.add(child));
    }
    return [...conjuncts].filter((expr) => !divides(expr));
  }
  const safe = (clauses: readonly Clause[]): Clause[] =>
    clauses.flatMap((clause) => safeConjunctsOf(clause.expr).map((expr) => ({ ...clause, expr })));
  return {
    ...model,
    initial: safe(model.initial),
    constraints: safe(model.constraints),
    rules: model.rules.map((rule) => ({ ...rule, effects: safe(rule.effects) })),
  };
}

function mayDivideByZero(expr: Expr): boolean {
  if (expr.kind !== 'arithmetic' || (expr.op !== '/' && expr.op !== '%')) return false;
  return expr.right.kind !== 'constant' || expr.right.value === 0;
}
