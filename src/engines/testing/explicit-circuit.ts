import { evaluate } from '../../model/evaluate.ts';
import { asAssignment } from '../../model/expr.ts';
import { faultyModel } from '../../model/faults.ts';
import { idsWithRole } from '../../model/queries.ts';
import { everyValuation, Reference } from '../../model/reference.ts';

const TICK = { action: 0, args: [] };

/** A circuit whose stored variables start at 0, perhaps with a fault. The reference evaluator vouches for every step. */
export class ExplicitCircuit {
  model;
  reference;
  inputs;
  outputs;

  constructor(correct, fault?) {
    this.model = fault ? faultyModel(correct, fault) : correct;
    this.reference = new Reference(this.model);
    this.inputs = idsWithRole(correct, 'input');
    this.outputs = idsWithRole(correct, 'output');
  }

  /** Without `before`, the first state. */
  step(before, codes) {
    const state = before ? [...before] : this.model.variables.map(() => 0);
    this.inputs.forEach((id, i) => (state[id] = codes[i]));
    for (const { expr } of before ? this.model.rules.flatMap(({ effects }) => effects) : []) {
      const { place, value } = asAssignment(expr) ?? {};
      if (place?.kind === 'variable') state[place.id] = Number(evaluate(value, { state: before }));
    }
    // Each constraint is an equation for its left side, and there is no loop, so this comes to rest.
    while (!this.reference.isState(state)) {
      for (const { expr } of this.model.constraints) {
        if (expr.kind === 'compare') state[expr.left.id] = Number(evaluate(expr.right, { state }));
      }
    }
    const isStep = before ? this.reference.rulesTaken(before, TICK, state) : this.reference.isInitial(state);
    if (!isStep) throw new Error('This is no step of the model.');
    return state;
  }

  run(pattern) {
    let state;
    return pattern.map((codes) => (state = this.step(state, codes)));
  }

  shown(state) {
    return this.outputs.map((id) => state[id]).join('');
  }

  response(pattern) {
    return this.run(pattern)
      .map((state) => this.shown(state))
      .join();
  }

  /** The steps in a shortest pattern that tells it from the other, if there is one. */
  stepsToTell(other) {
    const vectors = [...everyValuation(this.inputs.map((id) => this.model.variables[id]))];
    const pairs = new Map([['', { own: undefined, theirs: undefined, steps: 0 }]]);
    for (const pair of pairs.values()) {
      for (const codes of vectors) {
        const [own, theirs] = [this.step(pair.own, codes), other.step(pair.theirs, codes)];
        if (this.shown(own) !== other.shown(theirs)) return pair.steps + 1;
        const key = `${this.storedAfter(own)} ${other.storedAfter(theirs)}`;
        if (!pairs.has(key)) pairs.set(key, { own, theirs, steps: pair.steps + 1 });
      }
    }
    return undefined;
  }

  storedAfter(state) {
    const codes = this.inputs.map(() => 0);
    return this.step(state, codes).filter((_, id) => this.model.variables[id].stored);
  }
}
