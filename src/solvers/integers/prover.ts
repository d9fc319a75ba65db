import type { Z3_solver } from 'z3-solver/build/low-level/index.js';
import { LimitReached, type Poll } from '../limit.ts';
import { Solution } from './solution.ts';
import { exactNumber, type Term, type Z3 } from './z3.ts';

/** In Z3's own units of work, of which a core does about a million in a second. A time limit would need a thread. */
export const STEPS_PER_QUESTION = 1_000_000;

/** As the work of a BDD that takes about as long. */
const WORK_PER_QUESTION = 8000;
const WORK_PER_STEP = 40;

/** A question is first asked with these, so that a hard one is counted as hard, and can be given up in between. */
const QUICK_TRIES = [30_000, 200_000];

const [UNSATISFIABLE, SATISFIABLE] = [-1, 1];

/** One of Z3's incremental solvers. Where Z3 answers `unknown`, it throws `LimitReached`. */
export class Prover {
  readonly z3: Z3;
  work = 0;
  private readonly solver: Z3_solver;
  private readonly poll: Poll;
  private readonly allowances: number[];
  private allowance?: number;
  private latest?: Solution;

  constructor(z3: Z3, poll: Poll, steps = STEPS_PER_QUESTION, tactic?: 'horn' | 'qsat') {
    const { context } = z3;
    const { Z3: api } = z3.library;
    this.z3 = z3;
    this.poll = poll;
    this.allowances = tactic ? [steps] : [...QUICK_TRIES.filter((quick) => quick < steps), steps];
    const engine = tactic && api.mk_tactic(context, tactic);
    if (engine) api.tactic_inc_ref(context, engine);
    this.solver = engine ? api.mk_solver_from_tactic(context, engine) : api.mk_simple_solver(context);
    api.solver_inc_ref(context, this.solver);
  }

  /** The one that was last found. */
  get solution(): Solution {
    return this.latest!;
  }

  assert(fact: Term): void {
    this.z3.library.Z3.solver_assert(this.z3.context, this.solver, fact);
  }

  /** The fact, and whatever the work asserts, holds only meanwhile. */
  supposing<T>(fact: Term, work: () => T): T {
    const { context, library } = this.z3;
    library.Z3.solver_push(context, this.solver);
    try {
      this.assert(fact);
      return work();
    } finally {
      library.Z3.solver_pop(context, this.solver, 1);
    }
  }

  isPossible(fact: Term): boolean {
    return this.supposing(fact, () => this.isSatisfiable());
  }

  isSatisfiable(): boolean {
    const { context } = this.z3;
    const { Z3: api, em } = this.z3.library;
    let answer: unknown;
    this.work += WORK_PER_QUESTION;
    for (const steps of this.allowances) {
      this.poll();
      this.allow(steps);
      answer = em._Z3_solver_check(context, this.solver);
      if (answer === UNSATISFIABLE) return false;
      if (answer === SATISFIABLE) break;
      this.work += WORK_PER_STEP * steps;
    }
    if (answer !== SATISFIABLE) throw new LimitReached('effort', 'Z3 answered ‘unknown’.');
    this.latest?.release();
    this.latest = new Solution(this.z3, this.z3.checked(api.solver_get_model(context, this.solver)));
    return true;
  }

  /** In the model, if there is one yet. */
  holds(fact: Term): boolean {
    return this.latest?.valueOf(fact) === true;
  }

  valueOf(term: Term): bigint {
    return this.solution.valueOf(term) as bigint;
  }

  /** For each variable, its value if it has only one where the fact holds. */
  onlyValues(fact: Term, variables: readonly Term[]): (bigint | undefined)[] {
    const { z3 } = this;
    return this.supposing(fact, () => {
      if (variables.length === 0 || !this.isSatisfiable()) return variables.map(() => undefined);
      let values: (bigint | undefined)[] = variables.map((variable) => this.valueOf(variable));
      for (;;) {
        const equations = values.flatMap((value, i) =>
          value === undefined ? [] : z3.apply('=', variables[i], z3.number(value)),
        );
        if (equations.length === 0 || !this.isPossible(z3.apply('not', z3.apply('and', ...equations)))) {
          return values;
        }
        values = values.map((value, i) => (this.valueOf(variables[i]) === value ? value : undefined));
      }
    });
  }

  /**
   * Gives each variable in turn the first of its favourites that is still possible, or else its smallest value that
   * is not negative, or else its largest. The fact must be possible.
   */
  choose(fact: Term, variables: readonly Term[], favourites: readonly number[][] = []): number[] {
    if (variables.length === 0) return [];
    // The model stays at a solution of all that has been asserted.
    const narrow = (further: Term): boolean => {
      const isPossible = this.holds(further) || this.isPossible(further);
      if (isPossible) this.assert(further);
      return isPossible;
    };
    return this.supposing(fact, () => {
      if (!this.isSatisfiable()) throw new Error('A value was to be chosen where there is none.');
      return variables.map((variable, i) => this.chooseOne(variable, favourites[i] ?? [], narrow));
    });
  }

  private allow(steps: number): void {
    if (steps === this.allowance) return;
    const { context } = this.z3;
    const { Z3: api } = this.z3.library;
    const parameters = api.mk_params(context);
    api.params_inc_ref(context, parameters);
    api.params_set_uint(context, parameters, api.mk_string_symbol(context, 'rlimit'), steps);
    api.params_set_bool(context, parameters, api.mk_string_symbol(context, 'ctrl_c'), false);
    api.solver_set_params(context, this.solver, parameters);
    api.params_dec_ref(context, parameters);
    this.allowance = steps;
  }

  private chooseOne(variable: Term, favourites: readonly number[], narrow: (fact: Term) => boolean): number {
    const { z3 } = this;
    const favourite = favourites.find((value) => narrow(z3.between(variable, value, value)));
    if (favourite !== undefined) return favourite;
    const isNegative = !narrow(z3.between(variable, 0, Infinity));
    const distance = isNegative ? z3.apply('-', z3.number(0), variable) : variable;
    let [low, high] = [0n, this.valueOf(distance)];
    // The solver's own choice is often the smallest already, which one question shows.
    for (let guess = high - 1n; low < high; guess = (low + high) / 2n) {
      if (narrow(z3.apply('<=', distance, z3.number(guess)))) high = this.valueOf(distance);
      else low = guess + 1n;
    }
    const value = exactNumber(isNegative ? -high : high);
    narrow(z3.between(variable, value, value));
    return value;
  }
}
