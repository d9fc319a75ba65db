// Values that come from the system under test, and so may be anything.

/** Stands for a value that JSON cannot carry, such as an object that is a handle, a 64-bit number or NaN. */
export interface Opaque {
  $opaque: number | 'number';
  text: string;
}

const LONGEST_SHOWN = 200;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

export function isOpaque(value: unknown): value is Opaque {
  return isObject(value) && '$opaque' in value;
}

/** Equal for equal values, in whatever order their fields come. */
export function canonical(value: unknown): string {
  const sorted = (fields: object): object =>
    Object.fromEntries(Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(value, (_, part: unknown) =>
    isObject(part) && !Array.isArray(part) ? sorted(part) : part,
  );
}

/** As the key of an object. */
export function keyFor(value: unknown): string {
  if (isOpaque(value)) return value.text;
  return typeof value === 'string' ? value : canonical(value);
}

/** A text is in quotes, so that `"1"` differs from `1`. */
export function describeForeign(value: unknown): string {
  if (value === undefined || value === null) return 'nothing';
  const text = isOpaque(value) ? value.text : JSON.stringify(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}
