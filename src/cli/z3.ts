import type { Z3Library } from '../jobs/prepare.ts';

export async function loadZ3(): Promise<Z3Library> {
  const [{ init }, { default: start }] = await Promise.all([
    import('z3-solver/build/low-level'),
    import('z3-solver/build/z3-built'),
  ]);
  return init(start);
}
