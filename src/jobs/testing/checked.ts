import { readSmv } from '../../formats/smv/read.ts';
import { checkAlone } from '../check.ts';
import { reviewSmv } from '../review.ts';

export function smvModelOf(text) {
  const { model, faults, diagnostics } = readSmv({ path: 'model.smv', text });
  const [error] = model ? reviewSmv(model, faults) : diagnostics;
  if (error) throw new Error(`${error.span.line}: ${error.message}\n${text}`);
  return model;
}

export function checked(model) {
  return checkAlone({ model, count: true }, () => {});
}

/** Whether the converted model has variables that the count of states leaves out. */
export function hasBookkeeping({ variables }) {
  return variables.some(({ role }) => role === 'bookkeeping');
}
