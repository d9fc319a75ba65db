import { timelineOf } from '../../encoding/timeline.ts';
import { isChoice } from '../../model/choices.ts';
import type { Span } from '../../model/diagnostic.ts';
import {
  allOf,
  ALWAYS,
  anyOf,
  constant,
  equality,
  type Expr,
  negation,
  primedIn,
  rewriter,
  share,
  variable,
} from '../../model/expr.ts';
import type { Action, Model, Variable } from '../../model/model.ts';
import { BOOL, boundsOf, type ScalarType } from '../../model/types.ts';

function surely(operand: Expr): Expr {
  return { kind: 'holds', operand };
}

/** Bookkeeping variables that remember earlier states, so that a condition on a run becomes one on its last state. */
export class Memory {
  private readonly model: Model;
  private readonly span: Span;
  private readonly variables: Variable[] = [];
  private readonly records: Action['records'] = [];
  private readonly known = new Map<Expr | number, Expr>();

  constructor(model: Model, span: Span) {
    this.model = model;
    this.span = span;
  }

  /** The model with all that has been asked for so far. */
  get extended(): Model {
    const { model, span, records } = this;
    if (records.length === 0) return model;
    const starts = records.map(({ variable: id }, i) => ({
      expr: equality(variable(id), constant(boundsOf(this.variables[i].type).min)),
      text: 'no call has been made',
      span,
    }));
    return {
      ...model,
      variables: [...model.variables, ...this.variables],
      initial: [...model.initial, ...starts],
      actions: model.actions.map((action, i) =>
        i === timelineOf(model)?.happenings.fire
          ? action
          : { ...action, records: [...action.records, ...records] },
      ),
    };
  }

  /** It held so many steps ago. False where the run is shorter. */
  ago(condition: Expr, steps = 1): Expr {
    let result = condition;
    for (let step = 0; step < steps; step++) {
      const value = result;
      if (!this.known.has(value)) {
        this.known.set(
          value,
          this.register(BOOL, () => surely(value)),
        );
      }
      result = this.known.get(value)!;
    }
    return result;
  }

  /** It holds, or has held with `meanwhile` true ever after. */
  since(condition: Expr, meanwhile = ALWAYS): Expr {
    const now = (before: Expr): Expr => share(surely(anyOf([allOf([before, surely(meanwhile)]), condition])));
    return now(this.register(BOOL, now));
  }

  /** The same as `ago`, for a condition that may speak of next values. Such a one is known only a step later. */
  recalled(condition: Expr, steps: number): Expr {
    if (primedIn(condition).length === 0) return surely(this.ago(condition, steps));
    return this.ago(surely(allOf([negation(this.isFirst), this.ofLastStep(condition)])), steps - 1);
  }

  /** An expression about a step, said of the one that led here. The system's choices in it are left open. */
  readonly ofLastStep = rewriter((node) => {
    if (node.kind !== 'variable') return undefined;
    return node.next || isChoice(this.model.variables[node.id]) ? variable(node.id) : this.previous(node.id);
  });

  get isFirst(): Expr {
    return negation(this.ago(ALWAYS));
  }

  /** The value that a variable had in the state before. */
  private previous(id: number): Expr {
    if (!this.known.has(id)) {
      this.known.set(
        id,
        this.register(this.model.variables[id].type, () => variable(id), id),
      );
    }
    return this.known.get(id)!;
  }

  private register(type: ScalarType, valueOf: (own: Expr) => Expr, beside?: number): Expr {
    const id = this.model.variables.length + this.variables.length;
    const name = `earlier(${id})`;
    this.variables.push({
      name,
      base: name,
      indices: [],
      type,
      span: this.span,
      role: 'bookkeeping',
      stored: true,
      beside,
    });
    this.records.push({ variable: id, value: valueOf(variable(id)) });
    return variable(id);
  }
}
