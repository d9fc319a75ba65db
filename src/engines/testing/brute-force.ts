import { idsWhere, idsWithRole } from '../../model/queries.ts';
import { everyValuation, Reference } from '../../model/reference.ts';

export const groupBy = (items, keyOf) => {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
};

/** A small model written out state by state, on the reference evaluator alone. */
export class Explicit {
  constructor(model) {
    this.model = model;
    this.reference = new Reference(model);
    this.states = [...everyValuation(model.variables)].filter((state) => this.reference.isState(state));
    this.initial = this.states.filter((state) => this.reference.isInitial(state));
    this.calls = model.actions.flatMap(({ parameters }, action) =>
      [...everyValuation(parameters)].map((args) => ({ action, args })),
    );
    const keyOf = (ids) => (state) => ids.map((id) => state[id]).join();
    this.storedKey = keyOf(idsWhere(model, ({ stored }) => stored));
    this.environmentKey = keyOf(idsWithRole(model, 'uncontrolled'));
    this.inputKey = keyOf(idsWithRole(model, 'input'));
    this.outputKey = keyOf(idsWithRole(model, 'output'));
    this.byStored = groupBy(this.states, this.storedKey);
    this.known = new Map();
  }

  /** Undefined where the call is not permitted. */
  successors(state, call) {
    const key = `${state} ${call.action} ${call.args}`;
    if (!this.known.has(key)) {
      const follows = ([after]) => this.reference.rulesTaken(state, call, after);
      this.known.set(
        key,
        this.reference.isPermitted(state, call) ? this.byStored.filter(follows).flat() : undefined,
      );
    }
    return this.known.get(key);
  }

  reachable() {
    const reached = new Set(this.initial);
    for (const state of reached) {
      for (const call of this.calls) this.successors(state, call)?.forEach((after) => reached.add(after));
    }
    return [...reached];
  }

  /** Whether some enabled rule has no outcome in a reachable state. It is exact for models with one machine. */
  hasFlaw() {
    const isStuck = (state, call) =>
      this.reference
        .enabledRules(state, call)
        .flat()
        .some((rule) => {
          const alone = new Reference({
            ...this.model,
            rules: this.model.rules.filter((other) => other === rule || other.action !== call.action),
          });
          return !this.byStored.some(([after]) => alone.rulesTaken(state, call, after));
        });
    return this.reachable().some((state) => this.calls.some((call) => isStuck(state, call)));
  }

  /** The fewest calls of each kind of test, or undefined where there is none. A point is a state and the via points passed. */
  solve(goal) {
    const holds = (state, clauses) => this.reference.satisfies(state, clauses);
    const pointOf = (state, passed) => ({
      state,
      passed: passed < goal.via.length && holds(state, [goal.via[passed]]) ? passed + 1 : passed,
    });
    const isGoal = ({ state, passed }) => passed === goal.via.length && holds(state, goal.target);
    const keyOf = (belief) =>
      [...new Set(belief.map(({ state, passed }) => `${state}/${passed}`))]
        .sort((a: string, b: string) => (a < b ? -1 : 1))
        .join(' ');
    const distinct = (points) => groupBy(points, (point) => keyOf([point])).map(([point]) => point);

    /** The environment keeps to the assumption wherever it can. */
    const offered = (states) =>
      groupBy(states, this.storedKey).flatMap((alike) => {
        const picks = groupBy(alike, this.environmentKey);
        const respectful = picks.filter((pick) => pick.some((state) => holds(state, goal.assuming)));
        return respectful.length > 0 ? respectful : picks;
      });

    /** All of: what the environment shows; one of: the inputs; all of: what the outputs show. */
    const arrive = (picks, reacts) =>
      groupBy(picks, ([{ state }]) => reacts && this.environmentKey(state)).map((seen) =>
        groupBy(seen.flat(), ({ state }) => this.inputKey(state))
          .filter((set) => seen.every((pick) => pick.some((point) => set.includes(point))))
          .filter((set) => set.every(({ state }) => holds(state, goal.assuming)))
          .map((set) => groupBy(distinct(set), ({ state }) => reacts && this.outputKey(state))),
      );

    const forcing = (reacts) => {
      const opening = arrive(
        offered(this.initial).map((pick) => pick.map((state) => pointOf(state, 0))),
        reacts,
      );
      const nodes = new Map();
      const register = (arrival) =>
        arrival.map((choices) =>
          choices.map((beliefs) =>
            beliefs.map((belief) => {
              if (!nodes.has(keyOf(belief))) {
                nodes.set(keyOf(belief), { belief, cost: belief.every(isGoal) ? 0 : Infinity });
              }
              return nodes.get(keyOf(belief));
            }),
          ),
        );
      const root = register(opening);
      for (const node of nodes.values()) {
        const calls =
          node.cost === 0
            ? []
            : this.calls.filter((call) => node.belief.every(({ state }) => this.successors(state, call)));
        node.arrivals = calls.map((call) => {
          const picks = node.belief.flatMap(({ state, passed }) =>
            offered(this.successors(state, call)).map((pick) => pick.map((after) => pointOf(after, passed))),
          );
          return register(arrive(picks, reacts));
        });
      }
      const costOf = (arrival) =>
        Math.max(
          ...arrival.map((choices) =>
            Math.min(...choices.map((beliefs) => Math.max(...beliefs.map(({ cost }) => cost)))),
          ),
        );
      for (let isChanging = true; isChanging;) {
        isChanging = false;
        for (const node of nodes.values()) {
          const cost = Math.min(node.cost, ...node.arrivals.map((arrival) => 1 + costOf(arrival)));
          isChanging ||= cost < node.cost;
          node.cost = cost;
        }
      }
      return Number.isFinite(costOf(root)) ? costOf(root) : undefined;
    };

    const obliging = () => {
      const seen = new Set();
      let layer = this.initial.map((state) => pointOf(state, 0));
      for (let calls = 0; layer.length > 0; calls++) {
        layer = distinct(layer).filter(
          (point) => holds(point.state, goal.assuming) && !seen.has(keyOf([point])),
        );
        if (layer.some(isGoal)) return calls;
        layer.forEach((point) => seen.add(keyOf([point])));
        layer = layer.flatMap(({ state, passed }) =>
          this.calls.flatMap((call) =>
            (this.successors(state, call) ?? []).map((after) => pointOf(after, passed)),
          ),
        );
      }
      return undefined;
    };

    const possible = obliging();
    if (possible === undefined) return undefined;
    const certain = forcing(false);
    if (certain !== undefined) return { certainty: 'certain', calls: certain };
    const adaptive = forcing(true);
    return adaptive === undefined
      ? { certainty: 'possible', calls: possible }
      : { certainty: 'adaptive', calls: adaptive };
  }
}
