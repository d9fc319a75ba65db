import { allOf, anyOf, equality, type Expr, primedIn, variable } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Call, Model, State } from '../../model/model.ts';
import { conjunction, idsWhere, isDerived } from '../../model/queries.ts';
import { valueOf } from '../../model/types.ts';
import { Compiler, type Formula, type Frame, unsuited } from './compile.ts';
import { Equations, type Solutions } from './equations.ts';

/** Works out single steps of a clocked model, where they have just one outcome. That is left in `frame.next`. */
export class Stepper {
  readonly frame: Frame = { state: [], args: [], next: [], version: 0 };
  readonly ofStep = new Compiler(false);
  readonly ofOutcome = new Compiler(true);
  /** The positions of the rules that the latest call has taken. */
  taken: number[] = [];
  private readonly model: Model;
  private readonly guards: Formula[];
  private readonly rulesOf: number[][];
  /** For each machine, by the name of a state: the actions of its transitions from there. */
  private readonly actionsFrom: Map<string, number[]>[];
  private readonly actionsAnywhere: number[];
  private readonly effects = new Map<number | string, Equations>();
  private readonly constraints: Equations;
  private readonly beginning: Equations;

  /** `given` are the variables whose first values the tester sets. */
  constructor(model: Model, given: readonly number[]) {
    const { actions, rules, machines } = model;
    this.model = model;
    this.guards = rules.map(({ guards }) => this.ofStep.formula(conjunction(guards)));
    this.rulesOf = actions.map(() => []);
    this.actionsFrom = machines.map(() => new Map());
    this.actionsAnywhere = [...actions.keys()].filter((action) => actions[action].kind === 'tick');
    rules.forEach(({ action, transition }, position) => {
      this.rulesOf[action!].push(position);
      if (!transition) return void this.actionsAnywhere.push(action!);
      const from = this.actionsFrom[transition.machine];
      from.set(transition.source, (from.get(transition.source) ?? []).concat(action!));
    });

    const [constraints, initial] = [model.constraints, model.initial].map((clauses) =>
      clauses.map(({ expr }) => expr),
    );
    const unset = [...model.variables.keys()].filter((id) => !given.includes(id));
    this.constraints = new Equations(model, this.ofOutcome, idsWhere(model, isDerived), constraints);
    this.beginning = new Equations(model, this.ofOutcome, unset, [...initial, ...constraints]);
  }

  /** Those that may be permitted, in the order of their declaration. */
  actionsIn(state: State): number[] {
    const { machines, variables } = this.model;
    const ofMachines = machines.flatMap(({ variable: id }, i) => {
      return this.actionsFrom[i].get(String(valueOf(variables[id].type, state[id]))) ?? [];
    });
    return [...new Set([...this.actionsAnywhere, ...ofMachines])].sort((a, b) => a - b);
  }

  begin(given: State): Solutions {
    this.look(given, []);
    this.frame.next = given.slice();
    this.taken = [];
    return this.beginning.solve(this.frame);
  }

  /** Finds the stored values after a call. `settle` does the rest. */
  call(state: State, { action, args }: Call): Solutions | 'forbidden' {
    const { frame, guards } = this;
    const { rules, actions } = this.model;
    this.look(state, args);
    const taken: number[] = [];
    for (const position of this.rulesOf[action]) {
      if (guards[position](frame) !== 1) continue;
      const machine = rules[position].transition?.machine;
      if (taken.some((other) => rules[other].transition?.machine === machine)) return 'open';
      taken.push(position);
    }
    if (taken.length === 0 && actions[action].kind !== 'tick') return 'forbidden';
    this.taken = taken;
    frame.next = state.slice();
    return this.effectsOf(action, taken).solve(frame);
  }

  /** Finds the derived values of a state whose other values are there. */
  settle(next: number[]): Solutions {
    this.frame.next = next;
    return this.constraints.solve(this.frame);
  }

  look(state: State, args: readonly number[]): Frame {
    const { frame } = this;
    frame.state = state;
    frame.args = args;
    frame.version += 1;
    return frame;
  }

  private effectsOf(action: number, taken: readonly number[]): Equations {
    const key = taken.length === 1 ? taken[0] : `${action}: ${taken.join()}`;
    let equations = this.effects.get(key);
    if (!equations) this.effects.set(key, (equations = this.equationsFor(action, taken)));
    return equations;
  }

  private equationsFor(action: number, taken: readonly number[]): Equations {
    const { model } = this;
    const rules = taken.map((position) => model.rules[position]);
    const { records } = model.actions[action];
    const recorded = records.map((record) => record.variable);
    const written = groupBy(
      rules.flatMap(({ writes }) => writes).filter((write) => !recorded.includes(write.variable)),
      (write) => write.variable,
    );
    const keptUnlessWritten = written.flatMap((writes): Expr[] => {
      if (writes.some(({ when }) => when.kind === 'constant' && when.value === 1)) return [];
      const id = writes[0].variable;
      const occasions = writes.map(({ when }): Expr => ({ kind: 'holds', operand: when }));
      return [anyOf([...occasions, equality(variable(id, true), variable(id))])];
    });
    const unknowns = [...written.map(([write]) => write.variable), ...recorded];
    const conditions = [
      ...rules.flatMap(({ effects }) => effects.map(({ expr }) => expr)),
      ...records.map((record) => equality(variable(record.variable, true), record.value)),
      ...keptUnlessWritten,
    ];
    // What is not stored has no value yet, so effects that speak of it cannot be judged here.
    const awaitsMore = primedIn(allOf(conditions)).some((id) => !model.variables[id].stored);
    if (awaitsMore) throw unsuited();
    return new Equations(model, this.ofStep, unknowns, conditions);
  }
}
