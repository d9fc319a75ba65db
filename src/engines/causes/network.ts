import { ExpressionEncoder } from '../../encoding/expressions.ts';
import { Arithmetic } from '../../encoding/words.ts';
import type { CauseGraph } from '../../model/cause-graph.ts';
import { type Expr, variablesIn } from '../../model/expr.ts';
import { Circuit, HIGH, inputWire, invert, type Wire } from '../../solvers/circuit/circuit.ts';
import { Substitution } from '../../solvers/circuit/substitution.ts';

/** 0 or 1 for each cause. */
export type Column = Uint8Array;

/** By their positions among the graph's causes and effects. */
export interface Pair {
  cause: number;
  effect: number;
}

/** The causes in which two columns differ, in ascending order. */
export type Move = readonly number[];

export function moved(column: Column, move: Move): Column {
  const result = column.slice();
  for (const cause of move) result[cause] ^= 1;
  return result;
}

/**
 * A graph as a circuit. Its first inputs are the causes in one column. As many more say which of them differ in
 * a second column.
 */
export class Network {
  readonly graph: CauseGraph;
  readonly circuit: Circuit;
  readonly effects: Wire[];
  readonly restrictions: Wire[];
  readonly feasible: Wire;
  /** The nodes of the graph itself. Those of the questions about it come after. */
  readonly size: number;
  /** Each cause with each effect that it reaches, by cause. */
  readonly pairs: Pair[];
  /** For each restriction, the causes that reach it. */
  readonly restricted: Set<number>[];
  private readonly substitution: Substitution;

  constructor(graph: CauseGraph) {
    const { causes, effects, gates, restrictions } = graph;
    this.graph = graph;
    this.circuit = new Circuit(2 * causes.length, () => {});
    this.substitution = new Substitution(this.circuit);

    const wires = new Map(causes.map((id, i) => [id, inputWire(i)]));
    const reachedBy = new Map(causes.map((id, i) => [id, new Set([i])]));
    const causesOf = (expr: Expr): Set<number> =>
      new Set([...variablesIn([expr])].flatMap((id) => [...reachedBy.get(id)!]));
    const words = new Arithmetic(this.circuit);
    const encoder = new ExpressionEncoder(this.circuit, words, {
      variable: (id) => words.truth(wires.get(id)!),
      argument: () => {
        throw new Error('A constraint has no arguments.');
      },
      // The only call is `tick`.
      enabled: () => HIGH,
    });
    for (const { variable, value } of gates) {
      wires.set(variable, encoder.holds(value));
      reachedBy.set(variable, causesOf(value));
    }
    this.effects = effects.map((id) => wires.get(id)!);
    this.restrictions = restrictions.map(({ expr }) => encoder.holds(expr));
    this.restricted = restrictions.map(({ expr }) => causesOf(expr));
    this.feasible = this.circuit.all(this.restrictions);
    this.size = this.circuit.size;
    this.pairs = effects
      .flatMap((id, effect) => [...reachedBy.get(id)!].map((cause) => ({ cause, effect })))
      .sort((a, b) => a.cause - b.cause);
  }

  /** The input that says whether a cause differs in the second column. */
  differs(cause: number): Wire {
    return inputWire(this.graph.causes.length + cause);
  }

  /** The other causes that share a restriction with this one, directly or through further causes. */
  tiedTo(cause: number): number[] {
    const tied = new Set([cause]);
    const unused = new Set(this.restricted);
    for (const member of tied) {
      for (const group of unused) {
        if (!group.has(member)) continue;
        unused.delete(group);
        for (const other of group) tied.add(other);
      }
    }
    return [...tied].slice(1).sort((a, b) => a - b);
  }

  /** The wires as they are after a move, and after changes of the `optional` causes that are left to a solver. */
  after(wires: readonly Wire[], move: Move, optional: readonly number[] = []): Wire[] {
    const inputs = new Map([
      ...move.map((cause) => [cause, invert(inputWire(cause))] as const),
      ...optional.map((cause) => [cause, this.circuit.xor(inputWire(cause), this.differs(cause))] as const),
    ]);
    this.substitution.use({ wireFor: (input) => inputs.get(input) ?? inputWire(input) });
    return wires.map((wire) => this.substitution.apply(wire));
  }

  /**
   * The effect differs after the move, and in both columns the cause alone decides it. So whatever else the move
   * changes has no part in that. The restrictions are not asked.
   */
  decides({ cause, effect }: Pair, move: Move, optional: readonly number[] = []): Wire {
    const { circuit } = this;
    const wire = this.effects[effect];
    const changesBy = (flipped: Move, free: readonly number[]): Wire =>
      circuit.xor(wire, this.after([wire], flipped, free)[0]);
    const alone = changesBy([cause], []);
    const others = move.filter((each) => each !== cause);
    if (others.length + optional.length === 0) return alone;
    return circuit.all([alone, changesBy(move, optional), invert(changesBy(others, optional))]);
  }

  /** The move shows the pair, from a column that is known to be feasible. */
  shows(pair: Pair, move: Move): Wire {
    const touched = this.restrictions.filter((_, i) => move.some((cause) => this.restricted[i].has(cause)));
    return this.circuit.all([this.decides(pair, move), ...this.after(touched, move)]);
  }
}
