import { mutantsOf } from '../../language/mutation/mutants.ts';
import { analysisOf } from '../../language/testing/models.ts';
import { mutate } from '../mutate.ts';

export const NO_TESTS = { generator: 'telltale', format: 1, model: 'model', goals: [], tests: [] };

export function mutantsIn(text) {
  const { model, context } = analysisOf(text);
  return { model, mutants: mutantsOf(model, context) };
}

/** The suite goes through JSON, as it does for a user. */
export function mutated(text, suite = NO_TESTS, shard?) {
  const source = { path: 'model.tell', text, imports: [] };
  return mutate({ source, suite: JSON.parse(JSON.stringify(suite)), shard });
}

export function statusesIn({ suite }) {
  return Object.fromEntries(suite.mutation.mutants.map(({ name, status }) => [name, status]));
}
