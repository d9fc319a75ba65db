import type { Encoding } from '../encoding/encoding.ts';
import { Unrolling } from '../encoding/unrolling.ts';
import type { Call, State, Step } from '../model/model.ts';
import { everyValuation, Reference } from '../model/reference.ts';
import { sizeOf } from '../model/types.ts';

/** A step, with the positions in the model's rules of those that it took. */
export interface TraceStep extends Step {
  rules: number[];
}

const FEW_ARGUMENTS = 256;

/** Checks what the engines propose against the reference evaluator, before anyone sees it. */
export class Replayer {
  readonly reference: Reference;
  readonly encoding: Encoding;
  private readonly positions: Map<object, number>;
  private solver?: Unrolling;

  constructor(encoding: Encoding) {
    this.encoding = encoding;
    this.reference = new Reference(encoding.model, (action, state) => this.argumentsToTry(action, state));
    this.positions = new Map(encoding.model.rules.map((rule, position) => [rule, position]));
  }

  replay(steps: readonly Step[]): TraceStep[] {
    return steps.map(({ call, state }, i) => {
      if (call) return { call, state, rules: this.rulesTaken(steps[i - 1].state, call, state) };
      confirm(this.reference.isInitial(state), 'a first state');
      return { state, rules: [] };
    });
  }

  private rulesTaken(before: State, call: Call, after: State): number[] {
    const rules = this.reference.rulesTaken(before, call, after);
    confirm(rules !== undefined, 'a step');
    return rules.map((rule) => this.positions.get(rule)!);
  }

  private argumentsToTry(action: number, state: State): Iterable<number[]> {
    const { model, layout } = this.encoding;
    const { parameters } = model.actions[action];
    const count = parameters.reduce((product, { type }) => product * sizeOf(type), 1);
    if (count <= FEW_ARGUMENTS) return everyValuation(parameters);
    const solver = (this.solver ??= new Unrolling(this.encoding, () => {}));
    const facts = [
      ...solver.having(0, layout.current, state),
      solver.at(0, this.encoding.call(action).permitted),
    ];
    return solver.isPossible(facts) ? [solver.choose(facts, 0, layout.parameters[action])] : [];
  }
}

export function confirm(isRight: boolean, what: string): asserts isRight {
  if (!isRight) throw new Error(`An engine proposed ${what} that the model does not allow.`);
}
