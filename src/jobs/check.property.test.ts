import { expect, test } from 'vitest';
import { Lane, LANES } from '../engines/checking/lanes.ts';
import { Referee } from '../engines/checking/referee.ts';
import { Explicit } from '../engines/testing/brute-force.ts';
import { ExplicitChecker } from '../engines/testing/explicit-checker.ts';
import { randomModel, withFinalStates } from '../engines/testing/random-model.ts';
import { randomProperties } from '../engines/testing/random-properties.ts';
import { modelOf } from '../language/testing/models.ts';
import { openCase } from './check-case.ts';
import { checkAlone } from './check.ts';

const MODELS = Number(process.env.MODELS ?? 80);

const cases = Array.from({ length: MODELS }, (_, seed) => {
  const text = `${seed % 2 ? withFinalStates(randomModel(seed)) : randomModel(seed)}\n${randomProperties(seed)}`;
  const model = modelOf(text);
  const oracle = new ExplicitChecker(new Explicit(model));
  const properties = model.properties.filter(({ kind }) => kind !== 'fair');
  const verdicts = properties.map((property) => oracle.verdictOn(property));
  return { label: `seed ${seed}:\n${text}\n`, model, oracle, properties, verdicts };
});

const verdictsIn = (result) => result.verdicts.map(({ verdict }) => verdict);
const never = () => {};

function checkWith(name, model) {
  const { docket, result } = openCase({ model }, never);
  const lane = docket && new Lane(name, docket.inquiry.problem, never);
  for (const index of docket?.round(name) ?? []) {
    docket.note(name, index, lane.attempt(index, name === 'clauses' ? 100_000 : Infinity));
  }
  return result();
}

async function raceFavouring(winner, model) {
  const { docket, result } = openCase({ model }, never);
  function start(name, { onAnswer }) {
    const lane = new Lane(name, docket.inquiry.problem, never);
    let timer;
    const ask = (index) =>
      (timer = setTimeout(() => onAnswer(lane.attempt(index, 20_000)), name === winner ? 0 : 3));
    return { ask, stop: () => clearTimeout(timer) };
  }
  if (docket) await new Referee(docket, never).race({ start, cores: LANES.length, canCollect: false });
  return result();
}

test('the random properties of each logic have every verdict', () => {
  const kinds = cases.flatMap(({ properties, verdicts }) =>
    properties.map(({ kind }, i) => `${kind} ${verdicts[i]}`),
  );
  for (const wanted of ['ltl', 'ctl'].flatMap((kind) =>
    ['holds', 'fails', 'vacuous'].map((each) => `${kind} ${each}`),
  )) {
    expect(kinds.filter((each) => each === wanted).length, wanted).toBeGreaterThanOrEqual(10);
  }
});

test('some of the random models have runs that end', () => {
  expect(cases.filter(({ oracle }) => oracle.ended.includes(true)).length).toBeGreaterThanOrEqual(5);
});

test('verdicts, counts and the shortest ways to a deadlock are those of explicit search', () => {
  for (const { label, model, oracle, verdicts } of cases) {
    const result = checkAlone({ model, count: true }, never);
    expect(verdictsIn(result), label).toEqual(verdicts);
    const counted = model.variables.flatMap(({ role }, id) => (role === 'bookkeeping' ? [] : id));
    const states = new Set(oracle.states.map((state) => counted.map((id) => state[id]).join()));
    expect(result.reachableStates, label).toBe(String(states.size));
    const stuck = oracle.distanceTo(
      oracle.graph.successors.map((next, node) => next.length === 0 || oracle.ended[node]),
    );
    expect(result.deadlock?.steps?.length, label).toBe(stuck);
  }
});

test.each(LANES)(
  'the %s engine alone gives no wrong verdict, and shortest and fair counterexamples',
  (lane) => {
    let decided = 0;
    for (const { label, model, oracle, properties, verdicts } of cases) {
      checkWith(lane, model).verdicts.forEach(({ verdict, evidence }, i) => {
        if (verdict === 'undecided') return;
        decided += 1;
        const { kind, name, formula } = properties[i];
        expect(verdict, label + name).toBe(verdicts[i]);
        if (kind === 'invariant' && verdict === 'fails') {
          expect(evidence.steps.length, label).toBe(
            oracle.distanceTo(oracle.where(formula.expr).map((holds) => !holds)),
          );
        }
        const loop = evidence?.loop === undefined ? undefined : evidence.steps.slice(evidence.loop);
        for (const { formula: fairness } of loop
          ? model.properties.filter((each) => each.kind === 'fair')
          : []) {
          expect(
            loop.some(({ state }) => oracle.explicit.reference.satisfies(state, [fairness])),
            label + name,
          ).toBe(true);
        }
      });
    }
    expect(decided).toBeGreaterThan(2 * MODELS);
  },
);

test('whichever engine wins a race, the verdicts and the traces are the same', async () => {
  for (const { label, model, verdicts } of cases.slice(0, MODELS / 4)) {
    const [first, ...others] = await Promise.all(LANES.map((lane) => raceFavouring(lane, model)));
    expect(verdictsIn(first), label).toEqual(verdicts);
    for (const other of others) expect(other.verdicts, label).toEqual(first.verdicts);
  }
});
