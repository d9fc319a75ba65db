import fc from 'fast-check';
import { expect, test } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { everyValuation, Reference } from '../model/reference.ts';
import { Encoding } from './encoding.ts';
import { setsOf, unroll } from './solvers.ts';

const { condition } = fc.letrec((tie) => {
  const applying = (kinds, write) =>
    fc
      .tuple(...kinds.map((kind) => (typeof kind === 'string' ? tie(kind) : kind)))
      .map((parts) => write(...parts));
  const infix = (left, op, right) => `(${left} ${op} ${right})`;
  return {
    number: fc.oneof(
      { maxDepth: 4, depthIdentifier: 'expression' },
      fc.constantFrom('a', 'b', 'a', 'b', '1', '3', '(-2)', '1000003'),
      applying(['number', fc.constantFrom('+', '-', '*'), 'number'], infix),
      applying(
        ['number', fc.constantFrom('/', '%'), fc.constantFrom('a', 'b', '3', '(-2)', '(a - b)')],
        infix,
      ),
      applying([fc.constantFrom('min', 'max'), 'number', 'number'], (name, x, y) => `${name}(${x}, ${y})`),
      applying([fc.constantFrom('abs', '-'), 'number'], (name, x) => `${name}(${x})`),
      applying(['condition', 'number', 'number'], (test, x, y) => `(${test} ? ${x} : ${y})`),
      fc.constantFrom('[a, 2, b][a]', '[5, b][b - a]'),
    ),
    condition: fc.oneof(
      { maxDepth: 4, depthIdentifier: 'expression' },
      fc.constantFrom('p', 'enabled(Op)', 'a < b'),
      {
        weight: 3,
        arbitrary: applying(['number', fc.constantFrom('==', '!=', '<', '<=', '>', '>='), 'number'], infix),
      },
      applying(['condition', fc.constantFrom('&&', '||', '->', '=='), 'condition'], infix),
      applying(['condition'], (inner) => `!(${inner})`),
    ),
  };
});

test('BDDs and clauses agree with the reference evaluator in every state', () => {
  const property = fc.property(condition, (text) => {
    const model = modelOf(
      `var a: -5..4\nvar b: 1..6\nvar p: bool\noperation Op(n: 0..2) { requires n * b == a }\ngoal G: ${text}`,
    );
    const { target } = model.goals[0];
    const reference = new Reference(model);
    const encoding = new Encoding(model, () => {});
    const fields = encoding.layout.current;
    const sets = setsOf(encoding, () => {}, 1 << 20);
    const set = sets.of(encoding.allHold(target));
    const solver = unroll(encoding, () => {});
    const fact = solver.at(0, encoding.allHold(target));

    const states = [...everyValuation(model.variables)];
    const expected = states.map((state) => reference.satisfies(state, target));
    expect(states.map((state) => sets.logic.intersects(set, sets.having(fields, state)))).toEqual(expected);
    expect(states.map((state) => solver.isPossible([fact, ...solver.having(0, fields, state)]))).toEqual(
      expected,
    );
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 400) });
});

test('the reference evaluator rounds towards zero, never wraps, and holds nothing that is undefined', () => {
  const holds = (text) => {
    const model = modelOf(`var a: -7..7\nvar zero: 0..1\ngoal G: ${text}`);
    return new Reference(model).satisfies([-7, 0], model.goals[0].target);
  };
  expect(holds('a / 2 == -3 && a % 2 == -1')).toBe(true);
  expect(holds('a * 1000000007 * 1000000007 * 1000000007 < 0')).toBe(true);
  expect([holds('a / zero == 0'), holds('!(a / zero == 0)'), holds('zero == 0 || a / zero == 0')]).toEqual([
    false,
    false,
    true,
  ]);
});
