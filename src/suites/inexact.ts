import { type Condition, connected, literal, operator } from '../model/condition.ts';
import type { Span } from '../model/diagnostic.ts';
import { describeCondition } from './dialect.ts';
import { Unrefinable } from './refined.ts';
import type { SuiteStep } from './suite.ts';

// Conditions over readings that may differ from the model's values.

type Reading = Extract<Condition, { kind: 'read' | 'among' }>;

/** How far a reading may be from the model's value. It is infinite for what a test cannot know. */
export type ErrorOf = (reading: Reading) => number;

/** A test then fails only on what is wrong whatever the errors are, and goes on only where it surely may. */
export function withInexactReadings(
  step: SuiteStep,
  errorOf: ErrorOf,
  placeOf: (name: string) => Span,
): SuiteStep {
  if (!step.conditions) return step;
  let culprit: string | undefined;
  const judge = new Judge((reading) => {
    const error = errorOf(reading);
    if (error > 0) culprit = reading.name;
    return error;
  });
  const telling = (condition: Condition | undefined, isLenient: boolean): Condition | undefined => {
    const judged = condition && judge.truth(condition, isLenient);
    return judged?.kind === 'value' ? undefined : judged;
  };
  const needed = (condition?: Condition): Condition | undefined => {
    const judged = telling(condition, false);
    if (judged || !condition || !culprit) return judged;
    throw new Unrefinable(placeOf(culprit), `A test cannot tell whether ${describeCondition(condition)}.`);
  };
  const { assume, check, need, forbid } = step.conditions;
  const conditions = {
    assume: needed(assume),
    check: telling(check, true),
    need: needed(need),
    forbid: telling(forbid, false),
  };
  if (!culprit) return step;
  return {
    ...step,
    check: conditions.check && describeCondition(conditions.check),
    conditions: Object.values(conditions).some(Boolean) ? conditions : undefined,
  };
}

class Judge {
  private readonly errorOf: ErrorOf;

  constructor(errorOf: ErrorOf) {
    this.errorOf = errorOf;
  }

  /** Leniently, it holds wherever the original may hold. Otherwise it holds only where that must. */
  truth(condition: Condition, isLenient: boolean): Condition {
    if (this.error(condition) === 0) return condition;
    if (condition.kind !== 'operator') return literal(isLenient);
    const { op, operands } = condition;
    const [first, second, third] = operands;
    switch (op) {
      case '!': {
        const operand = this.truth(first, !isLenient);
        return operand.kind === 'value' ? literal(!operand.value) : operator('!', operand);
      }
      case '&&':
      case '||':
        return connected(
          op,
          operands.map((operand) => this.truth(operand, isLenient)),
        );
      case '?:': {
        const cases = [operator('&&', first, second), operator('&&', operator('!', first), third)];
        return this.truth(operator('||', ...cases), isLenient);
      }
      default:
        return comparison(op, first, second, this.error(first) + this.error(second), isLenient);
    }
  }

  private error(condition: Condition): number {
    if (condition.kind === 'value') return 0;
    if (condition.kind !== 'operator') return this.errorOf(condition);
    const { op, operands } = condition;
    const errors = operands.map((operand) => this.error(operand));
    if (errors.every((error) => error === 0)) return 0;
    const constant = operands.find((operand) => operand.kind === 'value');
    const factor = constant ? Math.abs(Number(constant.value)) : undefined;
    if (op === '+' || op === '-') return errors.reduce((sum, error) => sum + error);
    if (op === 'min' || op === 'max' || (op === '?:' && errors[0] === 0)) return Math.max(...errors);
    if (op === '*' && factor) return factor * Math.max(...errors);
    return op === '/' && factor ? Math.ceil(errors[0] / factor) : Infinity;
  }
}

function comparison(
  op: string,
  left: Condition,
  right: Condition,
  error: number,
  isLenient: boolean,
): Condition {
  if (error === Infinity) return literal(isLenient);
  const part = (order: string): Condition => comparison(order, left, right, error, isLenient);
  if (op === '==') return isLenient ? connected('&&', [part('>='), part('<=')]) : literal(false);
  if (op === '!=') return isLenient ? literal(true) : connected('||', [part('<'), part('>')]);
  const raises = op.startsWith('<') === isLenient;
  const shifted =
    right.kind === 'value'
      ? literal(Number(right.value) + (raises ? error : -error))
      : operator(raises ? '+' : '-', right, literal(error));
  return operator(op, left, shifted);
}
