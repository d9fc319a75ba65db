import { exactNumber, type Term, type Z3 } from './z3.ts';

/** A sum of multiples. What is multiplied is a variable, or a product, quotient or remainder that stays as it is. */
export type Sum = Map<Term, number>;

/** Its factors have no common divisor, and the first is positive. Either bound may be infinite. */
export interface Constraint {
  sum: Sum;
  min: number;
  max: number;
}

/** Constraints that hold together, one for each sum, under a key that spells the sum. */
export type Cube = Map<string, Constraint>;

export function addTo(sum: Sum, part: Term, factor: number): void {
  const total = exactNumber((sum.get(part) ?? 0) + exactNumber(factor));
  if (total === 0) sum.delete(part);
  else sum.set(part, total);
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : greatestCommonDivisor(b, a % b);
}

/** The constraint must be consistent with the cube. */
export function constrain(cube: Cube, { sum, min, max }: Constraint): void {
  if (sum.size === 0 || (min === -Infinity && max === Infinity)) return;
  const parts = [...sum].sort(([a], [b]) => Number(a) - Number(b));
  const divisor = Math.sign(parts[0][1]) * [...sum.values()].reduce(greatestCommonDivisor, 0);
  const reduced = parts.map(([part, factor]): [Term, number] => [part, factor / divisor]);
  const [low, high] = divisor > 0 ? [min, max] : [max, min];
  const key = reduced.join(' ');
  const known = cube.get(key);
  cube.set(key, {
    sum: new Map(reduced),
    // Adding 0 turns -0 into 0.
    min: Math.max(known?.min ?? -Infinity, Math.ceil(low / divisor)) + 0,
    max: Math.min(known?.max ?? Infinity, Math.floor(high / divisor)) + 0,
  });
}

export function termOfCube(z3: Z3, cube: Cube): Term {
  const constraints = [...cube.keys()].sort().map((key) => {
    const { sum, min, max } = cube.get(key)!;
    const parts = [...sum].map(([part, factor]) =>
      factor === 1 ? part : z3.apply('*', z3.number(factor), part),
    );
    return z3.between(z3.apply('+', ...parts), min, max);
  });
  return z3.apply('and', ...constraints);
}

function contains(outer: Cube, inner: Cube): boolean {
  for (const [key, { min, max }] of outer) {
    const other = inner.get(key);
    if (!other || other.min < min || other.max > max) return false;
  }
  return true;
}

/** The first cube widened by the second, if that holds all of it but for one sum, whose ranges touch. */
function widened(cube: Cube, neighbour: Cube): Cube | undefined {
  let gain: [string, Constraint] | undefined;
  for (const [key, { sum, min, max }] of neighbour) {
    const own = cube.get(key);
    if (own && min <= own.min && own.max <= max) continue;
    if (!own || gain || own.min > max + 1 || min > own.max + 1) return undefined;
    gain = [key, { sum, min: Math.min(min, own.min), max: Math.max(max, own.max) }];
    if (gain[1].min === own.min && gain[1].max === own.max) return undefined;
  }
  if (!gain) return undefined;
  const wider = new Map(cube).set(...gain);
  if (gain[1].min === -Infinity && gain[1].max === Infinity) wider.delete(gain[0]);
  return wider;
}

/** Adds a cube to a union, and joins what can be seen to belong together without a solver. */
export function unite(cubes: Cube[], added: Cube): void {
  const pending = [added];
  for (let cube = pending.pop(); cube; cube = pending.pop()) {
    if (cubes.some((other) => contains(other, cube!))) continue;
    for (const other of cubes) cube = widened(cube, other) ?? cube;
    for (const other of cubes.splice(0)) {
      if (contains(cube, other)) continue;
      const wider = widened(other, cube);
      if (wider) pending.push(wider);
      else cubes.push(other);
    }
    cubes.push(cube);
  }
}
