import type { CallRelation, Relation } from '../../encoding/state-space.ts';
import type { Call, State, Step } from '../../model/model.ts';
import { type Predicate, FALSE, TRUE } from '../../solvers/logic.ts';
import { EFFORT_PER_ROUND } from '../goals/layers.ts';
import type { Dynamics } from './dynamics.ts';

/** One step of a path: the states that it may end in, and how it gets there. */
export interface Link {
  /** Only a tester's call has its arguments. */
  call?: { action: number; args?: number[] };
  states: Predicate;
}

/** What a search may use with some number of jumps left. */
export interface Ground {
  states: (jumps: number) => Predicate;
  /** Over states and arguments. */
  allows: (jump: CallRelation, jumps: number) => Predicate;
}

/** Puts the ways to go on in the order in which they are tried. */
export type Order = <T>(options: Iterable<T>) => Iterable<T>;

/** The paths to a goal, which end where they first meet it. It has no safe points. */
export class Paths {
  private readonly dynamics: Dynamics;
  private readonly goal: Predicate;
  private readonly ground: Ground;
  private readonly tables = new Map<string, Predicate>();

  constructor(dynamics: Dynamics, goal: Predicate, ground: Ground) {
    this.dynamics = dynamics;
    this.goal = goal;
    this.ground = ground;
  }

  /** The states with a path of exactly so many steps and at most so many jumps. */
  from(jumps: number, steps: number): Predicate {
    if (steps === 0) return this.goal;
    const key = `${jumps} ${steps}`;
    if (!this.tables.has(key)) {
      const { dynamics, ground } = this;
      const { logic, sets } = dynamics.space;
      sets.spend(EFFORT_PER_ROUND);
      const byJump = (jumps > 0 ? dynamics.jumps : []).map((jump) =>
        logic.andExists(
          dynamics.before(this.from(jumps - 1, steps - 1), [jump]),
          ground.allows(jump, jumps),
          jump.args,
        ),
      );
      const origins = sets.union([dynamics.before(this.from(jumps, steps - 1)), ...byJump]);
      this.tables.set(key, logic.and(origins, sets.minus(ground.states(jumps), this.goal)));
    }
    return this.tables.get(key)!;
  }

  /**
   * Every path of that length, as the sequence of qualitative states that tells it from the others.
   * A number that is passed to `next` skips the paths that share so many states with the last one.
   */
  *ofLength(
    start: Predicate,
    jumps: number,
    steps: number,
    order: Order = (options) => options,
  ): Generator<Link[], void, number | undefined> {
    const first = this.split(this.dynamics.space.logic.and(start, this.from(jumps, steps)), jumps);
    const path: Option[] = [];
    const pending = [order(first)[Symbol.iterator]()];
    while (pending.length > 0) {
      const { done, value } = pending.at(-1)!.next();
      if (done) pending.pop();
      else path.splice(pending.length - 1, Infinity, value);
      if (done) continue;
      if (path.length > steps) pending.splice((yield [...path]) ?? Infinity);
      else pending.push(order(this.continuations(value, steps - path.length))[Symbol.iterator]());
    }
  }

  private *continuations(from: Option, steps: number): Generator<Option> {
    const { dynamics, ground } = this;
    const { logic, sets } = dynamics.space;
    const { jumps, states } = from;
    for (const relation of dynamics.quiet) {
      const outcomes = logic.and(dynamics.after(states, [relation]), this.from(jumps, steps));
      for (const option of this.split(outcomes, jumps, from)) {
        yield { ...option, call: { action: relation.action } };
      }
    }
    for (const jump of jumps > 0 ? dynamics.jumps : []) {
      const outcomes = logic.and(
        dynamics.after(logic.and(states, ground.allows(jump, jumps)), [jump]),
        this.from(jumps - 1, steps),
      );
      for (const option of this.split(logic.exists(outcomes, jump.args), jumps - 1, from)) {
        const args = sets.choose(logic.and(outcomes, option.states), jump.parameters);
        yield {
          ...option,
          call: { action: jump.action, args },
          states: logic.and(option.states, logic.cofactor(outcomes, sets.having(jump.parameters, args))),
        };
      }
    }
  }

  /** Inputs at their defaults come first, and then whatever changes least. */
  private *split(states: Predicate, jumps: number, before?: Option): Generator<Option> {
    const { visible, inputs, space, timeline } = this.dynamics;
    const { logic, sets } = space;
    const fields = this.dynamics.fieldsOf(visible);
    const favourites = visible.map((id, i) =>
      [inputs.includes(id) ? timeline.source.variables[id]?.default : undefined, before?.codes[i]].filter(
        (code) => code !== undefined,
      ),
    );
    for (let rest = states; rest !== FALSE;) {
      sets.spend(EFFORT_PER_ROUND);
      const codes = sets.choose(rest, fields, favourites);
      const alike = sets.having(fields, codes);
      yield { states: logic.and(rest, alike), codes, jumps };
      rest = sets.minus(rest, alike);
    }
  }
}

interface Option extends Link {
  /** Of the visible variables. */
  codes: number[];
  jumps: number;
}

export function anywhereIn(playable: Predicate): Ground {
  return { states: () => playable, allows: () => TRUE };
}

/** One run along a path, chosen from its end backwards. */
export function runAlong(dynamics: Dynamics, path: readonly Link[]): Step[] {
  const { space } = dynamics;
  const { logic, sets, encoding } = space;
  const fields = encoding.layout.current;
  const steps: Step[] = [];
  let state: State = sets.choose(path.at(-1)!.states, fields);
  for (let i = path.length - 1; i > 0; i--) {
    const { action, args: given } = path[i].call!;
    const { parameters } = space.calls[action];
    const relation: Relation = given ? space.fixed({ action, args: given }) : space.calls[action];
    const origins = logic.and(path[i - 1].states, dynamics.before(sets.having(fields, state), [relation]));
    const codes = sets.choose(
      origins,
      [...fields, ...(given ? [] : parameters)],
      state.map((code) => [code]),
    );
    const call: Call = { action, args: given ?? codes.slice(fields.length) };
    steps.push({ call, state });
    state = codes.slice(0, fields.length);
  }
  return [{ state }, ...steps.reverse()];
}
