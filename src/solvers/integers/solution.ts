import type { Z3_model } from 'z3-solver/build/low-level/index.js';
import type { Term, Z3 } from './z3.ts';

type Value = boolean | bigint;

/** The values of terms in one of Z3's models. The common operators are worked out here, which spares a call for each. */
export class Solution {
  readonly model: Z3_model;
  private readonly z3: Z3;
  private readonly known = new Map<Term, Value>();

  constructor(z3: Z3, model: Z3_model) {
    this.z3 = z3;
    this.model = model;
    z3.library.Z3.model_inc_ref(z3.context, model);
  }

  release(): void {
    this.z3.library.Z3.model_dec_ref(this.z3.context, this.model);
  }

  valueOf(term: Term): Value {
    const value = this.known.get(term) ?? this.evaluate(term);
    this.known.set(term, value);
    return value;
  }

  private evaluate(term: Term): Value {
    const { z3 } = this;
    const { op, operands, value } = z3.shapeOf(term);
    const numberOf = (operand: Term): bigint => this.valueOf(operand) as bigint;
    switch (op) {
      case 'number':
        return value!;
      case 'not':
        return !this.valueOf(operands[0]);
      case 'and':
        return operands.every((operand) => this.valueOf(operand));
      case 'or':
        return operands.some((operand) => this.valueOf(operand));
      case '=':
        return this.valueOf(operands[0]) === this.valueOf(operands[1]);
      case '<=':
        return numberOf(operands[0]) <= numberOf(operands[1]);
      case '+':
        return operands.reduce((sum, operand) => sum + numberOf(operand), 0n);
      case '*':
        return operands.reduce((product, operand) => product * numberOf(operand), 1n);
      default: {
        const result = z3.shapeOf(z3.checked(z3.library.Z3.model_eval(z3.context, this.model, term, true)));
        return result.op === 'true' || result.op === 'false'
          ? result.op === 'true'
          : z3.checked(result.value);
      }
    }
  }
}
