import { groupBy } from '../model/group-by.ts';
import type { Call, Clause } from '../model/model.ts';
import { type Logic, not, type Predicate, type Substitution, type Variables } from '../solvers/logic.ts';
import type { Encoding, VariableKind } from './encoding.ts';
import { type Field, inputsOf } from './field.ts';
import type { StateSets } from './state-sets.ts';

/** What a relation changes. Whatever else is stored keeps its value without being mentioned. */
interface Frame {
  forgotten: Variables;
  next: Variables;
  toCurrent: Substitution;
  toNext: Substitution;
}

export interface Relation {
  /** Over a state, any arguments, and the next values of what is written. */
  pairs: Predicate;
  frame: Frame;
}

export interface CallRelation extends Relation {
  action: number;
  parameters: Field[];
  args: Variables;
  /** Over the state and the arguments: permitted, and with an outcome whichever rules are taken. */
  sure: Predicate;
  /** Over the state, the arguments and the selectors: permitted, but these rules have no outcome. */
  stuck: Predicate;
}

/** The states and steps of a finite model as BDDs. */
export class StateSpace {
  readonly sets: StateSets;
  readonly logic: Logic;
  readonly encoding: Encoding;
  states: Predicate;
  initial: Predicate;
  readonly calls: CallRelation[];
  /** The calls without their arguments, joined where they write the same variables. */
  protected merged: Relation[];
  private readonly frames = new Map<string, Frame>();
  private readonly variableSets = new Map<string, Variables>();

  constructor(sets: StateSets) {
    const { logic, encoding } = sets;
    this.sets = sets;
    this.logic = logic;
    this.encoding = encoding;
    this.states = sets.of(encoding.isState());
    this.initial = logic.keep(logic.and(this.where(encoding.model.initial), this.states));
    const settleable = logic.keep(
      logic.exists(this.states, this.variables('uncontrolled', 'input', 'derived')),
    );
    const selectors = sets.variablesOf(encoding.layout.selectors);
    this.calls = encoding.model.actions.map((_, action) => this.relate(action, settleable, selectors));
    this.merged = this.merge(this.calls);
  }

  protected merge(calls: readonly CallRelation[]): Relation[] {
    const { logic, sets } = this;
    return groupBy(calls, ({ frame }) => frame).map((alike) => ({
      frame: alike[0].frame,
      pairs: logic.keep(sets.union(alike.map((call) => logic.exists(call.pairs, call.args)))),
    }));
  }

  /** Kept for good. This has safe points. */
  where(clauses: readonly Clause[], action: number | null = null): Predicate {
    return this.sets.of(this.encoding.allHold(clauses, action));
  }

  variables(...kinds: VariableKind[]): Variables {
    const key = kinds.join();
    if (!this.variableSets.has(key)) {
      this.variableSets.set(key, this.sets.variablesOf(this.encoding.fieldsOf(...kinds)));
    }
    return this.variableSets.get(key)!;
  }

  /** The calls that a tester can choose to make. */
  get moves(): CallRelation[] {
    return this.calls;
  }

  get everyVariable(): Variables {
    return this.variables('stored', 'uncontrolled', 'input', 'derived');
  }

  /** The stored values that the relation leads to, beside the arguments that lead there. */
  after({ pairs, frame }: Relation, states: Predicate): Predicate {
    return this.logic.rename(this.logic.andExists(states, pairs, frame.forgotten), frame.toCurrent);
  }

  /** The states and arguments from which the relation may lead to these stored values. */
  before({ pairs, frame }: Relation, stored: Predicate): Predicate {
    return this.logic.andExists(pairs, this.logic.rename(stored, frame.toNext), frame.next);
  }

  storedPart(states: Predicate): Predicate {
    return this.logic.exists(states, this.variables('uncontrolled', 'input', 'derived'));
  }

  successors(states: Predicate): Predicate {
    return this.logic.and(this.sets.union(this.merged.map((each) => this.after(each, states))), this.states);
  }

  /** Those of the candidates that have a successor among the states. */
  predecessors(states: Predicate, candidates: Predicate): Predicate {
    const stored = this.storedPart(states);
    return this.sets.union(this.merged.map((each) => this.logic.and(this.before(each, stored), candidates)));
  }

  /** The relation of one call with its arguments filled in. */
  fixed({ action, args }: Call): Relation & { sure: Predicate } {
    const { pairs, sure, frame, parameters } = this.calls[action];
    if (args.length === 0) return { pairs, sure, frame };
    const cube = this.sets.having(parameters, args);
    return { pairs: this.logic.cofactor(pairs, cube), sure: this.logic.cofactor(sure, cube), frame };
  }

  private relate(action: number, settleable: Predicate, selectors: Variables): CallRelation {
    const { logic, sets, encoding } = this;
    const { permitted, chosen, effect, written } = encoding.call(action);
    const parameters = encoding.layout.parameters[action];
    const frame = this.frameOf(written);
    const isPermitted = sets.of(permitted);
    const isTaken = sets.of(encoding.circuit.and(permitted, chosen));
    const outcomes = sets.of(encoding.circuit.all([permitted, chosen, effect]));

    const hasOutcome = this.before({ pairs: outcomes, frame }, settleable);
    const stuck = logic.keep(logic.and(sets.minus(isTaken, hasOutcome), this.states));
    const sure = logic.keep(logic.and(isPermitted, not(logic.exists(stuck, selectors))));
    const pairs = logic.keep(logic.exists(outcomes, selectors));
    for (const temporary of [isPermitted, isTaken, outcomes]) logic.release(temporary);
    return { action, parameters, args: sets.variablesOf(parameters), pairs, frame, sure, stuck };
  }

  private frameOf(written: readonly number[]): Frame {
    const { logic, encoding } = this;
    const key = written.toSorted((a, b) => a - b).join();
    if (!this.frames.has(key)) {
      const current = inputsOf(written.map((id) => encoding.layout.current[id]));
      const next = inputsOf(written.map((id) => encoding.layout.next[id]));
      this.frames.set(key, {
        forgotten: logic.variableSet([
          ...current,
          ...inputsOf(encoding.fieldsOf('uncontrolled', 'input', 'derived')),
        ]),
        next: logic.variableSet(next),
        toCurrent: logic.renaming(next.map((input, i) => [input, current[i]])),
        toNext: logic.renaming(current.map((input, i) => [input, next[i]])),
      });
    }
    return this.frames.get(key)!;
  }
}
