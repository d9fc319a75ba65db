import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BarrierSearch } from '../engines/safety/barriers.ts';
import { safeguardsIn } from '../engines/safety/safeguards.ts';
import { without } from '../engines/safety/weaken.ts';
import { Explicit } from '../engines/testing/brute-force.ts';
import { randomModel } from '../engines/testing/random-model.ts';
import { modelOf } from '../language/testing/models.ts';
import { isBarrierGoal, nameOfBarrier } from '../suites/barriers.ts';
import { contractOf } from '../suites/export/contract.ts';
import { scriptsOf } from '../suites/export/script.ts';
import { play } from '../suites/testing/play-script.ts';
import { safetyVerdictsOf } from '../suites/testing/safety-verdicts.ts';
import { machines, systemOf } from '../suites/testing/timed-machines.ts';
import { generate } from './generate.ts';

const MODELS = Number(process.env.MODELS ?? 150);
const MONITOR = { poll() {}, reachDepth() {} };

function canHappen(model) {
  const explicit = new Explicit(model);
  const [{ target, assuming, via }] = model.goals;
  const holds = (state, clauses) => explicit.reference.satisfies(state, clauses);
  const points = new Map();
  function visit(state, before) {
    const passed = before < via.length && holds(state, [via[before]]) ? before + 1 : before;
    if (holds(state, assuming)) points.set(`${state} ${passed}`, { state, passed });
  }
  explicit.initial.forEach((state) => visit(state, 0));
  for (const { state, passed } of points.values()) {
    if (passed === via.length && holds(state, target)) return true;
    for (const call of explicit.calls) {
      explicit.successors(state, call)?.forEach((next) => visit(next, passed));
    }
  }
  return false;
}

/** In these, a system without a barrier differs from the correct one in ways that fail no test. */
const AWKWARD_SEEDS = [405, 479];

const cases = [...new Set([...Array(MODELS).keys(), ...AWKWARD_SEEDS])]
  .map((seed) => {
    const text = randomModel(seed).replace('goal G', 'hazard G');
    return { seed, text, label: `seed ${seed}:\n${text}\n`, model: modelOf(text) };
  })
  .filter(({ model }) => !canHappen(model) && !new Explicit(model).hasFlaw())
  .map((each) => ({ ...each, ...generate({ model: each.model, cover: 'hazards' }) }))
  .filter(({ suite }) => !suite.goals[0].vacuous)
  .map((each) => ({
    ...each,
    barriers: [...new BarrierSearch(each.model, each.model.goals[0], MONITOR).barriers()],
  }));

const keyOf = ({ kind, span, superior }) => `${kind} ${span.start} ${superior?.span.start}`;
const keysOf = (sets) => new Set(sets.map((set) => set.map(keyOf).sort().join()));
const ofSize = ({ barriers }, size) =>
  barriers.map(({ safeguards }) => safeguards).filter((set) => set.length === size);

test('the random models have every kind of barrier and of test', () => {
  const goals = cases.flatMap(({ suite }) => suite.goals.filter(isBarrierGoal));
  const seen = new Set([
    ...goals.flatMap(({ barrier }) => [
      barrier.asserts,
      barrier.safeguards.length,
      ...barrier.safeguards.map(({ kind }) => kind),
    ]),
    ...cases.flatMap(({ suite }) =>
      suite.tests.flatMap(({ steps }) => steps.map(({ refused }) => refused && 'refused')),
    ),
  ]);
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'never',
      'outputs',
      'refused',
      1,
      2,
      'precondition',
      'guard',
      'constraint',
      'effect',
    ]),
  );
});

test('the single barriers are the safeguards without which the hazard can happen', () => {
  for (const each of cases) {
    const expected = safeguardsIn(each.model).filter((one) => canHappen(without(each.model, [one])));
    expect(keysOf(ofSize(each, 1)), each.label).toEqual(keysOf(expected.map((one) => [one])));
  }
});

test('a guard is a barrier exactly if the hazard can happen with ‘true’ written in its place', () => {
  for (const each of cases) {
    const found = keysOf(ofSize(each, 1));
    for (const guard of safeguardsIn(each.model).filter(
      ({ kind }) => kind === 'guard' || kind === 'precondition',
    )) {
      const edited = `${each.text.slice(0, guard.span.start)}true${each.text.slice(guard.span.end)}`;
      expect(found.has(keyOf(guard)), `${each.label}${guard.text}`).toBe(canHappen(modelOf(edited)));
    }
  }
});

