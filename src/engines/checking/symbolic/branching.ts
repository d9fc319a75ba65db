import { type Bdd, not, TRUE } from '../../../solvers/bdd/index.ts';
import type { Branching, Outcome } from '../question.ts';
import { fairCore } from './fairness.ts';
import type { Relation } from './relation.ts';
import type { Trail } from './trail.ts';

type Blame = NonNullable<Outcome['blame']>;

/** Evaluates CTL over fair paths. Its results are right within the fair states, and are kept until it is closed. */
export class BranchingChecker {
  private readonly relation: Relation;
  private readonly fair: Bdd;
  private readonly justice: readonly Bdd[];
  private readonly known = new Map<Branching, Bdd>();

  constructor(relation: Relation, fair: Bdd, justice: readonly Bdd[]) {
    this.relation = relation;
    this.fair = fair;
    this.justice = justice;
  }

  close(): void {
    this.known.forEach((set) => this.relation.space.bdd.release(set));
    this.known.clear();
  }

  /** The fair states in which it has that truth. */
  where(formula: Branching, truth = true): Bdd {
    const { bdd } = this.relation.space;
    if (!this.known.has(formula)) this.known.set(formula, bdd.keep(this.evaluate(formula)));
    const set = this.known.get(formula)!;
    return bdd.and(this.fair, truth ? set : not(set));
  }

  /** Extends a trail, whose end has that truth, for as long as one path can show why. Returns the part at which it stops. */
  explain(trail: Trail, formula: Branching, truth: boolean): Blame {
    const { space } = this.relation;
    const { op, operands, bounds, part } = formula;
    const stop = (): Blame => {
      trail.narrowTo(TRUE);
      return { part, truth, step: trail.states.length - 1 };
    };
    if (op === '!') return formula.wire === undefined ? this.explain(trail, operands[0], !truth) : stop();
    if (formula.wire !== undefined || bounds) return stop();
    if (!/^[AE]/.test(op)) {
      const place = stop();
      const reason = this.reasonAmong(formula, truth, trail.here);
      return reason ? this.explain(trail, ...reason) : place;
    }
    if (op.startsWith('E') !== truth) return stop();

    const sets = [this.fair, ...operands.map((operand) => this.where(operand, truth))];
    const [through, target] = sets.slice(-2);
    return space.holding(sets, () => {
      if (op[1] === 'X') trail.step(target);
      else if (op === 'EF' || op === 'AG' || op === 'EU') trail.goTo(target, through);
      else {
        const place = stop();
        const breaksEarly = op === 'AU' && trail.goTo(space.bdd.and(through, target), target);
        if (breaksEarly) return this.explain(trail, operands[0], false);
        trail.circle(fairCore(this.relation, target, this.justice), this.justice);
        return place;
      }
      return this.explain(trail, operands.at(-1)!, truth);
    });
  }

  /** An operand that gives a connective its truth in a state: the last that has more to tell, or else the last. */
  private reasonAmong(
    { op, operands }: Branching,
    truth: boolean,
    state: Bdd,
  ): [Branching, boolean] | undefined {
    const { bdd } = this.relation.space;
    const reasons = operands
      .map((operand): [Branching, boolean] => [operand, bdd.intersects(state, this.where(operand))])
      .filter(
        ([, value], i) => op === '==' || op === '!=' || value === (op === '->' && i === 0 ? !truth : truth),
      );
    return reasons.findLast(([{ wire }]) => wire === undefined) ?? reasons.at(-1);
  }

  private evaluate({ op, operands, wire, bounds }: Branching): Bdd {
    const { relation, fair } = this;
    const { space } = relation;
    const { bdd } = space;
    if (wire !== undefined) return space.of([space.slice.copy(wire)])[0];
    operands.forEach((operand) => this.where(operand));
    // A universal operator is the opposite of an existential one over the opposites of its operands.
    const isDual = op.startsWith('A') && !(op === 'AU' && bounds);
    const sets = operands.map((operand) => this.where(operand, !isDual));
    const [a, b] = sets;
    const step = (states: Bdd): Bdd => bdd.and(fair, relation.before(states));
    const until = (through: Bdd, target: Bdd): Bdd => relation.close('before', [target, target], through);
    const bounded = (goal: Bdd, join: 'and' | 'or', earlier: (states: Bdd) => Bdd): Bdd => {
      const inside = space.iterate(
        goal,
        (states) => bdd[join](states, earlier(states)),
        bounds!.max - bounds!.min,
      );
      return space.iterate(inside, earlier, bounds!.min);
    };

    const set = space.holding(sets, () => {
      switch (op) {
        case '!':
          return not(a);
        case '&&':
          return space.intersection(sets);
        case '||':
          return space.union(sets);
        case '->':
          return bdd.or(not(a), b);
        case '==':
        case '!=':
          return bdd.xor(a, op === '==' ? not(b) : b);
        case 'EX':
        case 'AX':
          return step(a);
        case 'EF':
        case 'AG':
          return bounds ? bounded(a, 'or', step) : until(fair, a);
        case 'EG':
        case 'AF':
          return bounds ? bounded(a, 'and', step) : fairCore(relation, a, this.justice);
        case 'EU':
          return bounds ? bounded(b, 'or', (states) => bdd.and(a, step(states))) : until(a, b);
        default: {
          if (bounds) return bounded(b, 'or', (states) => space.minus(a, step(space.minus(fair, states))));
          sets.push(fairCore(relation, b, this.justice));
          return until(b, bdd.or(sets[2], bdd.and(a, b)));
        }
      }
    });
    return isDual ? not(set) : set;
  }
}
