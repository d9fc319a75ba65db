import type { Model } from '../../model/model.ts';
import { type Bounds, boundsOf } from '../../model/types.ts';
import { asTerm, Formulas } from '../../solvers/integers/formulas.ts';
import { type Term, Z3 } from '../../solvers/integers/z3.ts';
import { LimitReached, type Poll } from '../../solvers/limit.ts';
import {
  Circuit,
  HIGH,
  inputWire,
  invert,
  isInverted,
  LOW,
  nodeOf,
  type Wire,
} from '../../solvers/circuit/circuit.ts';
import { type Field, inputsOf } from '../field.ts';
import type { Numbers } from '../numbers.ts';
import { type Layout, mostRulesOf } from '../order.ts';

const MOST_COMPARISONS = 1 << 16;

export function variableOf({ inputs }: Field): Term {
  return asTerm(inputs[0]);
}

/** A model's numbers as Z3's terms. Each comparison becomes an input of the circuit. */
export class Integers implements Numbers<Term> {
  readonly z3: Z3 = Z3.current;
  readonly layout: Layout;
  readonly circuit: Circuit;
  readonly ranges: Map<Term, Bounds> = new Map();
  private readonly wires = new Map<Term, Wire>();
  private readonly truths = new Map<Term, Wire>();
  /** By node of the circuit. */
  private readonly formulas = new Map<number, Term>([[nodeOf(LOW), this.z3.apply('or')]]);

  constructor(model: Model, poll: Poll) {
    const current = model.variables.map(({ type }) => this.newField(boundsOf(type)));
    this.layout = {
      current,
      next: current.map((field, id) => (model.variables[id].stored ? this.newField(field) : field)),
      parameters: model.actions.map(({ parameters }) =>
        parameters.map(({ type }) => this.newField(boundsOf(type))),
      ),
      selectors: mostRulesOf(model).map((count) => this.newField({ min: 0, max: count - 1 })),
      action: this.newField({ min: 0, max: Math.max(0, model.actions.length - 1) }),
      blocks: [],
    };
    this.circuit = new Circuit(MOST_COMPARISONS, poll);
  }

  formulaOf(root: Wire): Term {
    const { z3, circuit, formulas } = this;
    const known = (wire: Wire): Term =>
      isInverted(wire) ? z3.apply('not', formulas.get(nodeOf(wire))!) : formulas.get(nodeOf(wire))!;
    for (const gate of circuit.gatesUnder([root], (node) => formulas.has(node))) {
      const operands = circuit.operandsOf(gate).map(known);
      formulas.set(gate, z3.apply(operands.length === 2 ? 'and' : 'if', ...operands));
    }
    return known(root);
  }

  wireOf(formula: Term): Wire {
    const simple = this.z3.simplified(formula);
    const { op } = this.z3.shapeOf(simple);
    if (op === 'true' || op === 'false') return op === 'true' ? HIGH : LOW;
    if (!this.wires.has(simple)) {
      if (this.wires.size === MOST_COMPARISONS) {
        throw new LimitReached('memory', 'The model has too many comparisons for Z3.');
      }
      const wire = inputWire(this.wires.size);
      this.wires.set(simple, wire);
      this.formulas.set(nodeOf(wire), simple);
    }
    return this.wires.get(simple)!;
  }

  constant(value: bigint): Term {
    return this.z3.number(value);
  }

  truth(wire: Wire): Term {
    const term = this.choose(wire, this.constant(1n), this.constant(0n));
    this.truths.set(term, wire);
    return term;
  }

  isTrue(truth: Term): Wire {
    return this.truths.get(truth) ?? this.less(this.constant(0n), truth);
  }

  valueOf(field: Field): Term {
    return variableOf(field);
  }

  contentOf(field: Field): Term {
    return variableOf(field);
  }

  /** Every solver is told the ranges once. */
  fits(): Wire {
    return HIGH;
  }

  forSome(fields: readonly Field[], wire: Wire, poll: Poll): Wire {
    if (fields.length === 0) return wire;
    const logic = new Formulas(this.z3, this.ranges, poll);
    return this.wireOf(
      logic.termOf(logic.exists(logic.of(this.formulaOf(wire)), logic.variableSet(inputsOf(fields)))),
    );
  }

  equal(a: Term, b: Term): Wire {
    return this.wireOf(this.z3.apply('=', a, b));
  }

  less(a: Term, b: Term): Wire {
    return invert(this.wireOf(this.z3.apply('<=', b, a)));
  }

  add(a: Term, b: Term): Term {
    return this.z3.apply('+', a, b);
  }

  subtract(a: Term, b: Term): Term {
    return this.z3.apply('-', a, b);
  }

  multiply(a: Term, b: Term): Term {
    return this.z3.apply('*', a, b);
  }

  /** Z3's remainder is never negative, so its division truncates only where the dividend is not. */
  divide(a: Term, b: Term): { quotient: Term; remainder: Term } {
    const { z3 } = this;
    const zero = this.constant(0n);
    const truncated = (op: 'div' | 'mod'): Term =>
      this.choose(
        this.less(a, zero),
        this.subtract(zero, z3.apply(op, this.subtract(zero, a), b)),
        z3.apply(op, a, b),
      );
    return { quotient: truncated('div'), remainder: truncated('mod') };
  }

  extreme(op: 'min' | 'max', a: Term, b: Term): Term {
    return this.choose(op === 'min' ? this.less(a, b) : this.less(b, a), a, b);
  }

  choose(condition: Wire, ifHigh: Term, ifLow: Term): Term {
    if (condition === HIGH || condition === LOW) return condition === HIGH ? ifHigh : ifLow;
    return this.z3.apply('if', this.formulaOf(condition), ifHigh, ifLow);
  }

  bitwise(): never {
    throw new Error('Only the words of SMV have bits, and SMV has no unbounded integers.');
  }

  slice(): never {
    return this.bitwise();
  }

  private newField({ min, max }: Bounds): Field {
    const variable = this.z3.newVariable();
    this.ranges.set(variable, { min, max });
    return { min, max, inputs: [Number(variable)] };
  }
}
