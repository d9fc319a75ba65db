/** An ordinary differential equation. `slopes` also leaves every dependent number as it is at that point. */
export type Slopes = (values: Float64Array) => Float64Array;

const ACCURACY = 1e-8;

/** One step of the classical Runge-Kutta method. */
export function rungeKutta(slopes: Slopes, from: Float64Array, length: number): Float64Array {
  const towards = (direction: Float64Array, part: number): Float64Array =>
    from.map((value, i) => value + part * length * direction[i]);
  const first = slopes(from);
  const second = slopes(towards(first, 0.5));
  const third = slopes(towards(second, 0.5));
  const fourth = slopes(towards(third, 1));
  return from.map((value, i) => value + (length * (first[i] + 2 * second[i] + 2 * third[i] + fourth[i])) / 6);
}

/** A step of at most the given length whose error is small, and the length to try next. Undefined if there is none. */
export function accurateStep(
  slopes: Slopes,
  from: Float64Array,
  most: number,
): { to: Float64Array; length: number; next: number } | undefined {
  for (let length = most; length > 1e-12; length /= 2) {
    const to = rungeKutta(slopes, rungeKutta(slopes, from, length / 2), length / 2);
    const rough = rungeKutta(slopes, from, length);
    const error = to.reduce(
      (worst, value, i) => Math.max(worst, Math.abs(value - rough[i]) / (1 + Math.abs(value))),
      0,
    );
    if (error <= ACCURACY) return { to, length, next: error < ACCURACY / 32 ? 2 * length : length };
  }
  return undefined;
}
