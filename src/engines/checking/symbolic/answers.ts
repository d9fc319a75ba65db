import type { Wire } from '../../../solvers/circuit/circuit.ts';
import type { Restrictions } from '../../../encoding/system/system.ts';
import { type Bdd, FALSE, TRUE } from '../../../solvers/bdd/index.ts';
import { type Branching, type Outcome, type Path, type Question } from '../question.ts';
import { BranchingChecker } from './branching.ts';
import { fairCore, stumblesOnCycle } from './fairness.ts';
import { longestLength, shortestLength } from './lengths.ts';
import { Exploration, type Machine } from './machine.ts';
import { Trail } from './trail.ts';

const NOT_FOUND: Outcome = { isFound: false };
const MOST_MOVES = 600;

/** Answers one question on one machine. If a limit stops it, it can be asked again, and starts from what it has. */
export class Answerer {
  private readonly machine: Machine;
  private readonly question: Question;
  private readonly goesForward: boolean;
  private product?: Exploration;
  private checker?: BranchingChecker;

  constructor(machine: Machine, question: Question, goesForward: boolean) {
    this.machine = machine;
    this.question = question;
    this.goesForward = goesForward;
  }

  answer(): Outcome {
    const { question } = this;
    switch (question.kind) {
      case 'reach':
        return this.reach(question);
      case 'lasso':
        return this.lasso(question.extra);
      case 'ctl':
      case 'compute': {
        const { machine } = this;
        const checker = (this.checker ??= new BranchingChecker(
          machine.exploration.relation,
          machine.fair,
          machine.justice,
        ));
        const outcome =
          question.kind === 'ctl'
            ? this.branching(checker, question.formula)
            : this.length(checker, question.formula);
        checker.close();
        return outcome;
      }
      case 'deadlock':
        return this.deadlock(question.hasEnded);
      default:
        return this.project(question);
    }
  }

  private setOf(wires: readonly Wire[]): Bdd {
    const { space } = this.machine;
    return space.all(wires.map(space.slice.copy));
  }

  private productWith({ initial, steps }: Restrictions): Exploration {
    const { space, exploration } = this.machine;
    if (steps.length === 0) return exploration;
    if (!this.product) {
      const relation = exploration.relation.narrowedBy(steps.map(space.slice.copy));
      this.product = new Exploration(relation, space.bdd.and(exploration.initial, this.setOf(initial)));
    }
    return this.product;
  }

  private reach({ target: wire, needsFuture, extra }: Question & { kind: 'reach' }): Outcome {
    const { machine } = this;
    const { space } = machine;
    const { bdd } = space;
    const product = this.productWith(extra);
    const sets = [this.setOf([wire])];
    return space.holding(sets, () => {
      if (!this.meets(product, sets[0])) return NOT_FOUND;
      if (needsFuture && space.slice.system.steps.length + space.slice.system.justice.length > 0) {
        const { fair } = machine;
        sets[0] = bdd.and(sets[0], fair);
        if (!this.meets(product, sets[0])) return NOT_FOUND;
      }
      return this.wayTo(product, sets[0]);
    });
  }

  private meets(product: Exploration, target: Bdd): boolean {
    const { bdd } = this.machine.space;
    if (target === FALSE) return false;
    if (this.goesForward) return bdd.intersects(product.reach(target), target);
    const { care } = this.machine;
    const seed = bdd.and(target, care);
    const isEnough = (states: Bdd): boolean => bdd.intersects(states, product.initial);
    return isEnough(product.relation.close('before', [seed, seed], care, isEnough));
  }

  private wayTo({ relation, initial }: Exploration, target: Bdd): Outcome {
    const trail = new Trail(relation, initial);
    trail.goTo(target, TRUE);
    return { isFound: true, path: this.pathOf(trail) };
  }

