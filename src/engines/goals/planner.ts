import type { Field } from '../../encoding/field.ts';
import type { VariableKind } from '../../encoding/encoding.ts';
import type { StateSpace } from '../../encoding/state-space.ts';
import { favouriteInputs } from '../../model/queries.ts';
import { type Predicate, not, TRUE, type Variables } from '../../solvers/logic.ts';
import type { Arrival } from './arena.ts';
import { argumentChooser, type Choice, type Chooser, inputChooser } from './choices.ts';
import type { Game } from './game.ts';
import { widenObservation } from './observation.ts';

/** A strategy that takes turns at setting inputs and making a call. Without a choice, the goal is reached. */
export interface Plan {
  choice?: Choice;
  branches: Branch[];
  /** Everywhere that it works, which is often far more than what it was found for. */
  domain: Predicate;
}

export interface Branch {
  seen: Predicate;
  plan: Plan;
}

export interface Problem {
  space: StateSpace;
  first: Arrival;
  later: Arrival;
  assumed: Predicate;
  /** States in which the target and the assumption hold. */
  goal: Predicate;
  game: Game;
}

const TURNS = ['start', 'inputs', 'call'] as const;

type Turn = (typeof TURNS)[number];

/** The states that the tester cannot tell apart when it is their turn. */
interface Belief {
  turn: Turn;
  set: Predicate;
  /** No plan has fewer calls. With a plan, this is its number of calls. */
  bound: number;
  plan?: Plan;
  choosers?: Chooser[];
  options: Option[];
  /** Every choice that could ever help is among the options. */
  isExplored: boolean;
  lastInputs?: number[];
}

interface Option {
  choice: Choice;
  /** Those that have been met so far. */
  successors: Belief[];
}

/** It yields a belief with a number of calls, and is given a plan for it. A real call stack would overflow. */
type Search<T> = Generator<[Belief, number], T | undefined, Plan | undefined>;

const EFFORT_PER_VISIT = 3;
const EFFORT_PER_CHOICE = 60;

/**
 * Finds the plan with the fewest calls that reaches the goal whatever the system chooses, by iterative
 * deepening over beliefs. A tester who does not react gives a certain test. It has no safe points.
 */
export class Planner {
  private readonly problem: Problem;
  private readonly sights: Record<Turn, { fields: Field[]; unseen: Variables }>;
  private readonly beliefs = new Map<number, Belief>();

  constructor(problem: Problem, reacts: boolean) {
    const { encoding, sets } = problem.space;
    const sight = (kind: VariableKind): { fields: Field[]; unseen: Variables } => {
      const fields = reacts ? encoding.fieldsOf(kind) : [];
      return {
        fields,
        unseen: sets.variablesOf(encoding.layout.current.filter((field) => !fields.includes(field))),
      };
    };
    this.problem = problem;
    this.sights = { start: sight('uncontrolled'), inputs: sight('uncontrolled'), call: sight('output') };
  }

  /** What to do for each first sight of the uncontrolled variables; undefined if it is proved that nothing works. */
  search(): Branch[] | undefined {
    const choice = { codes: [], outcomes: this.problem.first.offers, domain: () => TRUE };
    const opening: Option = { choice, successors: [] };
    for (let calls = 0; ; calls++) {
      const known = this.beliefs.size;
      const branches = this.drive(this.cover(opening, 'start', calls));
      if (branches) return branches;
      if (this.beliefs.size === known && this.isHopeless(opening)) return undefined;
    }
  }

  private drive<T>(outermost: Search<T>): T | undefined {
    const stack: Search<Plan>[] = [];
    let plan: Plan | undefined;
    for (;;) {
      this.problem.space.sets.spend(EFFORT_PER_VISIT);
      const { done, value } = (stack.at(-1) ?? outermost).next(plan);
      plan = undefined;
      if (!done) stack.push(this.solve(...value));
      else if (stack.pop()) plan = value as Plan | undefined;
      else return value as T | undefined;
    }
  }

  private *solve(belief: Belief, most: number): Search<Plan> {
    while (!belief.plan && belief.bound <= most) {
      belief.plan = yield* this.attempt(belief);
      if (!belief.plan) belief.bound += 1;
    }
    return belief.bound <= most ? belief.plan : undefined;
  }

