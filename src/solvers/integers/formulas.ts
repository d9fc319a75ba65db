import { LimitReached, type Poll } from '../limit.ts';
import { FALSE, type Logic, not, type Predicate, TRUE } from '../logic.ts';
import { constrain, type Constraint, type Cube, termOfCube, unite } from './cube.ts';
import { implicantOf } from './implicant.ts';
import { Prover } from './prover.ts';
import { shadowOf } from './shadow.ts';
import type { Term, Z3 } from './z3.ts';

export interface Range {
  min: number;
  max: number;
}

/** With what is left of each formula that they have been eliminated from. */
interface Quantified {
  variables: ReadonlySet<Term>;
  shadows: Map<Term, Cube[]>;
}

interface Replacement {
  from: Term[];
  to: Term[];
}

const MOST_CUBES = 3000;

/**
 * Sets of integer vectors as Z3's formulas. Connectives only build terms; a quantifier is eliminated at once, which
 * leaves unions of cubes. A variable's range goes without saying.
 */
export class Formulas implements Logic {
  /** Nothing is collected before the job ends. */
  maxNodes = Infinity;
  readonly nodeCount = 0;
  readonly prover: Prover;
  private readonly z3: Z3;
  private readonly ranges: ReadonlyMap<Term, Range>;
  private readonly terms: Term[];
  private readonly predicates = new Map<Term, Predicate>();
  private readonly emptiness = new Map<Predicate, boolean>([
    [FALSE, true],
    [TRUE, false],
  ]);
  private readonly nothing = this.variableSet([]);

  constructor(z3: Z3, ranges: ReadonlyMap<Term, Range>, poll: Poll) {
    this.z3 = z3;
    this.ranges = ranges;
    this.prover = new Prover(z3, poll);
    this.terms = [z3.apply('or')];
    this.predicates.set(z3.apply('or'), FALSE).set(z3.apply('and'), TRUE);
    ranges.forEach(({ min, max }, variable) => this.prover.assert(z3.between(variable, min, max)));
  }

  get work(): number {
    return this.prover.work;
  }

  of(term: Term): Predicate {
    const { op, operands } = this.z3.shapeOf(term);
    if (op === 'not') return not(this.of(operands[0]));
    if (!this.predicates.has(term)) this.predicates.set(term, 2 * (this.terms.push(term) - 1));
    return this.predicates.get(term)!;
  }

  termOf(f: Predicate): Term {
    return f % 2 === 0 ? this.terms[f / 2] : this.z3.apply('not', this.terms[not(f) / 2]);
  }

  and(f: Predicate, g: Predicate): Predicate {
    if (f > g) return this.and(g, f);
    if (f === FALSE || f === not(g)) return FALSE;
    return f === TRUE || f === g ? g : this.of(this.z3.apply('and', this.termOf(f), this.termOf(g)));
  }

  or(f: Predicate, g: Predicate): Predicate {
    return not(this.and(not(f), not(g)));
  }

  xor(f: Predicate, g: Predicate): Predicate {
    return this.ite(f, not(g), g);
  }

  ite(f: Predicate, g: Predicate, h: Predicate): Predicate {
    return g === h ? g : this.or(this.and(f, g), this.and(not(f), h));
  }

  isEmpty(f: Predicate): boolean {
    if (!this.emptiness.has(f)) {
      const { prover } = this;
      const term = this.termOf(f);
      this.emptiness.set(f, !prover.holds(term) && !prover.isPossible(term));
    }
    return this.emptiness.get(f)!;
  }

  areSame(f: Predicate, g: Predicate): boolean {
    return this.isEmpty(this.xor(f, g));
  }

  implies(f: Predicate, g: Predicate): boolean {
    return !this.intersects(f, not(g));
  }

  intersects(f: Predicate, g: Predicate): boolean {
    return !this.isEmpty(this.and(f, g));
  }

  compact(f: Predicate): Predicate {
    return this.eliminate(f, this.nothing);
  }

  support(f: Predicate): number[] {
    return [...this.z3.variablesIn(this.termOf(f))].map(Number);
  }

  variableSet(variables: readonly number[]): Quantified {
    return { variables: new Set(variables.map(asTerm)), shadows: new Map() };
  }

  exists(f: Predicate, quantified: Quantified): Predicate {
    return this.mentions(this.termOf(f), quantified) ? this.eliminate(f, quantified) : f;
  }

  andExists(f: Predicate, g: Predicate, quantified: Quantified): Predicate {
    return this.exists(this.and(f, g), quantified);
  }

  renaming(pairs: readonly (readonly [number, number])[]): Replacement {
    return { from: pairs.map(([from]) => asTerm(from)), to: pairs.map(([, to]) => asTerm(to)) };
  }

  rename(f: Predicate, { from, to }: Replacement): Predicate {
    return this.of(this.z3.substituted(this.termOf(f), from, to));
  }

  cofactor(f: Predicate, values: Predicate): Predicate {
    const { z3 } = this;
    const equations = this.conjunctsOf(this.termOf(values)).map((equation) => z3.shapeOf(equation).operands);
    const [from, to] = [0, 1].map((side) => equations.map((operands) => operands[side]));
    return this.of(z3.simplified(z3.substituted(this.termOf(f), from, to)));
  }

