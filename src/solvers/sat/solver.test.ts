import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { LimitReached } from '../limit.ts';
import { SatSolver, literal, negate } from './index.ts';
import {
  Circuit,
  adderMiter,
  factoring,
  multiplierMiter,
  pigeonhole,
  random3Sat,
} from './testing/formulas.ts';

const range = (length) => Array.from({ length }, (_, index) => index);

function load({ variables, clauses }, options?) {
  const solver = new SatSolver(options);
  for (let i = 0; i < variables; i++) solver.addVariable();
  for (const clause of clauses) solver.addClause(clause);
  return solver;
}

const satisfies = (solver, clauses) => clauses.every((clause) => clause.some((lit) => solver.value(lit)));

test('incremental answers, models and cores agree with brute force', () => {
  const variables = 8;
  const holds = (row, lit) => ((row >> (lit >> 1)) & 1) !== (lit & 1);
  const anyLit = fc.nat(2 * variables - 1);
  const anyClauses = fc.array(fc.array(anyLit, { minLength: 2, maxLength: 4 }), { maxLength: 6 });
  const anyCall = fc.tuple(anyClauses, fc.nat(4), fc.array(anyLit, { maxLength: 4 }));
  fc.assert(
    fc.property(fc.array(anyCall, { maxLength: 30, size: 'max' }), (calls) => {
      const solver = load({ variables, clauses: [] });
      let rows = range(1 << variables);
      let assumptions: number[] = [];
      const allows = (lits) => rows.some((row) => lits.every((lit) => holds(row, lit)));
      for (const [clauses, shared, fresh] of calls) {
        for (const clause of clauses) {
          solver.addClause(clause);
          rows = rows.filter((row) => clause.some((lit) => holds(row, lit)));
        }
        assumptions = [...assumptions.slice(0, shared), ...fresh];
        const answer = solver.solve(assumptions);
        expect(answer).toBe(allows(assumptions) ? 'sat' : 'unsat');
        const model = range(variables).map((variable) => literal(variable, !solver.value(literal(variable))));
        const isJustified =
          answer === 'sat'
            ? allows(model) && assumptions.every((lit) => model.includes(lit))
            : !allows(solver.core()) && solver.core().every((lit) => assumptions.includes(lit));
        expect(isJustified).toBe(true);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('free variables are false, and a model outlives later calls', () => {
  const [a, b] = [literal(0), literal(1)];
  const solver = load({ variables: 2, clauses: [[a], [b, negate(b)]] });
  expect(solver.solve()).toBe('sat');
  const added = range(200).map(() => literal(solver.addVariable()));
  solver.addClause([]);
  expect(solver.solve([b])).toBe('unsat');
  expect(solver.core()).toEqual([]);
  expect([a, b, added[199], negate(added[199])].map((lit) => solver.value(lit))).toEqual([
    true,
    false,
    false,
    true,
  ]);
});

test('a literal without a variable is refused', () => {
  expect(() => new SatSolver().addClause([literal(0)])).toThrow('belongs to no variable');
  expect(() => new SatSolver().solve([-1])).toThrow('belongs to no variable');
});

test.each([
  ['pigeonhole', pigeonhole(7)],
  ['multiplier miter', multiplierMiter(6)],
  ['adder miter', adderMiter(4, 8)],
  ['factoring a prime', factoring(134_217_757, 14)],
])('%s is refuted, after enough conflicts to simplify the clauses', (_, formula) => {
  const solver = load(formula);
  expect(solver.solve()).toBe('unsat');
  expect(solver.conflicts).toBeGreaterThan(2000);
});

test.each(range(6))('the model planted in hard random formula %i is not lost', (seed) => {
  // Both all true and all false are models, which leaves no bias to follow; flipping variables hides them.
  const random = seededRandom(seed);
  const flips = range(220).map(() => random(2));
  const clauses = [seed, seed + 100]
    .flatMap((half) => random3Sat(220, half).clauses)
    .filter((clause) => new Set(clause.map((lit) => lit & 1)).size === 2)
    .slice(0, 1050)
    .map((clause) => clause.map((lit) => lit ^ flips[lit >> 1]));
  const solver = load({ variables: 220, clauses });
  expect(solver.solve()).toBe('sat');
  expect(satisfies(solver, clauses)).toBe(true);
});

test('eliminated variables can be assumed, constrained and read', () => {
  const width = 11;
  const circuit = new Circuit();
  const [a, b] = [circuit.word(width), circuit.word(width)];
  const product = circuit.multiply(a, b, 2 * width);
  const solver = load(circuit);
  const random = seededRandom(1);
  const spell = (value) => product.map((lit, bit) => ((value >> bit) & 1 ? lit : negate(lit)));
  const factors = range(1 << width);

  while (solver.conflicts < 25_000) {
    const value = random(1 << (2 * width - 1));
    const isProduct = factors.some((factor) => value % factor === 0 && value / factor < 1 << width);
    expect(solver.solve(spell(value))).toBe(isProduct ? 'sat' : 'unsat');
    if (!isProduct) continue;
    expect(satisfies(solver, circuit.clauses)).toBe(true);

    // The inputs fix every gate, so a new copy of one cannot take the other value.
    const model = (lit) => (solver.value(lit) ? lit : negate(lit));
    const gate = model(literal(random(circuit.variables)));
    const copy = literal(solver.addVariable());
    solver.addClause([negate(gate), copy]);
    const inputs = [...a, ...b].map(model);
    expect(solver.solve([...inputs, negate(copy)])).toBe('unsat');
    expect(solver.solve([...inputs, negate(model(literal(random(circuit.variables))))])).toBe('unsat');
  }
});

test('the core of a hard problem leaves out what is irrelevant', () => {
  const { variables, clauses } = pigeonhole(7);
  const selectors = range(10).map((i) => literal(variables + i));
  const guarded = clauses.map((clause, i) => (i < 8 ? [...clause, negate(selectors[i])] : clause));
  const solver = load({ variables: variables + 10, clauses: guarded });
  expect(solver.solve(selectors.toReversed())).toBe('unsat');
  expect(new Set(solver.core())).toEqual(new Set(selectors.slice(0, 8)));
  expect(solver.solve(selectors.slice(1))).toBe('sat');
  expect(satisfies(solver, guarded)).toBe(true);
});

test('the limit on conflicts holds for one call', () => {
  const solver = load(pigeonhole(7));
  expect(solver.solve([], 100)).toBe('unknown');
  expect(solver.solve([], 100)).toBe('unknown');
  expect(solver.conflicts).toBeGreaterThanOrEqual(200);
  expect(solver.conflicts).toBeLessThanOrEqual(202);
  expect(solver.solve()).toBe('unsat');
});

test('a poll that always throws only interrupts, the same way every time', () => {
  const formula = factoring(24_019 * 30_011, 15);
  const poll = () => {
    throw new LimitReached('time', 'Out of time.');
  };
  const [first, second] = range(2).map(() => {
    const solver = load(formula, { poll });
    for (let interruptions = 0; ; interruptions++) {
      try {
        return { answer: solver.solve(), holds: satisfies(solver, formula.clauses), interruptions };
      } catch (error) {
        if (!(error instanceof LimitReached)) throw error;
      }
    }
  });
  expect(first).toMatchObject({ answer: 'sat', holds: true });
  expect(first.interruptions).toBeGreaterThan(5);
  expect(second).toEqual(first);
});
