import { inputWire, type Wire } from '../../../solvers/circuit/circuit.ts';
import type { Poll } from '../../../solvers/limit.ts';
import { type Lit, negate } from '../../../solvers/sat/index.ts';
import type { Automaton } from './automaton.ts';
import { Unroller } from './unroller.ts';

/** Looks for a shortest fair lasso. One guessed state stands for where the loop begins, so each step adds a fixed amount. */
export class LassoSearch {
  readonly unroller: Unroller;
  private readonly automaton: Automaton;
  private readonly guessed: Lit[];
  /** For each time: whether the loop begins there. */
  private readonly beginnings: Lit[] = [];
  private inLoop: Lit[] = [];
  /** For each condition of fairness: whether a step of the loop has met it. */
  private met: Lit[][];
  private question?: Lit;

  constructor(automaton: Automaton, start: readonly Wire[], poll: Poll) {
    this.automaton = automaton;
    this.unroller = new Unroller(automaton, start, poll);
    this.guessed = automaton.latches.map(() => this.unroller.newFact());
    this.met = automaton.justice.map(() => []);
  }

  /** Tries one more step. Returns the time at which the loop begins, if there is such a lasso. */
  advance(): number | undefined {
    const { solver } = this.unroller;
    const question = (this.question ??= this.extend());
    if (solver.solve([question]) === 'sat') return this.beginnings.findIndex((fact) => solver.value(fact));
    solver.addClause([negate(question)]);
    this.question = undefined;
    return undefined;
  }

  private extend(): Lit {
    const { unroller, automaton } = this;
    const { solver, length: time } = unroller;
    const implying = (...alternatives: Lit[]): Lit => {
      const fact = unroller.newFact();
      solver.addClause([negate(fact), ...alternatives]);
      return fact;
    };
    this.beginnings.push(this.isGuessedAt(time));
    this.inLoop = [implying(...this.inLoop, this.beginnings[time])];
    this.met = automaton.justice.map((wire, i) => {
      const now = implying(unroller.at(time, wire));
      solver.addClause([negate(now), ...this.inLoop]);
      return [implying(...this.met[i], now)];
    });
    unroller.extend();
    const closes = this.isGuessedAt(time + 1);
    for (const [fact] of [this.inLoop, ...this.met]) solver.addClause([negate(closes), fact]);
    return closes;
  }

  private isGuessedAt(time: number): Lit {
    const { unroller } = this;
    const fact = unroller.newFact();
    this.automaton.latches.forEach(({ current }, i) =>
      unroller.equateIf(fact, unroller.at(time, inputWire(current)), this.guessed[i]),
    );
    return fact;
  }
}
