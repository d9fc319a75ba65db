import { createRequire } from 'node:module';
import { prepare } from '../prepare.ts';

const require = createRequire(import.meta.url);

/** The model, once a job can run on it. */
export async function prepared(model) {
  await prepare([model], () =>
    require('z3-solver/build/low-level').init(require('z3-solver/build/z3-built')),
  );
  return model;
}
