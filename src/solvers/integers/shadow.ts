import { addTo, constrain, type Constraint, type Cube, type Sum, termOfCube } from './cube.ts';
import { implicantOf } from './implicant.ts';
import type { Prover } from './prover.ts';
import { exactNumber, type Term, type Z3 } from './z3.ts';

/** Beyond this many pairs of bounds, it is better to take only the piece around the model. */
const MOST_PAIRS = 16;

/** A cube without the variables, for which some values of them satisfy the given one. The prover's model satisfies both. */
export function shadowOf(prover: Prover, cube: Cube, variables: readonly Term[]): Cube {
  const { z3 } = prover;
  let [rest, stubborn] = [cube, [...variables]];
  for (let count = Infinity; stubborn.length < count;) {
    count = stubborn.length;
    stubborn = stubborn.filter((variable) => {
      const smaller = without(z3, rest, variable);
      rest = smaller ?? rest;
      return !smaller;
    });
  }
  if (stubborn.length === 0) return rest;
  const { context } = z3;
  const { Z3: api } = z3.library;
  // The projection reads each variable's value, and the model gets one for a free variable only when it is asked.
  z3.variablesIn(termOfCube(z3, rest)).forEach((variable) => prover.valueOf(variable));
  const bound = stubborn.map((variable) => api.to_app(context, variable));
  return implicantOf(
    prover,
    z3.checked(api.qe_model_project(context, prover.solution.model, bound, termOfCube(z3, rest))),
  );
}

/** Fourier–Motzkin elimination where it is exact over the integers. It is many times quicker than asking Z3. */
function without(z3: Z3, cube: Cube, variable: Term): Cube | undefined {
  const result: Cube = new Map();
  const bounds: Constraint[] = [];
  for (const [key, constraint] of cube) {
    const isBuried = [...constraint.sum.keys()].some(
      (part) => part !== variable && z3.variablesIn(part).has(variable),
    );
    if (isBuried) return undefined;
    const factor = constraint.sum.get(variable);
    if (factor === undefined) result.set(key, constraint);
    else bounds.push(factor > 0 ? constraint : scaled(constraint, -1));
  }

  const isUnit = ({ sum }: Constraint): boolean => sum.get(variable) === 1;
  const equation = bounds.find((bound) => bound.min === bound.max && isUnit(bound));
  const pairs = equation
    ? bounds.map((bound) => [equation, bound])
    : bounds.flatMap((one, i) => bounds.slice(0, i).map((other) => [one, other]));
  const isWide = ({ min, max, sum }: Constraint): boolean => max - min + 1 >= sum.get(variable)!;
  const isExact =
    equation ||
    (bounds.every(isWide) && pairs.length <= MOST_PAIRS && pairs.every((pair) => pair.some(isUnit)));
  if (!isExact) return undefined;
  for (const [one, other] of pairs) {
    const [a, b] = [scaled(one, other.sum.get(variable)!), scaled(other, -one.sum.get(variable)!)];
    b.sum.forEach((factor, part) => addTo(a.sum, part, factor));
    constrain(result, { sum: a.sum, min: exactBound(a.min + b.min), max: exactBound(a.max + b.max) });
  }
  return result;
}

function exactBound(bound: number): number {
  return Number.isFinite(bound) ? exactNumber(bound) : bound;
}

function scaled({ sum, min, max }: Constraint, factor: number): Constraint {
  const product: Sum = new Map();
  sum.forEach((own, part) => addTo(product, part, own * factor));
  const [low, high] = (factor > 0 ? [min, max] : [max, min]).map((bound) => exactBound(bound * factor));
  return { sum: product, min: low, max: high };
}
