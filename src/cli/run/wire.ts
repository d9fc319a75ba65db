import { inspect } from 'node:util';
import type { Shape } from '../../suites/export/shapes.ts';
import { isObject, isOpaque, type Opaque } from '../../suites/run/foreign.ts';

/** Carries a JavaScript adapter's values as JSON. Those that JSON would change stay here, and travel as numbers. */
export class Wire {
  private readonly numbers = new Map<unknown, number>();
  private readonly values: unknown[] = [];
  /** Taken once, since an object may change and is still the same handle. */
  private readonly texts: string[] = [];

  /** Goes by the shape, because a field may be a getter, as the status of a `Response` is. */
  encode(value: unknown, shape: Shape): unknown {
    if (shape.kind === 'scalar' || !isObject(value)) return this.encodeScalar(value);
    if (shape.kind === 'record') {
      return Object.fromEntries(
        shape.fields.map((each) => [each.name, this.encode(value[each.name], each.shape)]),
      );
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, this.encode(each, shape.element)]),
    );
  }

  decode(value: unknown): unknown {
    if (isOpaque(value)) return this.values[Number(value.$opaque)];
    if (Array.isArray(value)) return value.map((each) => this.decode(each));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, this.decode(each)]));
  }

  private encodeScalar(value: unknown): unknown {
    if (value === undefined || value === null) return null;
    const isPlainNumber = typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
    if (isPlainNumber || typeof value === 'string' || typeof value === 'boolean') return value;
    if (!this.numbers.has(value)) {
      const number = this.values.push(value) - 1;
      this.numbers.set(value, number);
      this.texts.push(textOf(value));
    }
    const number = this.numbers.get(value)!;
    return { $opaque: number, text: this.texts[number] } satisfies Opaque;
  }
}

/** As it would be as a key, where it can be one. */
function textOf(value: unknown): string {
  const { toString } = value as { toString?: () => string };
  return typeof toString === 'function' ? toString.call(value) : inspect(value);
}
