import { NEVER } from '../model/expr.ts';
import type { Rule } from '../model/model.ts';

/**
 * In real time a call must also wait for its moment, which `enabled(…)` does not ask about. So it asks about a
 * shadow of the call, which has the user's guards alone and is never taken.
 */
export class Shadows {
  private readonly actions = new Map<number, number>();
  private readonly addAction: (original: number) => number;

  constructor(addAction: (original: number) => number) {
    this.addAction = addAction;
  }

  readonly of = (action: number): number => {
    if (!this.actions.has(action)) this.actions.set(action, this.addAction(action));
    return this.actions.get(action)!;
  };

  rulesFor(rules: readonly Rule[]): Rule[] {
    return rules.flatMap((rule) => {
      const action = this.actions.get(rule.action!);
      const never = { expr: NEVER, text: 'it is never taken', span: rule.span };
      return action === undefined ? [] : { ...rule, action, effects: [never], writes: [] };
    });
  }
}