  private *attempt(belief: Belief): Search<Plan> {
    const { space, game, goal, assumed } = this.problem;
    const isCall = belief.turn === 'call';
    if (isCall && belief.bound === 0) return { branches: [], domain: goal };
    const left = isCall ? belief.bound - 1 : belief.bound;
    for (const option of this.optionsOf(belief, left)) {
      space.sets.spend(1);
      if (option.successors.some((successor) => successor.bound > left)) continue;
      const lastInputs = isCall ? belief.lastInputs : option.choice.codes;
      const branches = yield* this.cover(option, isCall ? 'inputs' : 'call', left, lastInputs);
      if (!branches) continue;
      const domain = option.choice.domain(this.coveredBy(branches));
      return { choice: option.choice, branches, domain: isCall ? space.logic.and(domain, assumed) : domain };
    }
    belief.isExplored = game.isFinal(left) || belief.choosers!.every((chooser) => chooser.isEmpty());
    return undefined;
  }

  private *optionsOf(belief: Belief, calls: number): Generator<Option> {
    yield* belief.options;
    if (belief.isExplored) return;
    const level = this.problem.game.within(calls);
    for (const chooser of (belief.choosers ??= this.choosersFor(belief))) {
      for (let choice = chooser.next(level); choice; choice = chooser.next(level)) {
        this.problem.space.sets.spend(EFFORT_PER_CHOICE);
        belief.options.push({ choice, successors: [] });
        yield belief.options.at(-1)!;
      }
    }
  }

  private choosersFor({ turn, set, lastInputs }: Belief): Chooser[] {
    const { space, first, later, goal, assumed } = this.problem;
    if (turn === 'call') return space.moves.map((call) => argumentChooser(space, call, set, later.offers));
    const favourites = favouriteInputs(space.encoding.model, lastInputs);
    return [inputChooser(space, turn === 'start' ? first : later, set, [goal, assumed], favourites)];
  }

  /** Plans for all that may be seen after an option. Each serves as many observations as it can. */
  private *cover(option: Option, turn: Turn, most: number, lastInputs?: number[]): Search<Branch[]> {
    const { logic, sets } = this.problem.space;
    const { fields, unseen } = this.sights[turn];
    const { outcomes } = option.choice;
    const branches: Branch[] = [];
    for (let rest = outcomes; !logic.isEmpty(rest); rest = sets.minus(rest, branches.at(-1)!.seen)) {
      const codes = sets.choose(rest, fields);
      const set = logic.compact(logic.and(rest, sets.having(fields, codes)));
      let plan = branches.find((branch) => logic.implies(set, branch.plan.domain))?.plan;
      if (!plan) {
        const belief = this.beliefIn(set, turn, most, lastInputs);
        if (!option.successors.includes(belief)) option.successors.push(belief);
        plan = yield [belief, most];
        if (!plan) return undefined;
      }
      if (logic.implies(outcomes, plan.domain)) return [{ seen: TRUE, plan }];
      sets.spend(EFFORT_PER_CHOICE);
      const forbidden = logic.andExists(outcomes, not(logic.and(rest, plan.domain)), unseen);
      branches.push({ seen: widenObservation(sets, fields, codes, forbidden).seen, plan });
    }
    return branches;
  }

  /** Where some branch applies, and every branch that applies works. */
  private coveredBy(branches: readonly Branch[]): Predicate {
    const { sets } = this.problem.space;
    const failing = sets.union(branches.map(({ seen, plan }) => sets.minus(seen, plan.domain)));
    return sets.minus(sets.union(branches.map(({ seen }) => seen)), failing);
  }

  private beliefIn(set: Predicate, turn: Turn, most: number, lastInputs?: number[]): Belief {
    const key = set * TURNS.length + TURNS.indexOf(turn);
    if (!this.beliefs.has(key)) {
      const bound =
        turn === 'start' ? 0 : this.problem.game.distance(set, turn === 'call' ? 'states' : 'arrivals', most);
      this.beliefs.set(key, { turn, set, bound, options: [], isExplored: false, lastInputs });
    }
    return this.beliefs.get(key)!;
  }

  /** Whether the system can keep the tester among fully explored beliefs that have no plan. */
  private isHopeless(opening: Option): boolean {
    const trap = new Set(
      [...this.beliefs.values()].filter((belief) => belief.isExplored && !belief.plan).reverse(),
    );
    const isTrapped = ({ successors }: Option): boolean => successors.some((belief) => trap.has(belief));
    for (let size = Infinity; trap.size < size && isTrapped(opening);) {
      size = trap.size;
      this.problem.space.sets.spend(size * EFFORT_PER_VISIT);
      for (const belief of trap) if (!belief.options.every(isTrapped)) trap.delete(belief);
    }
    return isTrapped(opening);
  }
}
