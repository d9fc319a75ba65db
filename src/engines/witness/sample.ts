import type { Law } from '../../encoding/qualitative/laws.ts';
import type { Timeline } from '../../encoding/timeline.ts';
import { isLandmark, numberOf } from '../../model/quantity.ts';
import { refinementOf } from '../../model/refinement.ts';
import type { Bounds } from '../../model/types.ts';
import { seededRandom } from '../../solvers/random.ts';

/** A strictly rising function, with its inverse. */
export interface Rising {
  at: (x: number) => number;
  inverse: (y: number) => number;
}

/** One choice of numbers for all that a qualitative model leaves unsaid. */
export class Sample {
  /** For each quantity. */
  readonly landmarks = new Map<number, number[]>();
  /** Made on first use, because a function without corresponding values may pass through any point. */
  readonly functions = new Map<Law, Rising>();
  readonly offsets = new Map<string, number>();
  private readonly weights = new Map<Law, number>();
  /** The size of a value that no landmark bounds. */
  private readonly unit: number;
  private readonly below: (bound: number) => number;

  constructor({ source, quantities }: Timeline, seed: number) {
    this.below = seededRandom(seed);
    const knowns = quantities.map(({ id, type }) => {
      const { entries } = refinementOf(source, id);
      return type.landmarks.map((name) =>
        Number(entries.find((entry) => entry.name === name)?.value ?? numberOf(name)),
      );
    });
    const sizes = [
      1,
      ...knowns
        .flat()
        .map(Math.abs)
        .filter((size) => size > 0 && size < Infinity),
    ];
    this.unit = sizes[this.below(sizes.length)];

    const byType = new Map<string, number[]>();
    for (const [i, { id, type }] of quantities.entries()) {
      const shared = type.name === undefined ? undefined : byType.get(type.name);
      this.landmarks.set(id, shared ?? this.filledIn(knowns[i]));
      if (type.name !== undefined) byType.set(type.name, this.landmarks.get(id)!);
    }
  }

  /** Between 0.05 and 0.95. */
  fraction(): number {
    return 0.05 + 0.9 * (this.below(1000) / 1000);
  }

  /** Between a quarter and 4, evenly in its logarithm. */
  scale(): number {
    return 16 ** this.fraction() / 4;
  }

  weightOf(law: Law): number {
    if (!this.weights.has(law)) this.weights.set(law, this.scale());
    return this.weights.get(law)!;
  }

  within({ min, max }: Bounds): number {
    if (min === max) return min;
    if (Number.isFinite(max - min)) return min + (max - min) * this.fraction();
    const distance = this.unit * this.scale();
    if (Number.isFinite(min)) return min + distance;
    return Number.isFinite(max) ? max - distance : distance - this.unit;
  }

  boundsOf(id: number, code: number): Bounds {
    const numbers = this.landmarks.get(id)!;
    return { min: numbers[code >> 1], max: numbers[isLandmark(code) ? code >> 1 : (code >> 1) + 1] };
  }

  /** Straight between the points, and straight on beyond them. */
  risingThrough(given: readonly [number, number][]): Rising {
    const points = given.toSorted(([a], [b]) => a - b);
    const [[firstX, firstY], [lastX, lastY]] = [points[0], points.at(-1)!];
    const all: [number, number][] = [
      [firstX - 1, firstY - this.scale()],
      ...points,
      [lastX + 1, lastY + this.scale()],
    ];
    const along =
      (from: 0 | 1, to: 0 | 1) =>
      (value: number): number => {
        const beyond = all.findIndex((point) => point[from] >= value);
        const i = beyond < 0 ? all.length - 1 : Math.max(beyond, 1);
        const [left, right] = [all[i - 1], all[i]];
        return right[to] + ((value - right[from]) * (right[to] - left[to])) / (right[from] - left[from]);
      };
    return { at: along(0, 1), inverse: along(1, 0) };
  }

  private filledIn(known: readonly number[]): number[] {
    const numbers: number[] = [];
    known.forEach((number, i) => {
      const max = known.slice(i).find((later) => !Number.isNaN(later)) ?? Infinity;
      numbers.push(
        Number.isNaN(number)
          ? this.within({ min: numbers.at(-1) ?? (max > 0 ? 0 : -Infinity), max })
          : number,
      );
    });
    return numbers;
  }
}
