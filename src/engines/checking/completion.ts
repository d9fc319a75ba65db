import type { Wire } from '../../solvers/circuit/circuit.ts';
import type { Encoding } from '../../encoding/encoding.ts';
import { type Field, fromBits } from '../../encoding/field.ts';
import { type Restrictions, type System, UNRESTRICTED } from '../../encoding/system/system.ts';
import { CircuitCopy } from '../../solvers/circuit/to-clauses.ts';
import type { Step } from '../../model/model.ts';
import { boundsOf, fits } from '../../model/types.ts';
import type { Poll } from '../../solvers/limit.ts';
import { type Lit, literal, negate, SatSolver } from '../../solvers/sat/index.ts';
import { confirm } from '../replay.ts';
import { type Path, UNKNOWN_BIT } from './question.ts';

/** In a lasso, the last step leads back to the state at `loop`, and is a repetition of it. */
export interface Run {
  steps: Step[];
  loop?: number;
  /** Only the variables that have a say come round again. */
  isLoopPartial?: boolean;
}

/** A loop is gone round again until the variables without a say repeat too, up to this many states. */
const MOST_EXTRA_STATES = 500;

/** Fills in what a path leaves unknown, one step at a time. What was left out can never block a step. */
export class Completer {
  private readonly encoding: Encoding;
  private readonly system: System;
  private readonly solver: SatSolver;
  private readonly copy: CircuitCopy;
  private stepping?: Lit;

  constructor(encoding: Encoding, system: System, poll: Poll) {
    this.encoding = encoding;
    this.system = system;
    this.solver = new SatSolver({ poll });
    this.copy = new CircuitCopy(encoding.circuit, this.solver);
  }

  canStart(): boolean {
    return this.solver.solve(this.litsOf(this.system.initial)) === 'sat';
  }

  complete(path: Path, extra: Restrictions = UNRESTRICTED): Run {
    const { states, loop, duties } = path;
    const { system, copy, solver } = this;
    const { latches } = system;
    const justice = [...system.justice, ...extra.justice];
    const isLatch = new Set(latches.map(({ current }) => current));
    const litOf = (input: number, bit: number): Lit[] =>
      bit === UNKNOWN_BIT ? [] : [copy.input(input) ^ (1 - bit)];
    const having = (side: 'current' | 'next', bits: Int8Array): Lit[] =>
      latches.flatMap((latch) => litOf(latch[side], bits[latch.current]));
    const stateAt = (side: 'current' | 'next'): Int8Array => {
      const bits = new Int8Array(system.netlist.inputCount);
      for (const latch of latches) bits[latch.current] = Number(solver.value(copy.input(latch[side])));
      return bits;
    };
    const rules = [this.stepRules(), ...this.litsOf(extra.steps)];
    confirm(
      solver.solve([...having('current', this.bitsAt(path, 0)), ...this.litsOf(system.initial)]) === 'sat',
      'a first state',
    );

    let state = stateAt('current');
    const steps: Step[] = [{ state: this.read(this.encoding.layout.current) }];
    const rounds = new Map<string, number>();
    let entrance: Int8Array | undefined;
    for (let at = 0; ; at++) {
      if (at === states.length - 1) {
        if (loop === undefined) return { steps };
        if (rounds.has(state.join())) return { steps, loop: rounds.get(state.join()) };
        if (steps.length > states.length + MOST_EXTRA_STATES) {
          return { steps: steps.slice(0, states.length), loop, isLoopPartial: true };
        }
        at = loop;
      }
      if (at === loop) rounds.set((entrance = state).join(), steps.length - 1);
      const inputs = path.inputs.flatMap((input, i) =>
        isLatch.has(input) ? [] : litOf(input, states[at][i]),
      );
      const duty = duties?.has(at) ? this.litsOf([justice[duties.get(at)!]]) : [];
      const facts = [...rules, ...having('current', state), ...inputs, ...duty];
      const closes =
        entrance &&
        at === states.length - 2 &&
        solver.solve([...facts, ...having('next', entrance)]) === 'sat';
      const arrives = having('next', this.bitsAt(path, at + 1));
      confirm(closes || solver.solve([...facts, ...arrives]) === 'sat', 'a step');
      this.record(steps);
      state = stateAt('next');
    }
  }

  /** By input of the whole system. */
  private bitsAt({ inputs, states }: Path, at: number): Int8Array {
    const bits = new Int8Array(this.system.netlist.inputCount).fill(UNKNOWN_BIT);
    inputs.forEach((input, i) => (bits[input] = states[at][i]));
    return bits;
  }

  private litsOf(wires: readonly Wire[]): Lit[] {
    return wires.map((wire) => this.copy.lit(wire));
  }

  private stepRules(): Lit {
    if (this.stepping !== undefined) return this.stepping;
    const { system, solver, copy } = this;
    const fact = (this.stepping = literal(solver.addVariable()));
    for (const lit of this.litsOf([...system.steps, ...system.domains])) {
      solver.addClause([negate(fact), lit]);
    }
    for (const { next, definition } of system.latches) {
      const [place, value] = [copy.input(next), definition === undefined ? undefined : copy.lit(definition)];
      for (const sign of value === undefined ? [] : [0, 1]) {
        solver.addClause([negate(fact), place ^ sign, negate(value! ^ sign)]);
      }
    }
    return fact;
  }

  /** The inputs of a step become part of the state that it leaves, and stay in the next until that is left in turn. */
  private record(steps: Step[]): void {
    const { layout } = this.encoding;
    const [action] = this.read([layout.action]);
    steps[steps.length - 1] = { ...steps.at(-1), state: this.read(layout.current) };
    steps.push({
      call: { action, args: this.read(layout.parameters[action]) },
      state: this.read(layout.next),
    });
  }

  private read(fields: readonly Field[]): number[] {
    const { copy, solver } = this;
    return fields.map((field) => {
      const code = fromBits(
        field,
        field.inputs.map((input) => solver.value(copy.input(input))),
      );
      const type = { kind: 'range', min: field.min, max: field.max } as const;
      return fits(type, code) ? code : boundsOf(type).min;
    });
  }
}