  private lasso(extra: Restrictions): Outcome {
    const { machine } = this;
    const { space } = machine;
    const product = this.productWith(extra);
    const { relation, initial } = product;
    if (product === machine.exploration) {
      const isEasy = machine.justice.length === 0 && stumblesOnCycle(relation, initial);
      return { isFound: isEasy || space.bdd.intersects(machine.fair, initial) };
    }

    const shared = machine.justice;
    const within = this.goesForward ? product.reach() : machine.care;
    const justice = [...shared, ...space.of(extra.justice.map(space.slice.copy))];
    return space.holding(justice, () => {
      const core = fairCore(relation, within, justice);
      if (!space.bdd.intersects(core, initial)) return NOT_FOUND;
      const trail = new Trail(relation, space.bdd.and(core, initial));
      trail.circle(core, justice);
      return { isFound: true, path: this.pathOf(trail) };
    });
  }

  private branching(checker: BranchingChecker, formula: Branching): Outcome {
    const { space, exploration } = this.machine;
    const { relation, initial } = exploration;
    const isGlobal = this.goesForward && formula.op === 'AG' && !formula.bounds;
    const breaks = checker.where(isGlobal ? formula.operands[0] : formula, false);
    const isFound = isGlobal ? breaks !== FALSE : space.bdd.intersects(breaks, initial);
    const start = space.bdd.and(initial, isFound && !isGlobal ? breaks : this.machine.fair);
    const hasWitness = formula.op.startsWith('E') && !formula.bounds && start !== FALSE;
    if (!isFound && !hasWitness) return NOT_FOUND;
    const trail = new Trail(relation, start);
    const blame = space.holding([start], () => checker.explain(trail, formula, !isFound));
    return { isFound, path: this.pathOf(trail), blame };
  }

  private length(checker: BranchingChecker, { op, operands }: Branching): Outcome {
    const { space, exploration, fair } = this.machine;
    operands.forEach((operand) => checker.where(operand));
    const [start, end] = operands.map((operand) => checker.where(operand));
    const measure = op === 'MIN' ? shortestLength : longestLength;
    return {
      isFound: true,
      value: space.holding([start, end], () => measure(exploration.relation, start, end, fair)),
    };
  }

  private deadlock(hasEnded: Wire): Outcome {
    const { space, exploration } = this.machine;
    const ended = this.setOf([hasEnded]);
    const stuck = space.holding([ended], () => {
      const reached = exploration.reach();
      return space.minus(reached, space.minus(exploration.relation.before(reached), ended));
    });
    return stuck === FALSE ? NOT_FOUND : this.wayTo(exploration, stuck);
  }

  private project({ kind, inputs }: Question & { kind: 'count' | 'moves' }): Outcome {
    const { space, exploration } = this.machine;
    const { bdd, slice } = space;
    const bits = inputs.map((input) => slice.positionOf(input));
    const isAsked = new Set(bits);
    const others = bdd.variableSet([...slice.originals.keys()].filter((input) => !isAsked.has(input)));
    const reached = exploration.reach();
    if (kind === 'count') {
      return { isFound: true, value: String(bdd.count(bdd.exists(reached, others), bdd.variableSet(bits))) };
    }

    function valuesIn(states: Bdd): boolean[][] {
      const values: boolean[][] = [];
      for (let rest = bdd.exists(states, others); rest !== FALSE && values.length <= MOST_MOVES;) {
        values.push(bdd.pick(rest, bits));
        rest = space.minus(rest, bdd.cube(bits, values.at(-1)!));
      }
      return values;
    }
    const changes: [boolean[], boolean[]][] = [];
    for (const from of valuesIn(reached)) {
      const outcomes =
        changes.length > MOST_MOVES
          ? FALSE
          : exploration.relation.after(bdd.and(reached, bdd.cube(bits, from)));
      for (const to of valuesIn(outcomes)) changes.push([from, to]);
    }
    return {
      isFound: true,
      moves: {
        first: valuesIn(exploration.initial),
        changes: changes.slice(0, MOST_MOVES),
        isCutOff: changes.length > MOST_MOVES,
      },
    };
  }

  private pathOf({ states, loop, duties }: Trail): Path {
    const { originals, system } = this.machine.space.slice;
    return { inputs: system.latches.map(({ current }) => originals[current]), states, loop, duties };
  }
}
