import type { Model, Variable } from '../model/model.ts';
import { refinementOf } from '../model/refinement.ts';
import { type Bounds, boundsOf } from '../model/types.ts';
import { quoted } from '../model/wording.ts';
import { withInexactReadings } from './inexact.ts';
import { Unrefinable } from './refined.ts';
import { type Expected, isBounds, mapValues, type SuiteStep } from './suite.ts';

/** Beyond so many numbers, several stretches are given as one range. */
const MOST_LISTED = 64;

export interface Tolerant {
  variable: Variable;
  tolerance: number;
}

/** The whole-number outputs and results that may be off, by name. A quantity's tolerance is about its landmarks. */
export function tolerancesOf(model: Model): Map<string, Tolerant> {
  const refined = new Set(model.refinements.flatMap(({ variables }) => variables));
  const tolerant = new Map<string, Tolerant>();
  for (const id of refined) {
    const variable = model.variables[id];
    const { tolerance } = refinementOf(model, id).settings;
    const isWhole = variable.type.kind === 'range' || variable.type.kind === 'int';
    if (tolerance && isWhole && variable.role === 'output') {
      tolerant.set(variable.name, { variable, tolerance });
    }
  }
  return tolerant;
}

/** What is allowed grows by the tolerance. A test goes on only with a reading that no unwanted value could give. */
export function withTolerances(model: Model, steps: SuiteStep[]): SuiteStep[] {
  const tolerant = tolerancesOf(model);
  if (tolerant.size === 0) return steps;
  const widenedAll = (values: SuiteStep['expect']): SuiteStep['expect'] =>
    mapValues(values, (name, expected) => widened(expected, tolerant.get(name)?.tolerance));

  return steps.map((step) => {
    const when = mapValues(step.when, (name, wanted) =>
      tolerant.has(name) ? unmistakable(wanted, step.allowed?.[name], tolerant.get(name)!) : wanted,
    );
    const links = step.links
      ?.filter(({ given }) => !Object.keys(given).some((name) => tolerant.has(name)))
      .map(({ given, allowed }) => ({ given, allowed: widenedAll(allowed)! }));
    return withInexactReadings(
      { ...step, expect: widenedAll(step.expect), when, allowed: widenedAll(step.allowed), links },
      ({ name }) => tolerant.get(name)?.tolerance ?? 0,
      (name) => tolerant.get(name)!.variable.span,
    );
  });
}

export function widened(expected: Expected, tolerance?: number): Expected {
  if (!tolerance) return expected;
  const stretches = around(stretchesOf(expected), tolerance);
  const listed = Number.isInteger(tolerance) ? listOf(stretches) : undefined;
  return listed ?? rangeOf({ min: stretches[0].min, max: stretches.at(-1)!.max });
}

function unmistakable(
  wanted: Expected,
  allowed: Expected | undefined,
  { variable, tolerance }: Tolerant,
): Expected {
  const others = without(stretchesOf(allowed ?? boundsOf(variable.type)), stretchesOf(wanted));
  const stretches = without(around(stretchesOf(wanted), tolerance), around(others, tolerance));
  if (stretches.length === 0) {
    throw new Unrefinable(
      variable.span,
      `With a tolerance of ${tolerance}, no reading of ${quoted(variable.name)} shows which way a test must go on.`,
    );
  }
  const widest = stretches.reduce((a, b) => (b.max - b.min > a.max - a.min ? b : a));
  return listOf(stretches) ?? rangeOf(widest);
}

function stretchesOf(expected: Expected): Bounds[] {
  if (isBounds(expected)) return [{ min: expected.min ?? -Infinity, max: expected.max ?? Infinity }];
  const numbers = [expected].flat().map(Number);
  return numbers.sort((a, b) => a - b).map((number) => ({ min: number, max: number }));
}

/** For stretches in order. Those with no whole number between them are joined. */
function around(stretches: readonly Bounds[], tolerance: number): Bounds[] {
  const joined: Bounds[] = [];
  for (const { min, max } of stretches) {
    const last = joined.at(-1);
    if (last && min - tolerance <= Math.floor(last.max) + 1) last.max = max + tolerance;
    else joined.push({ min: min - tolerance, max: max + tolerance });
  }
  return joined;
}

function without(stretches: Bounds[], gaps: readonly Bounds[]): Bounds[] {
  const cut = ({ min, max }: Bounds, gap: Bounds): Bounds[] => {
    if (gap.max < min || max < gap.min) return [{ min, max }];
    const below = { min, max: Math.ceil(gap.min) - 1 };
    const above = { min: Math.floor(gap.max) + 1, max };
    return [below, above].filter(
      (part) => part.min <= part.max && part.min < Infinity && part.max > -Infinity,
    );
  };
  return gaps.reduce((rest, gap) => rest.flatMap((stretch) => cut(stretch, gap)), stretches);
}

/** The whole numbers in several stretches, if they are few. */
function listOf(stretches: readonly Bounds[]): number[] | undefined {
  const sizeOf = ({ min, max }: Bounds): number => Math.floor(max) - Math.ceil(min) + 1;
  const size = stretches.reduce((sum, stretch) => sum + sizeOf(stretch), 0);
  if (stretches.length === 1 || size > MOST_LISTED) return undefined;
  return stretches.flatMap((stretch) =>
    Array.from({ length: sizeOf(stretch) }, (_, offset) => Math.ceil(stretch.min) + offset),
  );
}

function rangeOf({ min, max }: Bounds): Expected {
  return { min: min > -Infinity ? min : undefined, max: max < Infinity ? max : undefined };
}
