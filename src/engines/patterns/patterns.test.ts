import { expect, test } from 'vitest';
import { modelOf } from '../../language/testing/models.ts';
import { stuckAtFaults } from '../../model/faults.ts';
import { LimitReached } from '../../solvers/limit.ts';
import { ExplicitCircuit } from '../testing/explicit-circuit.ts';
import { netlistModel, randomNetlist } from '../testing/random-netlist.ts';
import { seeded } from '../testing/seeded.ts';
import { patternsFor } from './patterns.ts';

const MODELS = Number(process.env.MODELS ?? 12);
const never = () => {};

/** Inputs that nothing reads, and enough of them that the states are not tried one by one. */
const SPARE_INPUTS = Array.from({ length: 10 }, (_, i) => `\nINPUT(spare${i})`).join('');

function studyOf(model) {
  const faults = stuckAtFaults(model);
  return {
    faults,
    engine: patternsFor(model, faults, never),
    correct: new ExplicitCircuit(model),
    faulty: faults.map((fault) => new ExplicitCircuit(model, fault)),
  };
}

function expectExact(model, label, seed = 0) {
  const { faults, engine, correct, faulty } = studyOf(model);
  const { patterns, outcomes } = engine.generate();
  const responses = patterns.map((pattern) => faulty.map((each) => each.response(pattern)));
  const matrix = responses.map((row, i) => row.map((response) => response !== correct.response(patterns[i])));
  expect(
    engine.matrix(patterns).map((row) => Array.from(row, Boolean)),
    label,
  ).toEqual(matrix);
  outcomes.forEach((outcome, i) => {
    const isRight = outcome === 'none' ? !correct.stepsToTell(faulty[i]) : matrix[outcome]?.[i];
    expect(isRight, `${label}\n${faults[i].name}: ${outcome}`).toBe(true);
  });

  const { below } = seeded(seed);
  const all = [...faults.keys()];
  patterns.forEach((pattern, i) => {
    const fault = below(faults.length);
    expect(engine.run(pattern), label).toEqual(correct.run(pattern));
    expect(engine.run(pattern, fault), label).toEqual(faulty[fault].run(pattern));
    expect(engine.differing(pattern, all), label).toEqual(matrix[i]);
    expect(engine.differing(pattern, all, fault), label).toEqual(
      responses[i].map((response) => response !== responses[i][fault]),
    );
  });
  for (let round = 0; round < 12; round++) {
    const [a, b] = [below(faults.length), below(faults.length)];
    const found = engine.separate(a, b);
    const steps = faulty[a].stepsToTell(faulty[b]);
    expect(steps ? found.length : found, `${label}\n${faults[a].name}, ${faults[b].name}`).toBe(
      steps ?? 'alike',
    );
    if (steps) expect(faulty[a].response(found), label).not.toBe(faulty[b].response(found));
  }
  return matrix;
}

test('on combinational circuits every answer is that of brute force, and no pattern is spare', () => {
  for (let seed = 0; seed < 2 * MODELS; seed++) {
    const text = randomNetlist(seed, { inputs: 5, gates: 14, outputs: 3 });
    const matrix = expectExact(netlistModel(text), text, seed);
    const isAlone = (fault) => matrix.filter((row) => row[fault]).length === 1;
    for (const row of matrix) {
      expect(
        row.some((isRevealed, fault) => isRevealed && isAlone(fault)),
        text,
      ).toBe(true);
    }
  }
}, 600_000);

test('on sequential circuits every answer is that of brute force', () => {
  for (let seed = 0; seed < MODELS; seed++) {
    const text = randomNetlist(seed, { inputs: 2, gates: 8, flipFlops: 3 });
    expect(expectExact(netlistModel(text), text, seed).length).toBeGreaterThan(0);
  }
}, 600_000);

