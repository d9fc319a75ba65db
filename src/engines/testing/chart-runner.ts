import { combinations } from '../../model/reference.ts';
import { CONDITIONS, VALUES } from './random-chart.ts';

// The meaning of a statechart, worked out directly: one millisecond at a time, with a stopwatch for each state and condition.

export const SETTINGS = [
  ...combinations([
    [false, true],
    [false, true],
  ]),
].map(([a, b]) => ({ a, b }));

const lineOf = (state) => (state ? [...lineOf(state.parent), state] : []);
const keyOf = (state) => JSON.stringify(state);
const distinct = (states) => [...new Map(states.map((state) => [keyOf(state), state])).values()];

export class EndlessChain extends Error {}

export class ChartRunner {
  constructor(chart) {
    this.chart = chart;
    this.byName = new Map(chart.machines.flatMap(({ states }) => states.map((state) => [state.name, state])));
  }

  outputs(state) {
    const seen = this.chart.watched.every((watched, i) => this.active(state, i).includes(watched));
    return { x: state.x, seen };
  }

  isGoal(state) {
    return this.outputs(state).seen && state.x === this.chart.wanted;
  }

  start(inputs) {
    const parts = this.chart.machines.map(({ top, states, transitions }) => ({
      leaf: this.landing(top[0], {}).name,
      memory: Object.fromEntries(states.filter(({ history }) => history).map(({ name }) => [name, null])),
      ages: [0, 0, 0],
      held: transitions.map(() => 0),
    }));
    return this.settle({ ...inputs, x: 0, parts });
  }

  /** Undefined where the event is not permitted. Without durations, `tick` takes the transitions that have no event. */
  call(state, name, inputs = {}) {
    const outcomes =
      this.take(state, name === 'tick' ? undefined : name) ?? (name === 'tick' ? [state] : undefined);
    return outcomes && distinct(outcomes.flatMap((each) => this.settle({ ...each, ...inputs })));
  }

  set(state, inputs) {
    return this.settle({ ...state, ...inputs });
  }

  /** As an exported test does it. */
  setInTurn(state, { a, b }) {
    return this.set(state, { a }).flatMap((each) => this.set(each, { b }));
  }

  pass(state) {
    const parts = state.parts.map((part, i) => ({
      ...part,
      ages: part.ages.map((age, depth) =>
        depth < this.active(state, i).length ? Math.min(age + 1, this.chart.longest) : 0,
      ),
      held: part.held.map((time, k) =>
        this.isHolding(state, i, k) ? Math.min(time + 1, this.chart.longest) : 0,
      ),
    }));
    return this.settle({ ...state, parts });
  }

  /** Every single thing that a tester can do, as a function from a state to its outcomes. */
  moves() {
    const { isTimed } = this.chart;
    const calls = isTimed
      ? ['E', 'F'].map((name) => (state) => this.call(state, name))
      : ['E', 'F', 'tick'].flatMap((name) =>
          SETTINGS.map((inputs) => (state) => this.call(state, name, inputs)),
        );
    const others = [
      (state) => this.pass(state),
      ...SETTINGS.map((inputs) => (state) => this.set(state, inputs)),
    ];
    return isTimed ? [...calls, ...others] : calls;
  }

  reachable() {
    const found = new Map(
      SETTINGS.flatMap((inputs) => this.start(inputs)).map((state) => [keyOf(state), state]),
    );
    const moves = this.moves();
    for (const state of found.values()) {
      for (const next of moves.flatMap((move) => move(state) ?? [])) found.set(keyOf(next), next);
    }
    return [...found.values()];
  }

  /** The states in which the system can be after a step of a suite. A call that is not permitted changes nothing. */
  play(states, { call, set }, before) {
    if (!before) return this.start(set);
    let now = states;
    for (let left = Math.round(1000 * (before.seconds ?? 0)); left > 0; left--) {
      now = distinct(now.flatMap((state) => this.pass(state)));
    }
    const act = (state) =>
      (call && this.call(state, call.name, this.chart.isTimed ? {} : set)) ?? this.setInTurn(state, set);
    return distinct(now.flatMap(act));
  }

  active(state, machine) {
    return lineOf(this.byName.get(state.parts[machine].leaf));
  }

