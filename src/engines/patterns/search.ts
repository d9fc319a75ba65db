import type { Pattern, Stuck } from './circuit.ts';
import { type Cube, OPEN } from './cube.ts';
import { explore } from './explore.ts';
import { Formula } from './formula.ts';
import { constantFor, Miter, originsOf, type Pair, type Rivals } from './miter.ts';
import { requireReachable } from './reachable.ts';
import { Region } from './region.ts';
import type { Bench } from './simulation.ts';

export type Separation = Pattern | 'alike' | 'undecided';

const CONFLICTS = { combinational: 200_000, sequential: 2_000, withinCube: 30 };
const LONGEST_UNROLLING = 64;

/** A shortest pattern that tells the rivals apart. For a sequential circuit, each method may take `work`. */
export function separate(bench: Bench, rivals: Rivals, work: number): Separation {
  if (!bench.circuit.isSequential) return unroll(bench, rivals, 1, CONFLICTS.combinational, Infinity);
  if (areAlikeByInduction(bench, rivals)) return 'alike';
  const explored = explore(bench, rivals, work);
  if (explored !== 'undecided') return explored;
  const found = unroll(bench, rivals, LONGEST_UNROLLING, CONFLICTS.sequential, work);
  return found === 'alike' ? 'undecided' : found;
}

/** A short search for a pattern within the cube that reveals the fault. */
export function revealWithin(bench: Bench, cube: Cube, fault: Stuck, region: Region): Pattern | undefined {
  const formula = new Formula(bench.effort);
  const miter = new Miter(bench, formula, { fault }, region, [], cube);
  if (formula.solve(miter.difference(bench.circuit.isOutput), CONFLICTS.withinCube) !== 'sat') {
    return undefined;
  }
  return [miter.inputCodes((node) => (cube.values[node] === OPEN ? 0 : cube.values[node]))];
}

function stepFrom(bench: Bench, formula: Formula, rivals: Rivals, state: readonly Pair[]): Miter {
  return new Miter(bench, formula, rivals, new Region(bench, originsOf(bench, rivals, state)), state);
}

/** Here 'alike' means alike for so many steps. */
function unroll(bench: Bench, rivals: Rivals, length: number, conflicts: number, work: number): Separation {
  const { registers, isOutput } = bench.circuit;
  const hasWorkLeft = bench.effort.allow(work);
  const formula = new Formula(bench.effort);
  const steps: Miter[] = [];
  let state = registers.map(({ initial }): Pair => [constantFor(initial), constantFor(initial)]);
  while (steps.length < length) {
    if (!hasWorkLeft()) return 'undecided';
    const step = stepFrom(bench, formula, rivals, state);
    steps.push(step);
    const answer = formula.solve(step.difference(isOutput), conflicts);
    if (answer === 'sat') return steps.map((each) => each.inputCodes());
    if (answer === 'unknown') return 'undecided';
    state = registers.map(({ next }) => step.pairAt(next));
  }
  return 'alike';
}

/** Looks for registers that stay equal once they are, and whose being equal makes the outputs equal. */
function areAlikeByInduction(bench: Bench, rivals: Rivals): boolean {
  const { registers, outputs, isOutput } = bench.circuit;
  const equal = new Set(registers);
  for (;;) {
    const formula = new Formula(bench.effort);
    const state = registers.map((register): Pair => {
      const value = formula.fresh();
      return [value, equal.has(register) ? value : formula.fresh()];
    });
    if (!rivals.reference) {
      requireReachable(
        bench,
        formula,
        state.map(([own]) => own),
      );
    }
    const step = stepFrom(bench, formula, rivals, state);
    const isWatched = isOutput.slice();
    for (const { next } of equal) isWatched[next] = 1;
    const answer = formula.solve(step.difference(isWatched), CONFLICTS.sequential);
    if (answer !== 'sat') return answer === 'unsat';
    if (outputs.some((node) => step.differsAt(node))) return false;
    for (const register of equal) {
      if (step.differsAt(register.next)) equal.delete(register);
    }
  }
}
