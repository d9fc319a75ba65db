import type { Span } from '../../model/diagnostic.ts';
import type { MutationKind } from '../../model/faults.ts';

/** One small change to the syntax. */
export interface Change {
  kind: MutationKind;
  /** What it does, in the words of the source. */
  text: string;
  span: Span;
  /** What the span then says, where it is replaced. */
  written?: string;
  node: object;
  /** The fields of the node that are different. */
  fields: object;
}

/** Each further value or state is one more mutant for every transition, and tells little that the first ones do not. */
const MOST_ALTERNATIVES = 3;

/** Some of the other items, going round from the given one. */
export function alternativesTo<T>(own: T, items: readonly T[]): T[] {
  const position = items.indexOf(own);
  const count = Math.min(MOST_ALTERNATIVES, items.length - Number(position >= 0));
  return Array.from({ length: count }, (_, i) => items[(position + 1 + i) % items.length]);
}

export function without<T>(items: readonly T[], item: T): T[] {
  return items.filter((other) => other !== item);
}

/** The checker knows nodes by their identity, as it does the clock of a `for`. So they are changed in place, and put back. */
export function whileChanged<T>({ node, fields }: Change, work: () => T): T {
  const before = Object.fromEntries(
    Object.keys(fields).map((key) => [key, Reflect.get(node, key) as unknown]),
  );
  Object.assign(node, fields);
  try {
    return work();
  } finally {
    Object.assign(node, before);
  }
}
