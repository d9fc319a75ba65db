import { equality, type Expr, primedIn, variable } from '../model/expr.ts';
import type { Clause, Model, Rule } from '../model/model.ts';
import { conjunction, idsWhere, idsWithRole, isDerived, ruleGroups, unboundedIn } from '../model/queries.ts';
import type { Poll } from '../solvers/limit.ts';
import { Circuit, HIGH, LOW, type Wire } from '../solvers/circuit/circuit.ts';
import { ExpressionEncoder } from './expressions.ts';
import type { Field } from './field.ts';
import { Integers } from './integers/integers.ts';
import type { Numbers } from './numbers.ts';
import { layOut, type Layout } from './order.ts';
import { Arithmetic } from './words.ts';

export type VariableKind = 'stored' | 'derived' | 'uncontrolled' | 'input' | 'output';

export interface EncodedCall {
  /** Over the state and the arguments. */
  permitted: Wire;
  /** The selectors pick an enabled rule in each machine that has one. */
  chosen: Wire;
  /** The chosen rules' effects hold, and the rest of `written` keeps its values. */
  effect: Wire;
  /** The stored variables that the call can change. */
  written: number[];
  taken: Map<Rule, Wire>;
}

/** A clocked model as one circuit, from which BDDs, clauses and Z3's formulas are all made. */
export class Encoding {
  readonly model: Model;
  readonly layout: Layout;
  readonly circuit: Circuit;
  /** For a model with unbounded integers. The inputs of its circuit are comparisons, and not bits. */
  readonly integers?: Integers;
  readonly groups: Rule[][][];
  /** The variables of each kind. Every variable is of exactly one, apart from `output`. */
  readonly ids: Record<VariableKind, number[]>;
  private readonly poll: Poll;
  private readonly words: Numbers<unknown>;
  private readonly encoders = new Map<number | null, ExpressionEncoder<unknown>>();
  private readonly calls: EncodedCall[] = [];
  private readonly enabledWires: Wire[] = [];

  /** With `spareInputs`, the layout is whole, and so many inputs of the circuit come after it. */
  constructor(model: Model, poll: Poll, spareInputs?: number) {
    this.model = model;
    this.poll = poll;
    this.integers = unboundedIn(model) && new Integers(model, poll);
    this.layout = this.integers?.layout ?? layOut(model, spareInputs !== undefined);
    const bits = this.layout.blocks.reduce((sum, size) => sum + size, spareInputs ?? 0);
    this.circuit = this.integers?.circuit ?? new Circuit(bits, poll);
    this.words = this.integers ?? new Arithmetic(this.circuit);
    this.groups = ruleGroups(model);
    this.ids = {
      stored: idsWhere(model, ({ stored }) => stored),
      derived: idsWhere(model, isDerived),
      uncontrolled: idsWithRole(model, 'uncontrolled'),
      input: idsWithRole(model, 'input'),
      output: idsWithRole(model, 'output'),
    };
  }

  fieldsOf(...kinds: VariableKind[]): Field[] {
    return kinds.flatMap((kind) => this.ids[kind].map((id) => this.layout.current[id]));
  }

  holds(expr: Expr, action: number | null = null): Wire {
    return this.encoderFor(action).holds(expr);
  }

  allHold(clauses: readonly Clause[], action: number | null = null): Wire {
    return this.circuit.all(clauses.map((clause) => this.holds(clause.expr, action)));
  }

  /** Bit patterns outside a field's bounds stand for nothing, and every use must rule them out. */
  withinBounds(fields: readonly Field[]): Wire {
    return this.circuit.all(fields.map((field) => this.words.fits(field)));
  }

  hasCode(field: Field, code: number): Wire {
    return this.words.equal(this.words.contentOf(field), this.words.constant(BigInt(code)));
  }

  isState(): Wire {
    return this.circuit.and(this.withinBounds(this.layout.current), this.allHold(this.model.constraints));
  }

  call(action: number): EncodedCall {
    return (this.calls[action] ??= this.encodeCall(action));
  }

  /** The call named by the `action` field is permitted and leads to the stored values in `next`. */
  anyStep(): Wire {
    const { circuit } = this;
    const { calls, frames } = this.stepParts();
    return circuit.all([
      circuit.any(calls.map(({ isCalled, holds }) => circuit.and(isCalled, holds))),
      ...frames,
    ]);
  }

