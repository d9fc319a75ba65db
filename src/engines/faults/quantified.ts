import { Circuit, HIGH, inputWire, invert, type Wire } from '../../solvers/circuit/circuit.ts';
import { Encoding } from '../../encoding/encoding.ts';
import type { Field } from '../../encoding/field.ts';
import { unroll } from '../../encoding/solvers.ts';
import { Arithmetic } from '../../encoding/words.ts';
import { constant, equality, rewriter, variable } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { describeValue, unboundedIn } from '../../model/queries.ts';
import { withCommas } from '../../model/wording.ts';
import { Substitution } from '../../solvers/circuit/substitution.ts';
import { LimitReached, type Poll } from '../../solvers/limit.ts';
import { type Qcsp, type QcspAnswer, solveQcsp } from '../qcsp/qcsp.ts';
import { outputsDiffer, type Product } from './product.ts';
import type { Discrimination } from './telling.ts';

/** Codes for the uncontrolled variables and the inputs, by variable. */
export type Setting = Map<number, number>;

const MOST_SITUATIONS = 1000;
const COPIES = 3;

/** A finite network of constraints. It remembers nothing, so one step tells as much as many. */
export function isNetwork(model: Model): boolean {
  return (
    model.rules.length + model.initial.length === 0 &&
    !model.variables.some(({ stored }) => stored) &&
    !unboundedIn(model)
  );
}

/** The model with its inputs and uncontrolled variables filled in, which often makes it small. */
export function settled(model: Model, setting: Setting): Model {
  const fill = rewriter((node) =>
    node.kind === 'variable' && setting.has(node.id) ? constant(setting.get(node.id)!) : undefined,
  );
  const fixed = [...setting].map(([id, code]) => ({
    expr: equality(variable(id), constant(code)),
    text: describeValue(model.variables[id], code),
    span: model.variables[id].span,
  }));
  return {
    ...model,
    constraints: [...fixed, ...model.constraints.map((clause) => ({ ...clause, expr: fill(clause.expr) }))],
  };
}

/** The definitions of the kinds of test as quantified problems, for networks whose BDDs are too large. */
export class QuantifiedTelling {
  private readonly product: Product;
  private readonly encoding: Encoding;
  private readonly circuit: Circuit;
  private readonly poll: Poll;
  private readonly effort: number;
  private readonly copies = Array.from({ length: COPIES }, () => new Map<number, Field>());

  constructor(product: Product, poll: Poll, effort: number) {
    this.product = product;
    this.poll = poll;
    this.effort = effort;
    this.encoding = new Encoding(product.model, poll);
    this.circuit = new Circuit(COPIES * this.encoding.circuit.inputCount, poll);
  }

  /** The best kind of test, with a setting for each situation that it deals with. */
  best(): { discrimination: Discrimination; settings: Setting[] } {
    const { circuit, encoding } = this;
    const { input: inputs, uncontrolled } = encoding.ids;
    const inner = [...encoding.ids.stored, ...encoding.ids.derived];
    const agree = invert(encoding.holds(outputsDiffer(this.product)));

    // Copy 0 has the test and a pair of states that might hide the fault. Copy 1 shows that both have a state at all,
    // and copy 2 that the environment can be so.
    const isOffered =
      uncontrolled.length > 0 ? this.copy(encoding.isState(), 2, [...inputs, ...inner]) : HIGH;
    const hides = this.copy(encoding.circuit.and(encoding.isState(), agree), 0, []);
    const matrix = circuit.implies(
      isOffered,
      circuit.and(invert(hides), this.copy(encoding.isState(), 1, inner)),
    );
    const tester = this.block('exists', 0, inputs);
    const environment = [
      this.block('forall', 0, uncontrolled),
      this.block('forall', 2, [...inputs, ...inner]),
    ];
    const rest = [this.block('forall', 0, inner), this.block('exists', 1, inner)];

    const orders = [
      ['definite', [tester, ...environment, ...rest]],
      ...(uncontrolled.length > 0 ? [['strategy', [...environment, tester, ...rest]] as const] : []),
    ] as const;
    for (const [discrimination, prefix] of orders) {
      const { isTrue, strategy } = this.solve([...prefix], matrix);
      const settings = isTrue ? this.situations().map((state) => this.settingOf(strategy, state)) : [];
      if (settings.length > 0) return { discrimination, settings };
    }
    const clue = this.clueOf(0, inner) ?? this.clueOf(1, inner);
    return clue ? { discrimination: 'possible', settings: [clue] } : { discrimination: 'none', settings: [] };
  }

