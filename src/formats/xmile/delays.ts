import { type Formula, infix, literal, reference, type Variable } from './system.ts';

/** The built-ins that are exactly a chain of stocks, with the length of the chain. */
export const CHAINS = new Map([
  ['smth1', { kind: 'smooth', length: 1 }],
  ['smth3', { kind: 'smooth', length: 3 }],
  ['delay1', { kind: 'delay', length: 1 }],
  ['delay3', { kind: 'delay', length: 3 }],
]);

/** Writes out a smooth or a material delay, and gives its result. `add` makes a variable of a formula. */
export function expandChain(
  name: string,
  [input, duration, initial = input]: Formula[],
  add: (role: string, formula: Formula) => Variable,
): Formula {
  const { kind, length } = CHAINS.get(name)!;
  const stageTime = length === 1 ? duration : infix(duration, '/', literal(length));
  let passed = input;
  for (let stage = 0; stage < length; stage++) {
    if (kind === 'smooth') {
      const stock = add('smoothed', initial);
      const change = add('change', infix(infix(passed, '-', reference(stock)), '/', stageTime));
      stock.rate = reference(change);
      passed = reference(stock);
    } else {
      const stock = add('in_transit', infix(initial, '*', stageTime));
      const outflow = add('delayed', infix(reference(stock), '/', stageTime));
      stock.rate = infix(passed, '-', reference(outflow));
      passed = reference(outflow);
    }
  }
  return passed;
}
