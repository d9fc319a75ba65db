import { invert, type Wire } from '../../solvers/circuit/circuit.ts';
import type { Encoding } from '../../encoding/encoding.ts';
import { guessInvariant } from '../../encoding/integers/invariant.ts';
import { setsOf, unroll } from '../../encoding/solvers.ts';
import type { StateSets } from '../../encoding/state-sets.ts';
import { describeExpr } from '../../language/printer/expression.ts';
import { allOf, type Expr } from '../../model/expr.ts';
import { quoted } from '../../model/wording.ts';
import type { HornBudget } from '../../solvers/integers/horn.ts';
import { effortLimit, type Poll, unlessLimited } from '../../solvers/limit.ts';
import { not, type Predicate } from '../../solvers/logic.ts';
import { type Answer, type Monitor, unreachable } from '../answer.ts';
import { casesOf, conjunctionOf, denialOf } from './cases.ts';
import { explainContradiction, explainNoWay } from './impossible.ts';
import type { GoalTask, Task } from './task.ts';

const MOST_CLAUSES = 40;
const EFFORT_TO_WRITE = 30e6;

/** Proves goals over unbounded integers unreachable, where a search would go on for ever. */
export class InductionEngine {
  private readonly encoding: Encoding;
  private readonly budget: HornBudget;
  private readonly poll: Poll;

  constructor(encoding: Encoding, budget: HornBudget, { poll }: Monitor) {
    this.encoding = encoding;
    this.budget = budget;
    this.poll = poll;
  }

  *answers(task: Task): Generator<Answer> {
    if ('kept' in task) return;
    const { encoding, poll } = this;
    const [assumed, target] = [task.goal.assuming, task.target].map((clauses) => encoding.allHold(clauses));
    const isProof = proofChecker(encoding, task, poll);
    const invariant = unlessLimited(() => isProof(invert(target)))
      ? invert(target)
      : guessInvariant(encoding, assumed, target, this.budget, poll);
    if (invariant === undefined) return;
    if (!isProof(invariant)) throw effortLimit();
    const sets = setsOf(encoding, poll, Infinity);
    yield provedBy(sets, sets.of(invariant), task, poll);
  }
}

/** Whether a condition holds at first, is kept by every step, and rules the goal out. */
function proofChecker(
  encoding: Encoding,
  { goal, target }: GoalTask,
  poll: Poll,
): (invariant: Wire) => boolean {
  const solver = unroll(encoding, poll);
  const stateAt = (time: number): number[] => [
    solver.isStateAt(time),
    solver.at(time, encoding.allHold(goal.assuming)),
  ];
  return (invariant) => {
    const before = [...stateAt(0), solver.at(0, invariant)];
    const objections = [
      [...before, solver.at(0, encoding.allHold(target))],
      [...solver.start(), ...stateAt(0), solver.at(0, invert(invariant))],
      [...before, solver.stepsFrom(0), ...stateAt(1), solver.at(1, invert(invariant))],
    ];
    return !objections.some((facts) => solver.isPossible(facts));
  };
}

/** `barrier` is known to be a proof. What is shown of it is checked again, as it is written. */
export function provedBy(sets: StateSets, barrier: Predicate, task: GoalTask, poll: Poll): Answer {
  const { encoding } = sets;
  const reason = explainContradiction(encoding, poll, task) ?? explainNoWay(task);
  const written = sets.attempt(EFFORT_TO_WRITE, () => shortestInvariant(sets, barrier, task, poll));
  if (!written) return unreachable(reason);
  const invariant = describeExpr(task.model, written);
  const proof = `The invariant ${quoted(invariant)} holds at the start, every call keeps it, and it rules the goal out.`;
  return {
    status: 'unreachable',
    reason: { ...reason, text: `${reason.text} ${proof}` },
    vacuous: false,
    invariant,
  };
}

function shortestInvariant(
  sets: StateSets,
  barrier: Predicate,
  task: GoalTask,
  poll: Poll,
): Expr | undefined {
  const { encoding } = sets;
  const care = sets.of(encoding.circuit.and(encoding.isState(), encoding.allHold(task.goal.assuming)));
  let clauses = casesOf(sets, not(barrier), { care, mostCases: MOST_CLAUSES })?.map(denialOf);
  const isProof = proofChecker(encoding, task, poll);
  const suffice = (some: Expr[]): boolean => isProof(encoding.holds(allOf(some)));
  if (!clauses || !suffice(clauses)) return undefined;
  for (let count = Infinity; clauses.length < count;) {
    count = clauses.length;
    for (const clause of clauses) {
      const others: Expr[] = clauses.filter((other) => other !== clause);
      if (suffice(others)) clauses = others;
    }
  }
  return conjunctionOf(clauses);
}