  /** A setting under which one side shows what no state of the other does. */
  private clueOf(side: number, inner: number[]): Setting | undefined {
    const { circuit, encoding } = this;
    const words = new Arithmetic(circuit);
    const isState = encoding.isState();
    const matches = this.product.outputs.map((pair) =>
      words.equal(words.contentOf(this.field(0, pair[side])), words.contentOf(this.field(1, pair[1 - side]))),
    );
    const matrix = circuit.and(
      this.copy(isState, 0, []),
      invert(circuit.all([this.copy(isState, 1, inner), ...matches])),
    );
    const outside = [...encoding.ids.uncontrolled, ...encoding.ids.input];
    const { isTrue, strategy } = this.solve(
      [this.block('exists', 0, [...outside, ...inner]), this.block('forall', 1, inner)],
      matrix,
    );
    if (!isTrue) return undefined;
    const codes = strategy.play(({ min }) => min);
    return new Map(outside.map((id) => [id, codes.get(this.field(0, id))!]));
  }

  /** One state for each way that the uncontrolled variables can be. */
  private situations(): number[][] {
    const { encoding } = this;
    const solver = unroll(encoding, this.poll);
    const fields = encoding.fieldsOf('uncontrolled');
    const facts = [solver.isStateAt(0)];
    const states: number[][] = [];
    while (solver.isPossible(facts)) {
      if (states.push(solver.read(0, encoding.layout.current)) > MOST_SITUATIONS) {
        throw new LimitReached('length', `Its test would need over ${withCommas(MOST_SITUATIONS)} branches.`);
      }
      facts.push(solver.differing(0, fields, solver.read(0, fields)));
    }
    return states;
  }

  private settingOf(strategy: QcspAnswer['strategy'], state: readonly number[]): Setting {
    const { input: inputs, uncontrolled } = this.encoding.ids;
    const shown = new Map(this.copies.flatMap((copy) => [...copy].map(([id, field]) => [field, state[id]])));
    const codes = strategy.play((field) => shown.get(field)!);
    return new Map([
      ...uncontrolled.map((id): [number, number] => [id, state[id]]),
      ...inputs.map((id): [number, number] => [id, codes.get(this.field(0, id))!]),
    ]);
  }

  private solve(prefix: Qcsp['prefix'], matrix: Wire): QcspAnswer {
    return solveQcsp({ circuit: this.circuit, prefix, matrix }, this.poll, { effort: this.effort });
  }

  private block(
    quantifier: 'exists' | 'forall',
    copy: number,
    ids: readonly number[],
  ): Qcsp['prefix'][number] {
    return { quantifier, fields: ids.map((id) => this.field(copy, id)) };
  }

  private field(copy: number, id: number): Field {
    const original = this.encoding.layout.current[id];
    if (!this.copies[copy].has(id)) {
      this.copies[copy].set(id, {
        ...original,
        inputs: original.inputs.map((input) => COPIES * input + copy),
      });
    }
    return this.copies[copy].get(id)!;
  }

  /** The given variables are those of the copy, and the others those of copy 0. */
  private copy(wire: Wire, copy: number, ids: readonly number[]): Wire {
    const own = new Set(ids.flatMap((id) => this.encoding.layout.current[id].inputs));
    const wireFor = (input: number): Wire => inputWire(COPIES * input + (own.has(input) ? copy : 0));
    return new Substitution(this.encoding.circuit, this.circuit).use({ wireFor }).apply(wire);
  }
}
