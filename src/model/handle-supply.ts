// A model makes only so many handles, and a real system goes on. So a proof must say how far it reaches.

import type { Cause, Explanation } from './diagnostic.ts';
import type { Model, Variable } from './model.ts';
import { nameOfCounter } from './queries.ts';
import { describeType, type EnumType, sizeOf } from './types.ts';
import { countOf, listOf, quoted } from './wording.ts';

/** The types of handle that some call makes, each with the variable that counts them. */
export function suppliesIn({ variables }: Model): { type: EnumType; counter: Variable }[] {
  const made = variables.flatMap(({ result, type }) => (result?.isFresh && type.kind === 'enum' ? type : []));
  const byCounter = new Map(made.map((type) => [nameOfCounter(type), type]));
  return variables.flatMap((counter) => {
    const type = byCounter.get(counter.name);
    return type ? { type, counter } : [];
  });
}

/** Absent where the model makes no handles. */
export function boundOnHandles(model: Model): Explanation | undefined {
  const supplies = suppliesIn(model);
  if (supplies.length === 0) return undefined;
  const bounds = supplies.map(
    ({ type }) => `${countOf(sizeOf(type), 'handle')} of ${quoted(describeType(type))}`,
  );
  // A counter stands where its type is declared.
  const causes = supplies.map(({ type, counter }): Cause => ({
    text: `type ${describeType(type)} = handle(${sizeOf(type)})`,
    span: counter.span,
  }));
  const text = `This is shown only for runs with at most ${listOf(bounds)}: a call that would make another is not permitted.`;
  return { text, causes };
}

/** The reason, with the bound said once. */
export function withBoundOnHandles(model: Model, reason: Explanation): Explanation;
export function withBoundOnHandles(model: Model, reason?: Explanation): Explanation | undefined;
export function withBoundOnHandles(model: Model, reason?: Explanation): Explanation | undefined {
  const bound = boundOnHandles(model);
  if (!bound || reason?.text.includes(bound.text)) return reason;
  return reason
    ? { text: `${reason.text} ${bound.text}`, causes: [...reason.causes, ...bound.causes] }
    : bound;
}
