import { describe, expect, it } from 'vitest';
import { Circuit } from '../../solvers/circuit/circuit.ts';
import { bitsNeeded } from '../../encoding/field.ts';
import { Arithmetic } from '../../encoding/words.ts';
import { LimitReached } from '../../solvers/limit.ts';
import { seeded } from '../testing/seeded.ts';
import { isQcspTrue, solveQcsp } from './qcsp.ts';

const noPoll = () => {};

function fieldsFor(bounds) {
  let next = 0;
  const fields = bounds.map((range) => ({
    ...range,
    inputs: Array.from({ length: bitsNeeded(range) }, () => next++),
  }));
  const circuit = new Circuit(next, noPoll);
  return { fields, circuit, numbers: new Arithmetic(circuit) };
}

/** A problem, and its matrix as a function of the fields' codes. */
function randomProblem(seed) {
  const { below, pick, chance } = seeded(seed);
  const bounds = Array.from({ length: 2 + below(4) }, () => below(5) - 2).map((min) => ({
    min,
    max: min + below(5),
  }));
  const { fields, circuit, numbers } = fieldsFor(bounds);
  const operations = { add: (a, b) => a + b, subtract: (a, b) => a - b, multiply: (a, b) => a * b };
  function term(depth) {
    const field = pick(fields);
    if (depth === 0) return { word: numbers.valueOf(field), at: (codes) => codes.get(field) };
    const [name, a, b] = [pick(Object.keys(operations)), term(depth - 1), term(below(depth))];
    return { word: numbers[name](a.word, b.word), at: (codes) => operations[name](a.at(codes), b.at(codes)) };
  }
  function condition(depth) {
    const [a, b] = depth === 0 ? [term(below(3)), term(0)] : [condition(depth - 1), condition(depth - 1)];
    if (depth > 0 && chance(0.5)) return { wire: circuit.and(a.wire, b.wire), at: (c) => a.at(c) && b.at(c) };
    if (depth > 0) return { wire: circuit.or(a.wire, b.wire), at: (c) => a.at(c) || b.at(c) };
    if (chance(0.5)) return { wire: numbers.less(a.word, b.word), at: (c) => a.at(c) < b.at(c) };
    return { wire: numbers.equal(a.word, b.word), at: (c) => a.at(c) === b.at(c) };
  }
  const { wire, at } = condition(below(3));
  const prefix = fields.map((field) => ({ quantifier: pick(['exists', 'forall']), fields: [field] }));
  return { problem: { circuit, prefix, matrix: wire }, holds: at };
}

const codesOf = ({ min, max }) => Array.from({ length: max - min + 1 }, (_, i) => min + i);

function bruteForce([block, ...rest], holds, codes = new Map()) {
  if (!block) return holds(codes);
  const [field] = block.fields;
  const wins = (code) => bruteForce(rest, holds, new Map([...codes, [field, code]]));
  return block.quantifier === 'exists' ? codesOf(field).some(wins) : codesOf(field).every(wins);
}

describe('a quantified problem over finite domains', () => {
  it.each([undefined, 'bdd', 'refinement', 'learning'])('agrees with brute force on engine %s', (engine) => {
    for (let seed = 0; seed < 150; seed++) {
      const { problem, holds } = randomProblem(seed);
      const { isTrue, strategy } = solveQcsp(problem, noPoll, { engine });
      expect(isTrue, `seed ${seed}`).toBe(bruteForce(problem.prefix, holds));
      expect(isQcspTrue(problem, noPoll, { engine })).toBe(isTrue);

      const loser = isTrue ? 'forall' : 'exists';
      const opposing = problem.prefix.filter(({ quantifier }) => quantifier === loser);
      const isWon = (codes) => {
        const answers = [...strategy.play((field) => codes.get(field))];
        const fits = answers.every(([{ min, max }, code]) => min <= code && code <= max);
        return fits && holds(new Map([...codes, ...answers])) === isTrue;
      };
      const everyPlay = opposing.map((block) => ({ ...block, quantifier: 'forall' }));
      expect(bruteForce(everyPlay, isWon), `seed ${seed}`).toBe(true);
    }
  });

  function product() {
    const factor = { min: 0, max: 65535 };
    const { fields, circuit, numbers } = fieldsFor([factor, factor, { min: 0, max: 2 ** 32 - 1 }]);
    const [x, y, z] = fields.map((field) => numbers.valueOf(field));
    const prefix = [
      { quantifier: 'forall', fields: fields.slice(0, 2) },
      { quantifier: 'exists', fields: fields.slice(2) },
    ];
    return { fields, problem: { circuit, prefix, matrix: numbers.equal(z, numbers.multiply(x, y)) } };
  }

  it('answers with a product where there are too many plays to list', () => {
    const { fields, problem } = product();
    const { strategy } = solveQcsp(problem, noPoll, { effort: 20_000_000 });
    expect(strategy.play((field) => (field === fields[0] ? 1234 : 4321)).get(fields[2])).toBe(1234 * 4321);
  });

  it('stops at its limit of effort', () => {
    expect(() => solveQcsp(product().problem, noPoll, { effort: 100_000, engine: 'bdd' })).toThrow(
      LimitReached,
    );
  });
});
