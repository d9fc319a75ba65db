import { Explicit, groupBy } from './brute-force.ts';

/** A rival written out. A call that it does not enable changes nothing. */
export class ExplicitRival extends Explicit {
  successors(state, call) {
    return (
      super.successors(state, call) ??
      this.states.filter((each) => this.storedKey(each) === this.storedKey(state))
    );
  }
}

/** The definitions of the four kinds of answer, on sets of states. A belief is `{ own, theirs }`. */
export class ExplicitTelling {
  constructor(own, theirs) {
    this.own = own;
    this.theirs = theirs;
    this.inputs = [...new Set(own.states.map(own.inputKey))];
    this.start = { own: own.initial, theirs: theirs.initial };
  }

  /** Whether either rules out some inputs, or the rival some outcomes. The definitions here leave that aside. */
  hasSilence() {
    const { own, theirs } = this;
    const outside = (states) =>
      new Set(states.map((state) => `${own.environmentKey(state)} ${own.inputKey(state)}`)).size;
    const all = this.inputs.length * new Set(own.states.map(own.environmentKey)).size;
    return [own, theirs].some(
      (side) =>
        side.hasFlaw() ||
        side.initial.length === 0 ||
        [...side.byStored, ...groupBy(side.initial, side.storedKey)].some((states) => outside(states) < all),
    );
  }

  /** Undefined unless the model permits it in every state. */
  after({ own, theirs }, call) {
    if (!own.every((state) => this.own.successors(state, call))) return undefined;
    const step = (side, states) => [...new Set(states.flatMap((state) => side.successors(state, call)))];
    return { own: step(this.own, own), theirs: step(this.theirs, theirs) };
  }

  split({ own, theirs }, keyOf) {
    const having = (states, key) => states.filter((state) => keyOf(state) === key);
    return [...new Set([...own, ...theirs].map(keyOf))].map((key) => ({
      own: having(own, key),
      theirs: having(theirs, key),
    }));
  }

  /** One belief for each thing that can be read. */
  seen({ own, theirs }, inputs) {
    const set = (states) => states.filter((state) => this.own.inputKey(state) === inputs);
    return this.split(
      { own: set(own), theirs: set(theirs) },
      (state) => `${this.own.environmentKey(state)} ${this.own.outputKey(state)}`,
    );
  }

  /** The beliefs after each fixed sequence of so many calls. One whose call is not permitted becomes undefined. */
  *courses(calls, beliefs = [this.start]) {
    for (const inputs of this.inputs) {
      const seen = beliefs.flatMap((belief) => (belief ? this.seen(belief, inputs) : [belief]));
      if (calls === 0) yield seen;
      for (const call of calls === 0 ? [] : this.own.calls) {
        yield* this.courses(
          calls - 1,
          seen.map((belief) => belief && this.after(belief, call)),
        );
      }
    }
  }

  isDefinite(calls) {
    return [...this.courses(calls)].some((beliefs) => beliefs.every((belief) => belief && isTelling(belief)));
  }

  hasStrategy(calls, belief = this.start) {
    const wins = (seen) =>
      isTelling(seen) ||
      (calls > 0 &&
        this.own.calls.some(
          (call) => this.after(seen, call) && this.hasStrategy(calls - 1, this.after(seen, call)),
        ));
    return this.split(belief, this.own.environmentKey).every((given) =>
      this.inputs.some((inputs) => this.seen(given, inputs).every(wins)),
    );
  }

  bestShare(calls) {
    const shares = [...this.courses(calls)].map(
      (beliefs) => beliefs.filter((belief) => belief && isTelling(belief)).length / beliefs.length,
    );
    return Math.max(...shares);
  }

  /** The fewest calls after which something can be read that only one allows. */
  fewestCalls() {
    const known = new Set();
    for (let calls = 0, layer = [this.start]; layer.length > 0; calls++) {
      const seen = layer.flatMap((belief) => this.inputs.flatMap((inputs) => this.seen(belief, inputs)));
      if (seen.some(isTelling)) return calls;
      const fresh = seen.filter(
        (belief) =>
          known.size <
          known.add(JSON.stringify([belief.own, belief.theirs].map((states) => states.map(String).sort())))
            .size,
      );
      layer = fresh.flatMap((belief) => this.own.calls.flatMap((call) => this.after(belief, call) ?? []));
    }
    return undefined;
  }
}

function isTelling({ own, theirs }) {
  return own.length === 0 || theirs.length === 0;
}
