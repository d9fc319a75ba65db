import type { Explanation } from './diagnostic.ts';
import type { Model, Variable } from './model.ts';
import { quoted } from './wording.ts';

/** It only settles which of several next values a step gives, and means nothing to a user. */
export function isChoice({ role, isTransient = false }: Variable): boolean {
  return role === 'bookkeeping' && isTransient;
}

/** In terms of the variable whose value is chosen. */
export function explainChoice({ variables }: Model, id: number): Explanation {
  const { name, span } = variables[variables[id].beside!];
  return {
    text: `The system chooses among several values for ${quoted(name)}.`,
    causes: [{ text: name, span }],
  };
}
