import type { Model } from '../model/model.ts';
import { unboundedIn } from '../model/queries.ts';
import { Z3, type Z3Library } from '../solvers/integers/z3.ts';

export type { Z3Library };

let loading: Promise<Z3Library> | undefined;

/** To be awaited before each job. Z3 is large, so it is loaded once, and only for a model with unbounded integers. */
export async function prepare(models: readonly Model[], loadZ3: () => Promise<Z3Library>): Promise<void> {
  if (!models.some(unboundedIn)) return;
  loading ??= loadZ3().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  Z3.restart(await loading);
}