  /** The set as a union. */
  cubesOf(f: Predicate): Cube[] {
    return this.shadowsOf(this.termOf(f), this.nothing);
  }

  constraintsIn(f: Predicate): Constraint[] {
    const cubes = this.independentParts(this.termOf(f)).flatMap((part) => this.shadowsOf(part, this.nothing));
    return cubes.flatMap((cube) => [...cube.values()]);
  }

  keep(f: Predicate): Predicate {
    return f;
  }

  release(): void {}

  tidy(): void {}

  collect(): void {}

  private mentions(term: Term, { variables }: Quantified): boolean {
    return [...this.z3.variablesIn(term)].some((variable) => variables.has(variable));
  }

  /** Parts that share no variable stay apart, or their cubes would multiply. */
  private eliminate(f: Predicate, quantified: Quantified): Predicate {
    const { z3 } = this;
    const results: Term[] = [];
    for (const part of this.independentParts(this.termOf(f))) {
      const cubes = this.shadowsOf(part, this.mentions(part, quantified) ? quantified : this.nothing);
      if (cubes.length === 0) return FALSE;
      const union = z3.apply('or', ...sorted(cubes.map((cube) => termOfCube(z3, cube))));
      this.nothing.shadows.set(union, cubes);
      results.push(...this.conjunctsOf(union));
    }
    const result = this.of(z3.apply('and', ...sorted(results)));
    this.emptiness.set(result, false);
    return result;
  }

  private shadowsOf(term: Term, quantified: Quantified): Cube[] {
    if (!quantified.shadows.has(term)) {
      const alternatives = this.alternativesOf(term);
      const [first, ...others] =
        alternatives.length > 1
          ? alternatives.map((each) => this.shadowsOf(each, quantified))
          : [this.enumerate(term, quantified)];
      const cubes = [...first];
      for (const cube of others.flat()) unite(cubes, cube);
      quantified.shadows.set(term, cubes);
    }
    return quantified.shadows.get(term)!;
  }

  /** The two sides of what `or` has made, whose cubes may be known already. */
  private alternativesOf(term: Term): Term[] {
    const { op, operands } = this.z3.shapeOf(term);
    const negated = op === 'not' ? this.z3.shapeOf(operands[0]) : undefined;
    return negated?.op === 'and' ? negated.operands.map((each) => this.termOf(not(this.of(each)))) : [term];
  }

  private enumerate(term: Term, { variables }: Quantified): Cube[] {
    const { z3, prover } = this;
    const bound = [...z3.variablesIn(term)].filter((variable) => variables.has(variable));
    const cubes: Cube[] = [];
    prover.supposing(term, () => {
      for (let count = 0; prover.isSatisfiable(); count++) {
        if (count > MOST_CUBES) {
          throw new LimitReached('memory', 'A set of states falls into too many pieces.');
        }
        const cube = implicantOf(prover, term);
        for (const variable of bound) {
          constrain(cube, { sum: new Map([[variable, 1]]), ...this.ranges.get(variable)! });
        }
        const shadow = this.withoutRanges(shadowOf(prover, cube, bound));
        unite(cubes, shadow);
        if (cubes[0].size === 0) return;
        prover.assert(z3.apply('not', termOfCube(z3, shadow)));
      }
    });
    return cubes;
  }

  private withoutRanges(cube: Cube): Cube {
    const result: Cube = new Map();
    for (const { sum, min, max } of cube.values()) {
      const range = sum.size === 1 ? this.ranges.get([...sum.keys()][0]) : undefined;
      constrain(result, {
        sum,
        min: range && min <= range.min ? -Infinity : min,
        max: range && max >= range.max ? Infinity : max,
      });
    }
    return result;
  }

  private conjunctsOf(root: Term): Term[] {
    const { z3 } = this;
    const found = new Set([root]);
    const conjuncts: Term[] = [];
    for (const term of found) {
      const { op, operands } = z3.shapeOf(term);
      const negated = op === 'not' ? z3.shapeOf(operands[0]) : undefined;
      if (op === 'and') operands.forEach((operand) => found.add(operand));
      else if (negated?.op === 'or') {
        negated.operands.forEach((operand) => found.add(z3.apply('not', operand)));
      } else if (negated?.op === 'not') found.add(negated.operands[0]);
      else if (op !== 'true' && negated?.op !== 'false') conjuncts.push(term);
    }
    return conjuncts;
  }

  private independentParts(term: Term): Term[] {
    let parts: { conjuncts: Term[]; variables: Set<Term> }[] = [];
    for (const conjunct of this.conjunctsOf(term)) {
      const own = [...this.z3.variablesIn(conjunct)];
      const linked = parts.filter(({ variables }) => own.some((variable) => variables.has(variable)));
      parts = parts.filter((part) => !linked.includes(part));
      parts.push({
        conjuncts: [conjunct, ...linked.flatMap(({ conjuncts }) => conjuncts)],
        variables: new Set([...own, ...linked.flatMap(({ variables }) => [...variables])]),
      });
    }
    return parts.map(({ conjuncts }) => this.z3.apply('and', ...sorted(conjuncts)));
  }
}

/** Z3's terms are addresses, and a `Logic` knows its variables as numbers. */
export function asTerm(variable: number): Term {
  return variable as unknown as Term;
}

function sorted(terms: Term[]): Term[] {
  return terms.toSorted((a, b) => Number(a) - Number(b));
}
