import { HIGH, type Wire } from '../../solvers/circuit/circuit.ts';
import type { Encoding } from '../../encoding/encoding.ts';
import type { Field } from '../../encoding/field.ts';
import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import type { Step } from '../../model/model.ts';
import { idsWhere } from '../../model/queries.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/index.ts';

/** A known value. The places are the model's variables, then the call that leaves the state, then every parameter. */
export interface Fact {
  place: number;
  code: number;
}

/** Where a trace first leaves the model. */
export interface Impasse {
  /** The state that cannot be reached. */
  state: number;
  /** Its time in the solver. */
  time: number;
  /** All that holds before the step that should lead to it. */
  premises: Lit[];
}

/** Finds a run that has the known values of a trace, and so fills in the others. */
export class Follower {
  solver: Unrolling;
  /** The solver's size after its first stretch. */
  private leanSize?: number;
  private readonly encoding: Encoding;
  private readonly poll: Poll;
  /** An argument means something only when its action is called. */
  private readonly places: { field: Field; appliesIf: Wire }[];
  /** The variables that a state hands on. */
  private readonly lasting: number[];
  private readonly wires = new Map<string, Wire>();

  constructor(encoding: Encoding, poll: Poll) {
    const { layout, model } = encoding;
    this.encoding = encoding;
    this.poll = poll;
    this.solver = unroll(encoding, poll);
    this.lasting = idsWhere(model, ({ isTransient }) => !isTransient);
    this.places = [
      ...[...layout.current, layout.action].map((field) => ({ field, appliesIf: HIGH })),
      ...layout.parameters.flatMap((fields, action) =>
        fields.map((field) => ({ field, appliesIf: encoding.hasCode(layout.action, action) })),
      ),
    ];
  }

  litOf(time: number, { place, code }: Fact): Lit {
    const { encoding, wires } = this;
    const key = `${place} ${code}`;
    if (!wires.has(key)) {
      const { field, appliesIf } = this.places[place];
      wires.set(key, encoding.circuit.implies(appliesIf, encoding.hasCode(field, code)));
    }
    return this.solver.at(time, wires.get(key)!);
  }

  /** Whether a fact is about the step that leaves a state. */
  isAboutStep({ place }: Fact): boolean {
    const { variables } = this.encoding.model;
    return place >= variables.length || variables[place].isTransient === true;
  }

  /**
   * With `loop`, the last state repeats that one. What follows a state that is wholly known does not depend on what came
   * before it, so the solver takes one stretch between such states at a time.
   */
  follow(rows: readonly Fact[][], loop?: number): Step[] | Impasse | 'no-loop' {
    const last = rows.length - 1;
    const isKnown = (state: number): boolean =>
      rows[state].filter((fact) => !this.isAboutStep(fact)).length === this.lasting.length;
    const isLoopOpen = loop !== undefined && !(isKnown(loop) && isKnown(last));
    const ends = [...rows.keys()].filter(
      (state) => state === last || (state > 0 && !isLoopOpen && isKnown(state)),
    );
    const steps: Step[] = [];
    let from = 0;
    for (const to of ends) {
      this.poll();
      this.renewSolver();
      const stages = this.stagesOf(rows, from, to);
      this.leanSize ??= this.solver.size;
      const facts = stages.flat();
      if (!this.solver.isPossible(facts)) return this.impasseIn(stages, from);
      if (isLoopOpen) {
        const fields = this.lasting.map((id) => this.encoding.layout.current[id]);
        if (!this.solver.isPossible([...facts, this.solver.agreeing(loop, last, fields)])) return 'no-loop';
      }
      this.record(steps, from, to);
      from = to;
    }
    const isClosed =
      loop === undefined || this.lasting.every((id) => steps[loop].state[id] === steps[last].state[id]);
    return isClosed ? steps : 'no-loop';
  }

  /** Each new value leaves gates behind, which every later question would have to settle. */
  private renewSolver(): void {
    if (this.solver.size <= 2 * (this.leanSize ?? Infinity)) return;
    this.solver = unroll(this.encoding, this.poll);
    this.leanSize = undefined;
  }

  /** For each state of a stretch, the facts of it and of the step that leads to it. */
  private stagesOf(rows: readonly Fact[][], from: number, to: number): Lit[][] {
    const { solver } = this;
    const known = (time: number, isAboutStep: boolean): Lit[] =>
      rows[from + time]
        .filter((fact) => this.isAboutStep(fact) === isAboutStep)
        .map((fact) => this.litOf(time, fact));
    return rows.slice(from, to + 1).map((_, time) => {
      const arrival =
        time > 0 ? [solver.stepsFrom(time - 1), ...known(time - 1, true)] : from === 0 ? solver.start() : [];
      return [...arrival, solver.isStateAt(time), ...known(time, false)];
    });
  }

  private impasseIn(stages: readonly Lit[][], from: number): Impasse {
    const time = this.solver.firstImpossible([], stages.length, (each) => stages[each])!;
    return { state: from + time, time, premises: stages.slice(0, time).flat() };
  }

  /** The first state of a stretch is read again, as only now are the inputs of its step known. */
  private record(steps: Step[], from: number, to: number): void {
    const { solver } = this;
    const { layout } = this.encoding;
    steps[from] = { ...steps[from], state: solver.read(0, layout.current) };
    for (let time = 1; time <= to - from; time++) {
      const [action] = solver.read(time - 1, [layout.action]);
      const call = { action, args: solver.read(time - 1, layout.parameters[action]) };
      steps.push({ call, state: solver.read(time, layout.current) });
    }
  }
}
