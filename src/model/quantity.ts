import { type Bounds, boundsOf, everyCode, type QuantityType } from './types.ts';

// What the codes of a quantity mean.

export const SIGNED: QuantityType = {
  kind: 'quantity',
  landmarks: ['-inf', '0', 'inf'],
  intervals: [null, null, null],
  saturating: false,
};

export function isLandmark(code: number): boolean {
  return code % 2 === 0;
}

/** The number that a landmark stands for by its name alone, or NaN. */
export function numberOf(landmark: string): number {
  if (landmark === 'inf' || landmark === '-inf') return landmark === 'inf' ? Infinity : -Infinity;
  return /^-?\d+(\.\d+)?$/.test(landmark) ? Number(landmark) : NaN;
}

export function isInfinite({ landmarks }: QuantityType, code: number): boolean {
  return isLandmark(code) && Math.abs(numberOf(landmarks[code / 2])) === Infinity;
}

export function infinitiesOf(type: QuantityType): number[] {
  return everyCode(type).filter((code) => isInfinite(type, code));
}

/** The ends of the type that a quantity can reach in a finite time. */
export function finiteEndsOf(type: QuantityType): number[] {
  return [0, boundsOf(type).max].filter((code) => !isInfinite(type, code));
}

/** The codes that a landmark or a named interval covers. */
export function codesNamed({ landmarks, intervals }: QuantityType, name: string): Bounds | undefined {
  if (landmarks.includes(name)) return { min: 2 * landmarks.indexOf(name), max: 2 * landmarks.indexOf(name) };
  return intervals.includes(name)
    ? { min: 2 * intervals.indexOf(name) + 1, max: 2 * intervals.lastIndexOf(name) + 1 }
    : undefined;
}

/** The sign of a value, where the landmarks that are numbers tell it. */
export function signOf({ landmarks }: QuantityType, code: number): -1 | 0 | 1 | undefined {
  const numbers = landmarks.map(numberOf);
  if (isLandmark(code) && numbers[code / 2] === 0) return 0;
  if (numbers.some((number, i) => 2 * i <= code && number >= 0)) return 1;
  return numbers.some((number, i) => 2 * i >= code && number <= 0) ? -1 : undefined;
}