  /** As `anyStep` where that action is called, without the gates of the others. */
  stepBy(action: number): Wire {
    const { permitted, chosen, effect, written } = this.call(action);
    const kept = this.ids.stored.filter((id) => !written.includes(id)).map((id) => this.keptUnless([], id));
    return this.circuit.all([permitted, chosen, effect, ...kept]);
  }

  /** A step is one of the calls, and all of the frames. */
  stepParts(): { calls: { isCalled: Wire; holds: Wire }[]; frames: Wire[] } {
    const { circuit, layout, model } = this;
    const writers = model.variables.map((): Wire[] => []);
    const calls = model.actions.map((_, action) => {
      const { permitted, chosen, effect, written } = this.call(action);
      const isCalled = this.hasCode(layout.action, action);
      for (const id of written) writers[id].push(isCalled);
      return { isCalled, holds: circuit.all([permitted, chosen, effect]) };
    });
    return { calls, frames: this.ids.stored.map((id) => this.keptUnless(writers[id], id)) };
  }

  private encoderFor(action: number | null): ExpressionEncoder<unknown> {
    const { current, next, parameters } = this.layout;
    const key = action !== null && parameters[action].length > 0 ? action : null;
    const encoder =
      this.encoders.get(key) ??
      new ExpressionEncoder(this.circuit, this.words, {
        variable: (id, isNext) => this.words.valueOf(isNext ? next[id] : current[id]),
        argument: (index) => this.words.valueOf(parameters[key!][index]),
        enabled: (asked) => this.isEnabled(asked),
      });
    this.encoders.set(key, encoder);
    return encoder;
  }

  private isEnabled(action: number): Wire {
    const args = this.layout.parameters[action];
    return (this.enabledWires[action] ??= this.words.forSome(args, this.isPermitted(action), this.poll));
  }

  private isPermitted(action: number): Wire {
    if (this.model.actions[action].kind === 'tick') return HIGH;
    const guards = this.groups[action].flat().map((rule) => this.allHold(rule.guards, action));
    return this.circuit.and(this.withinBounds(this.layout.parameters[action]), this.circuit.any(guards));
  }

  private encodeCall(action: number): EncodedCall {
    const { circuit, layout } = this;
    const taken = new Map<Rule, Wire>();
    const choices = this.groups[action].map((group) => {
      const enabled = group.map((rule) => this.allHold(rule.guards, action));
      const picked = group.map((rule, i) => {
        const isSelected =
          group.length === 1 ? HIGH : this.hasCode(layout.selectors[rule.transition!.machine], i);
        taken.set(rule, circuit.and(isSelected, enabled[i]));
        return taken.get(rule)!;
      });
      return circuit.implies(circuit.any(enabled), circuit.any(picked));
    });

    const effects: Wire[] = [];
    const writers = new Map<number, Wire[]>();
    const addWriter = (id: number, when: Wire): void => {
      if (!writers.has(id)) writers.set(id, []);
      writers.get(id)!.push(when);
    };
    for (const [rule, isTaken] of taken) {
      effects.push(circuit.implies(isTaken, this.allHold(rule.effects, action)));
      for (const write of rule.writes) {
        addWriter(write.variable, circuit.and(isTaken, this.holds(write.when, action)));
      }
    }
    // An effect may speak of the next value of what it does not write, and must then see it kept.
    for (const id of primedIn(conjunction([...taken.keys()].flatMap((rule) => rule.effects)))) {
      addWriter(id, LOW);
    }
    for (const record of this.model.actions[action].records) {
      effects.push(this.holds(equality(variable(record.variable, true), record.value), action));
      addWriter(record.variable, HIGH);
    }
    for (const [id, when] of writers) {
      effects.push(circuit.and(this.keptUnless(when, id), this.withinBounds([layout.next[id]])));
    }
    const permitted = this.isPermitted(action);
    return {
      permitted,
      chosen: circuit.all(choices),
      effect: circuit.all(effects),
      written: [...writers.keys()],
      taken,
    };
  }

  private keptUnless(writers: readonly Wire[], id: number): Wire {
    const isKept = this.words.equal(
      this.words.contentOf(this.layout.next[id]),
      this.words.contentOf(this.layout.current[id]),
    );
    return this.circuit.or(this.circuit.any(writers), isKept);
  }
}