test('the pairs are those of which neither is a barrier alone', () => {
  for (const each of cases.filter(({ seed }) => seed % 7 === 0)) {
    const singles = keysOf(ofSize(each, 1));
    const rest = safeguardsIn(each.model).filter((one) => one.kind !== 'source' && !singles.has(keyOf(one)));
    const pairs = rest.flatMap((a, i) => rest.slice(i + 1).map((b) => [a, b]));
    const found = ofSize(each, 2).filter((pair) => pair.every(({ kind }) => kind !== 'source'));
    expect(keysOf(found), each.label).toEqual(
      keysOf(pairs.filter((pair) => canHappen(without(each.model, pair)))),
    );
  }
});

test('no behaviour of the model fails a safety test, and only the environment can make one inconclusive', () => {
  for (const { model, suite, label, text } of cases) {
    const explicit = new Explicit(model);
    for (const each of suite.tests) {
      const verdicts = [...safetyVerdictsOf(explicit, each)];
      const mayBeSkipped = /uncontrolled|constraint i /.test(text) || !each.never;
      expect(verdicts, `${label}${each.name}`).toEqual(
        mayBeSkipped ? expect.arrayContaining(['pass']) : ['pass'],
      );
      expect(verdicts, `${label}${each.name}`).not.toContain('fail');
    }
  }
});

test('a system without the barrier can fail its test, and cannot pass one that is certain', () => {
  for (const { suite, barriers, label } of cases) {
    const goals = suite.goals.filter((goal) => goal.barrier?.safeguards.length > 0);
    barriers.forEach(({ safeguards, weakened }, i) => {
      const { name, status, certainty } = goals[i];
      expect(name).toContain(nameOfBarrier('G', safeguards));
      if (status !== 'covered') return;
      const explicit = new Explicit(weakened);
      const verdicts = suite.tests
        .filter(({ covers }) => covers.includes(name))
        .flatMap((each) => [...safetyVerdictsOf(explicit, each, { ignoresAnyCall: true })]);
      expect(verdicts, `${label}${name}`).toContain('fail');
      expect(certainty === 'certain' && verdicts.includes('pass'), `${label}${name}`).toBe(false);
    });
  }
});

function textOf(arrows) {
  const triggerOf = ({ kind, key, time }) =>
    kind === 'after' ? `after ${time} ms` : `when key == ${key}${kind === 'for' ? ` for ${time} ms` : ''}`;
  return `input key: 0..2
    output at0: 0..3
    ordered machine M { initial state S0  state S1, S2, S3
      ${arrows.map((each) => `S${each.from} -> S${each.to} ${triggerOf(each)}`).join('\n')}
    }
    constraint at0 == (M == S0 ? 0 : M == S1 ? 1 : M == S2 ? 2 : 3)`;
}

test('with durations, the exported tests pass on the correct machines, and fail on those without a transition', () => {
  const promptly = { lags: [0], oversleep: 0 };
  let failures = 0;
  for (const [, own] of fc.sample(machines, { seed: 1, numRuns: Math.ceil(MODELS / 10) })) {
    const arrows = [own];
    // What an arrow leaves at once can never be seen.
    const { from, key } = own.find(({ kind }) => kind === 'when') ?? own[0];
    const text = `${textOf(own)}\nhazard H: at0 == ${from} && key == ${key}`;
    const model = modelOf(text);
    const { suite } = generate({ model, cover: 'hazards' });
    if (suite.goals[0].status !== 'unreachable') continue;
    const scripts = scriptsOf(model, contractOf(model), suite);
    for (const script of scripts) {
      expect(play(script, systemOf(arrows, promptly)), `${text}\n${script.name}`).toBe('passed');
    }

    for (const { name, certainty, barrier } of suite.goals.filter(isBarrierGoal)) {
      if (certainty !== 'certain' || barrier.safeguards.some(({ kind }) => kind !== 'transition')) continue;
      const lacking = model.rules.filter(({ span }) =>
        barrier.safeguards.some(({ line }) => line === span.line),
      );
      const isLacking = (k) => lacking.some(({ transition }) => transition.index === k);
      const system = systemOf([own.filter((_, k) => !isLacking(k))], promptly);
      const script = scripts[suite.tests.findIndex(({ covers }) => covers.includes(name))];
      // Just before a deadline the outputs may not have followed, and a mismatch proves nothing.
      const isRushed = script.statements.some(({ kind }) => kind === 'unsure');
      expect(play(script, system), `${text}\n${name}`).toBe(isRushed ? 'inconclusive' : 'failed');
      if (!isRushed) failures += 1;
    }
  }
  expect(failures).toBeGreaterThan(0);
});
