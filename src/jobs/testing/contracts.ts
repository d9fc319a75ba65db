import { Explicit } from '../../engines/testing/brute-force.ts';
import { randomContract } from '../../engines/testing/random-contract.ts';
import { modelOf } from '../../language/testing/models.ts';

/** The same behaviour with `int` for each range, so that Z3 solves what brute force can check. */
export function unbounded(text) {
  return text
    .replace(/^(\w+ (\w+)): (-?\d+)\.\.(\d+)$/gm, '$1: int\nconstraint $3 <= $2 && $2 <= $4')
    .replace(/\(n: (-?\d+)\.\.(\d+)\) \{/g, '(n: int) { requires $1 <= n && n <= $2');
}

/** Random models without a flaw, each written out. Every tenth is for Z3. */
export function soundModels(count, random = randomContract) {
  return Array.from({ length: Number(process.env.MODELS ?? count) }, (_, seed) => {
    const text = random(seed);
    const explicit = new Explicit(modelOf(text));
    const model = seed % 10 === 4 ? modelOf(unbounded(text)) : explicit.model;
    return { seed, label: `${seed}:\n${text}\n`, explicit, model };
  }).filter(({ explicit }) => !explicit.hasFlaw());
}

/** All steps from the given states. */
export function stepsFrom(explicit, states) {
  return states.flatMap((state) =>
    explicit.calls.flatMap((call) =>
      (explicit.successors(state, call) ?? []).map((next) => ({ state, call, next })),
    ),
  );
}