test('for one fault, bounded search gives a shortest pattern, and induction proves only what is true', () => {
  const kinds = new Set();
  for (let seed = 0; seed < MODELS; seed++) {
    const text = randomNetlist(seed, { inputs: 2, gates: 8, flipFlops: 3, outputs: 1 });
    const { faults, correct, faulty } = studyOf(netlistModel(text));
    const wide = netlistModel(text + SPARE_INPUTS);
    faults.forEach(({ name }, i) => {
      const fault = stuckAtFaults(wide).find((each) => each.name === name);
      const { patterns, outcomes } = patternsFor(wide, [fault], never).generate();
      const steps = correct.stepsToTell(faulty[i]);
      expect(patterns[0]?.length, `${text}\n${name}`).toBe(steps);
      expect(steps && correct.response(patterns[0]) === faulty[i].response(patterns[0])).toBeFalsy();
      kinds.add(steps > 1 ? 'later' : outcomes[0]);
    });
  }
  expect([...kinds]).toEqual(expect.arrayContaining([0, 'later', 'none']));
}, 600_000);

test('a fault that could show only in an unreachable state has no test', () => {
  const twins = 'INPUT(a)\nOUTPUT(y)\np = DFF(a)\nq = DFF(a)\ny = XOR(p, q)';
  const model = netlistModel(twins + SPARE_INPUTS);
  const faults = stuckAtFaults(model).filter(({ name }) => name.startsWith('y/'));
  expect(patternsFor(model, faults, never).generate().outcomes).toEqual(['none', 0]);
});

test('faults that random patterns miss share patterns', () => {
  const model = modelOf(`
    input a, b: bool[24]
    output y, z: bool
    constraint y == (all i in 0..23: a[i])
    constraint z == (some i in 0..23: b[i])`);
  const { engine, correct, faulty } = studyOf(model);
  const { patterns, outcomes } = engine.generate();
  expect(patterns).toHaveLength(25);
  outcomes.forEach((at, i) =>
    expect(faulty[i].response(patterns[at])).not.toBe(correct.response(patterns[at])),
  );
});

test('a hand-written model of parts, choices and definitions is a circuit too', () => {
  const model = modelOf(`
    component Latch(load, value) {
      var held: bool
      init held == false
      machine Clock { 
        initial state On
        On -> On do held := load ? value : held
      }
    }
    input a, b: bool
    output y: bool
    define both = a && b
    part first = Latch(a, b)
    part second = Latch(!both, first.held)
    constraint y == ((both -> second.held) != first.held)`);
  expect(expectExact(model, 'latches').length).toBeGreaterThan(0);
});

test.each([
  ['an open value', 'var x: bool  constraint y == (a && x)'],
  ['a loop', 'var x: bool  constraint y == (a && x)  constraint x == y'],
  ['a further constraint', 'constraint y == a  constraint a'],
  ['two definitions', 'constraint y == a  constraint y == !a'],
  ['a number', 'input n: 0..1  constraint y == (n == 1)'],
  ['arithmetic', 'constraint y == ((a ? 1 : 0) + 1 == 2)'],
  ['an uncontrolled variable', 'uncontrolled u: bool  constraint y == u'],
  ['an unknown first state', 'machine M { initial state S  S -> S do y := a }'],
  ['a guard', 'init !y  machine M { initial state S  S -> S when a do y := a }'],
  ['an operation', 'init !y  operation Set { do y := a }'],
])('a model with %s is left to the general engines', (_, text) => {
  const model = modelOf(`input a: bool  output y: bool  ${text}`.replaceAll('  ', '\n'));
  expect(patternsFor(model, stuckAtFaults(model), never)).toBeUndefined();
});

test('at the time limit, what has been found stands and the rest is undecided', () => {
  const model = netlistModel(randomNetlist(1, { inputs: 20, gates: 300, outputs: 30 }));
  const faults = stuckAtFaults(model);
  const whole = patternsFor(model, faults, never).generate();
  let polls = 0;
  const { patterns, outcomes } = patternsFor(model, faults, () => {
    if (++polls > 1) throw new LimitReached('time', 'Time is up.');
  }).generate();
  const matrix = patternsFor(model, faults, never).matrix(patterns);
  expect(outcomes).toContain('undecided');
  expect(patterns.length).toBeGreaterThan(0);
  const isRight = (outcome, i) =>
    outcome === 'none' ? whole.outcomes[i] === 'none' : matrix[outcome][i] === 1;
  expect(outcomes.every((outcome, i) => outcome === 'undecided' || isRight(outcome, i))).toBe(true);
  expect(patternsFor(model, faults, never).generate()).toEqual(whole);
}, 60_000);
