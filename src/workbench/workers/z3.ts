import { init } from 'z3-solver/build/low-level';
import start from 'z3-solver/build/z3-built';
import address from 'z3-solver/build/z3-built.wasm?url';
import type { Z3Library } from '../../jobs/prepare.ts';

export function loadZ3(): Promise<Z3Library> {
  return init(start, { locateFile: () => address }).catch((error: unknown) => {
    throw new Error(
      'Unbounded integers need Z3, which could not be loaded. Its first use takes a connection.',
      { cause: error },
    );
  });
}