  isHolding(state, machine, index) {
    const { source, guard, held } = this.chart.machines[machine].transitions[index];
    return held !== undefined && this.active(state, machine).includes(source) && CONDITIONS[guard](state);
  }

  settle(first, path = []) {
    const parts = first.parts.map((part, i) => ({
      ...part,
      held: part.held.map((time, k) => (this.isHolding(first, i, k) ? time : 0)),
    }));
    const state = { ...first, parts };
    const outcomes = this.chart.isTimed && this.take(state, undefined);
    if (!outcomes) return [state];
    if (path.includes(keyOf(state))) throw new EndlessChain();
    return distinct(outcomes.flatMap((each) => this.settle(each, [...path, keyOf(state)])));
  }

  take(state, event) {
    const options = this.chart.machines.map((_, i) => this.enabled(state, i, event));
    if (options.every((each) => each.length === 0)) return undefined;
    const choices = options.map((each, i) =>
      each.length > 0 ? each : [{ part: state.parts[i], x: state.x }],
    );
    return [...combinations(choices)].map((taken) => ({
      ...state,
      x: taken[0].x,
      parts: taken.map(({ part }) => part),
    }));
  }

  enabled(state, machine, event) {
    const { transitions, isOrdered } = this.chart.machines[machine];
    const { ages, held, leaf } = state.parts[machine];
    const active = this.active(state, machine);
    const possible = transitions.flatMap((transition, k) => {
      const depth = active.indexOf(transition.source);
      const isDue = ages[depth] >= (transition.after ?? 0) && held[k] >= (transition.held ?? 0);
      if (
        transition.event !== event ||
        !isDue ||
        (transition.guard && !CONDITIONS[transition.guard](state))
      ) {
        return [];
      }
      const outcome = this.outcome(state, machine, transition);
      const isIdle =
        outcome.part.leaf === leaf && outcome.x === state.x && !transition.after && !transition.held;
      return this.chart.isTimed && !event && isIdle ? [] : { ...outcome, depth };
    });
    const innermost = possible.filter(({ depth }) => possible.every((other) => other.depth <= depth));
    return isOrdered ? innermost.slice(0, 1) : innermost;
  }

  outcome(state, machine, { source, target, value }) {
    const part = state.parts[machine];
    const around = lineOf(source.parent).filter((each) => lineOf(target.parent).includes(each));
    const left = this.active(state, machine).slice(around.length).reverse();
    const memory = { ...part.memory };
    for (const each of left) if (each.history) memory[each.name] = part.leaf;
    const landing = this.landing(target, memory);
    const entered = lineOf(landing).slice(around.length);
    const last = [...left.map(({ exit }) => exit), value, ...entered.map(({ entry }) => entry)].findLast(
      Boolean,
    );
    const { transitions } = this.chart.machines[machine];
    return {
      x: last ? VALUES[last](state) : state.x,
      part: {
        leaf: landing.name,
        memory,
        ages: part.ages.map((age, depth) => (depth < around.length ? age : 0)),
        held: part.held.map((time, k) => (left.includes(transitions[k].source) ? 0 : time)),
      },
    };
  }

  landing(state, memory) {
    if (memory[state.name]) return this.byName.get(memory[state.name]);
    return state.children.length > 0 ? this.landing(state.children[0], memory) : state;
  }
}

/** Whether any moves, made on both, can end in different outputs. The first decides which calls are permitted. */
export function mayDiffer(correct, faulty) {
  const pairs = new Map();
  const add = (own, theirs) => own.forEach((a) => theirs.forEach((b) => pairs.set(keyOf([a, b]), [a, b])));
  for (const inputs of SETTINGS) add(correct.start(inputs), faulty.start(inputs));
  const [ownMoves, theirMoves] = [correct.moves(), faulty.moves()];
  for (const [own, theirs] of pairs.values()) {
    if (keyOf(correct.outputs(own)) !== keyOf(faulty.outputs(theirs))) return true;
    ownMoves.forEach((move, i) => {
      const outcomes = move(own) ?? [];
      const idle = outcomes.slice(0, 1).map(({ a, b }) => ({ ...theirs, a, b }));
      add(outcomes, theirMoves[i](theirs) ?? idle);
    });
  }
  return false;
}
