import type { Expr } from '../../model/expr.ts';
import type { Bounds } from '../../model/types.ts';
import { Formulas } from '../../solvers/integers/formulas.ts';
import { exactNumber } from '../../solvers/integers/z3.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Predicate } from '../../solvers/logic.ts';
import type { Wire } from '../../solvers/circuit/circuit.ts';
import type { Encoding } from '../encoding.ts';
import type { Field } from '../field.ts';
import { LONGEST_LIST, StateSets } from '../state-sets.ts';
import { Atoms } from './atoms.ts';
import { type Integers, variableOf } from './integers.ts';

/** So many values are tried one by one, where a remainder or a product leaves holes between them. */
const MOST_TRIED = 4 * LONGEST_LIST;

/** The sets of a model with unbounded integers. */
export class IntegerSets extends StateSets {
  readonly logic: Formulas;
  private readonly integers: Integers;

  constructor(encoding: Encoding, poll: Poll) {
    super(encoding, poll);
    this.integers = encoding.integers!;
    this.logic = new Formulas(this.integers.z3, this.integers.ranges, () => this.spend(0));
  }

  of(wire: Wire): Predicate {
    return this.logic.of(this.integers.formulaOf(wire));
  }

  having(fields: readonly Field[], codes: readonly number[]): Predicate {
    const { z3 } = this.integers;
    return this.logic.of(
      z3.apply('and', ...fields.map((field, i) => z3.between(variableOf(field), codes[i], codes[i]))),
    );
  }

  choose(set: Predicate, fields: readonly Field[], favourites?: readonly number[][]): number[] {
    return this.logic.prover.choose(this.logic.termOf(set), fields.map(variableOf), favourites);
  }

  onlyValuesIn(set: Predicate, fields: readonly Field[]): (number | undefined)[] {
    const values = this.logic.prover.onlyValues(this.logic.termOf(set), fields.map(variableOf));
    return values.map((value) => (value === undefined ? undefined : exactNumber(value)));
  }

  relationsIn(set: Predicate): Expr[] {
    const { z3, layout } = this.integers;
    const atoms = new Atoms(
      z3,
      new Map(layout.current.map((field, id) => [variableOf(field), { kind: 'variable', id, next: false }])),
    );
    const relations = this.logic
      .constraintsIn(set)
      .filter(({ sum }) => sum.size > 1 || z3.shapeOf([...sum.keys()][0]).op !== 'variable')
      .flatMap((constraint) => atoms.of(constraint));
    return [...new Map(relations.map((expr) => [JSON.stringify(expr), expr])).values()];
  }

  count(): undefined {
    return undefined;
  }

  protected between(field: Field, { min, max }: Bounds): Predicate {
    return this.logic.of(this.integers.z3.between(variableOf(field), min, max));
  }

  protected listed(values: Predicate, field: Field): number[] | undefined {
    const pieces = this.piecesOf(values, field);
    if (pieces.reduce((count, { min, max }) => count + max - min + 1, 0) > MOST_TRIED) return undefined;
    const codes = pieces.flatMap(({ min, max, hasHoles }) =>
      Array.from({ length: max - min + 1 }, (_, offset) => min + offset).filter(
        (code) => !hasHoles || !this.logic.isEmpty(this.logic.cofactor(values, this.having([field], [code]))),
      ),
    );
    const distinct = [...new Set(codes)].sort((a, b) => a - b);
    return distinct.length > LONGEST_LIST ? undefined : distinct;
  }

  protected boundsOf(values: Predicate, field: Field): Bounds {
    const pieces = this.piecesOf(values, field);
    return { min: Math.min(...pieces.map(({ min }) => min)), max: Math.max(...pieces.map(({ max }) => max)) };
  }

  protected runAround(values: Predicate, field: Field, code: number): Bounds {
    const piece = this.piecesOf(values, field).find(
      ({ min, max, hasHoles }) => !hasHoles && min <= code && code <= max,
    );
    return { min: piece?.min ?? code, max: piece?.max ?? code };
  }

  private piecesOf(values: Predicate, field: Field): (Bounds & { hasHoles: boolean })[] {
    return this.logic.cubesOf(values).map((cube) => {
      const own = [...cube.values()].find(({ sum }) => sum.size === 1 && sum.has(variableOf(field)));
      return {
        min: Math.max(field.min, own?.min ?? -Infinity),
        max: Math.min(field.max, own?.max ?? Infinity),
        hasHoles: cube.size > (own ? 1 : 0),
      };
    });
  }
}
