import { type Circuit, HIGH, inputWire, invert, LOW, type Wire } from '../../solvers/circuit/circuit.ts';
import type { Latch, Restrictions } from '../../encoding/system/system.ts';
import type { Expr } from '../../model/expr.ts';
import type { Formula } from '../../model/formula.ts';

export interface Materials {
  circuit: Circuit;
  wireOf: (expr: Expr) => Wire;
  newLatch: () => Latch;
}

const DUALS: Record<string, string> = {
  X: 'X',
  F: 'G',
  G: 'F',
  U: 'R',
  R: 'U',
  Y: 'Z',
  Z: 'Y',
  O: 'H',
  H: 'O',
  S: 'T',
  T: 'S',
};

/**
 * Restricts the fair paths of a system to those on which an LTL formula has a given truth. A latch holds each promise
 * about the future and each fact about the past. Only true ones bind, which keeps the sets of states monotone in them.
 */
export class Tableau implements Restrictions {
  readonly initial: Wire[] = [];
  readonly steps: Wire[] = [];
  readonly justice: Wire[] = [];
  /** Whether every promise can be kept in a finite time, as those against a safety property can. */
  isFinite = true;
  private readonly promises: Wire[] = [];
  private readonly materials: Materials;
  private readonly known = [new Map<Formula, Wire>(), new Map<Formula, Wire>()];

  constructor(materials: Materials) {
    this.materials = materials;
  }

  /** Holds in a state in which nothing is owed any more. */
  get isSettled(): Wire {
    return this.materials.circuit.all(this.promises.map(invert));
  }

  demand(formula: Formula, truth: boolean): void {
    const { current, next } = this.promise();
    this.bind(current, this.claim(formula, truth));
    this.initial.push(inputWire(current));
    this.steps.push(invert(inputWire(next)));
  }

  /** If the first holds again and again, so does the second. A latch guesses from when on the first never holds. */
  demandCompassion([first, second]: readonly Wire[]): void {
    const { circuit, newLatch } = this.materials;
    const { current, next } = newLatch();
    this.initial.push(invert(inputWire(current)));
    this.bind(current, circuit.and(invert(first), inputWire(next)));
    this.justice.push(circuit.or(inputWire(current), second));
    this.isFinite = false;
  }

  private promise(): Latch {
    const latch = this.materials.newLatch();
    this.promises.push(inputWire(latch.current));
    return latch;
  }

  private bind(input: number, wire: Wire): void {
    this.steps.push(this.materials.circuit.implies(inputWire(input), wire));
  }

  /** A wire over one step that is enough for the formula to have that truth there. */
  private claim(formula: Formula, truth: boolean): Wire {
    const known = this.known[Number(truth)];
    if (!known.has(formula)) known.set(formula, this.newClaim(formula, truth));
    return known.get(formula)!;
  }

  private newClaim({ op, operands, expr }: Formula, truth: boolean): Wire {
    const { circuit, wireOf } = this.materials;
    if (expr) return truth ? wireOf(expr) : invert(wireOf(expr));
    const [a, b] = operands;
    switch (op) {
      case '!':
        return this.claim(a, !truth);
      case '&&':
      case '||':
      case '->': {
        const claims = operands.map((operand, i) =>
          this.claim(operand, op === '->' && i === 0 ? !truth : truth),
        );
        return (op === '&&') === truth ? circuit.all(claims) : circuit.any(claims);
      }
      case '==':
      case '!=': {
        const areEqual = (op === '==') === truth;
        return circuit.any(
          [true, false].map((first) => circuit.and(this.claim(a, first), this.claim(b, first === areEqual))),
        );
      }
      default:
        return this.temporal(
          truth ? op : DUALS[op],
          operands.map((operand) => this.claim(operand, truth)),
        );
    }
  }

  private temporal(op: string, claims: readonly Wire[]): Wire {
    const { circuit, newLatch } = this.materials;
    const isFuture = 'XFGUR'.includes(op);
    const { current, next } = isFuture ? this.promise() : newLatch();
    const [relied, bound] = isFuture ? [next, current] : [current, next];
    const other = inputWire(relied);
    const goal = claims.at(-1)!;
    const isEventual = 'FUOS'.includes(op);
    const meanwhile = claims.length === 2 ? claims[0] : isEventual ? HIGH : LOW;
    const isStep = 'XYZ'.includes(op);
    const now = isEventual
      ? circuit.or(goal, circuit.and(meanwhile, other))
      : circuit.and(goal, circuit.or(meanwhile, other));

    this.bind(bound, isStep ? goal : now);
    this.initial.push('ZHT'.includes(op) ? inputWire(current) : invert(inputWire(current)));
    if (op === 'F' || op === 'U') this.justice.push(circuit.or(invert(inputWire(current)), goal));
    if (op === 'G' || op === 'R') this.isFinite = false;
    return isStep ? other : now;
  }
}
