import type { AbstractMachine } from '../engines/partitions/abstract-machine.ts';
import { describeExpr } from '../language/printer/expression.ts';
import type { Model } from '../model/model.ts';

export const INEXACT = 'Too many states can be reached to follow them all, so some of this may never happen.';

export function describeAbstractState(
  model: Model,
  { condition }: AbstractMachine['states'][number],
): string {
  if (!condition) return '(too long to write)';
  const text = describeExpr(model, condition);
  return text === 'true' ? 'any state' : text;
}
