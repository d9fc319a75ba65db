import type { Wire } from '../../../solvers/circuit/circuit.ts';
import { UNRESTRICTED } from '../../../encoding/system/system.ts';
import { effortLimit, limitMetBy, type Poll } from '../../../solvers/limit.ts';
import { negate } from '../../../solvers/sat/index.ts';
import { type Engine, type Outcome, type Problem, type Question, rootsOf } from '../question.ts';
import { type Automaton, automatonOf } from './automaton.ts';
import { Ic3 } from './ic3.ts';
import { LassoSearch } from './lasso-search.ts';
import { Unroller } from './unroller.ts';

/** A search that can be stopped and resumed. */
interface Search {
  work: () => number;
  /** In the variables of a solver. */
  size: () => number;
  /** Its part of the effort. */
  share: number;
  /** `again` if it has more to try, and undefined if it has not. */
  advance: () => Outcome | 'again' | undefined;
}

/** A solver's work for about as much time as one unit of a BDD's. */
const TICKS_PER_EFFORT = 3;
const SHORTEST_TURN = 200_000;
/** What adding a variable with its clauses costs, as work. */
const WORK_PER_VARIABLE = 40;
/** For the bounded searches of all open questions together. */
const MOST_VARIABLES = 500_000;

/** Answers questions with clauses: bounded search finds shortest runs and lassos, and IC3 proves that there is no run. */
export class ClauseChecker implements Engine {
  private readonly problem: Problem;
  private readonly searches = new Map<number, Search[]>();
  private readonly poll: Poll;
  private isTurnOver = (): boolean => false;

  constructor(problem: Problem, poll: Poll) {
    this.problem = problem;
    this.poll = () => {
      poll();
      if (this.isTurnOver()) throw effortLimit();
    };
  }

  attempt(index: number, effort: number): Outcome | undefined {
    this.isTurnOver = () => false;
    const searches = this.searches.get(index) ?? this.searchesFor(this.problem.questions[index]);
    this.searches.set(index, searches);
    for (let left = effort * TICKS_PER_EFFORT; searches.length > 0;) {
      if (left <= 0) throw effortLimit();
      const [search] = searches.sort((a, b) => a.work() / a.share - b.work() / b.share);
      const start = search.work();
      // A turn that ends loses what it was in the middle of, so turns grow. The effort does not cut one short,
      // which makes the answer the same however the effort is dealt out.
      const turn = Math.max(SHORTEST_TURN, start / 4);
      this.isTurnOver = () => search.work() - start > turn;
      let outcome = 'again' as ReturnType<Search['advance']>;
      limitMetBy(() => {
        while (outcome === 'again' && !this.isTurnOver()) outcome = search.advance();
      });
      left -= Math.max(search.work() - start, 1000);
      if (outcome === undefined) searches.shift();
      else if (outcome !== 'again') {
        this.searches.delete(index);
        return outcome;
      }
    }
    return undefined;
  }

  /** When memory is short, the largest search gives up. */
  private mayGrow({ solver }: Unroller): boolean {
    const sizes = [...this.searches.values()].flat().map(({ size }) => size());
    const total = sizes.reduce((sum, size) => sum + size, 0);
    return total < MOST_VARIABLES || 2 * solver.variables < Math.max(...sizes);
  }

  private searchesFor(question: Question): Search[] {
    if (question.kind !== 'reach' && question.kind !== 'lasso') return [];
    const { system } = this.problem;
    const automaton = automatonOf(system, rootsOf(system, question), question.extra, this.poll);
    if (question.kind === 'lasso') return [this.lassoSearch(automaton, automaton.initial)];
    const target = automaton.slice.copy(question.target);
    return [this.runSearch(automaton, target, question), this.proofSearch(automaton, target, question)];
  }

  private lassoSearch(automaton: Automaton, start: readonly Wire[]): Search {
    const search = new LassoSearch(automaton, start, this.poll);
    const { unroller } = search;
    const advance = (): ReturnType<Search['advance']> => {
      const loop = search.advance();
      if (loop !== undefined) return { isFound: true, path: unroller.path(loop) };
      return this.mayGrow(unroller) ? 'again' : undefined;
    };
    return { ...costsOf(unroller), advance };
  }

  private runSearch(automaton: Automaton, target: Wire, question: Question & { kind: 'reach' }): Search {
    const unroller = new Unroller(automaton, automaton.initial, this.poll);
    const { solver } = unroller;
    return this.withFuture(automaton, question, costsOf(unroller), () => {
      const isThere = unroller.at(unroller.length, target);
      if (solver.solve([isThere]) === 'sat') return unroller;
      solver.addClause([negate(isThere)]);
      unroller.extend();
      return this.mayGrow(unroller) ? 'again' : undefined;
    });
  }

  private proofSearch(automaton: Automaton, target: Wire, question: Question & { kind: 'reach' }): Search {
    const ic3 = new Ic3(automaton, target, this.poll);
    return this.withFuture(automaton, question, { work: () => ic3.work, size: () => 0, share: 3 }, () => {
      const run = ic3.run();
      if (!run) return { isFound: false };
      const unroller = new Unroller(automaton, [...automaton.initial, ...run.start], () => {});
      run.choices.forEach(() => unroller.extend());
      const facts = run.choices.flatMap((wires, time) => wires.map((wire) => unroller.at(time, wire)));
      return unroller.solver.solve([...facts, unroller.at(unroller.length, target)]) === 'sat'
        ? unroller
        : undefined;
    });
  }

  /** Once a run is found, it looks for a fair path that goes on from its end, if the question needs one. */
  private withFuture(
    automaton: Automaton,
    { needsFuture }: Question & { kind: 'reach' },
    { work, size, share }: Omit<Search, 'advance'>,
    find: () => Unroller | ReturnType<Search['advance']>,
  ): Search {
    const { system } = this.problem;
    let found: { outcome: Outcome; future: Search } | undefined;
    const advance = (): ReturnType<Search['advance']> => {
      if (found) {
        const future = found.future.advance();
        return typeof future === 'object' ? found.outcome : future;
      }
      const result = find();
      if (!(result instanceof Unroller)) return result;
      const outcome = { isFound: true, path: result.path() };
      if (!needsFuture || system.steps.length + system.justice.length === 0) return outcome;
      const { steps, domains, justice } = automaton.slice.system;
      found = {
        outcome,
        future: this.lassoSearch(
          { ...automaton, ...UNRESTRICTED, steps: [...steps, ...domains], justice },
          result.lastState(),
        ),
      };
      return 'again';
    };
    return {
      work: () => work() + (found?.future.work() ?? 0),
      size: () => size() + (found?.future.size() ?? 0),
      share,
      advance,
    };
  }
}

function costsOf({ solver }: Unroller): Omit<Search, 'advance'> {
  return {
    work: () => solver.work + WORK_PER_VARIABLE * solver.variables,
    size: () => solver.variables,
    share: 1,
  };
}
