import { expect, test } from 'vitest';
import { underTest } from '../engines/faults/rival.ts';
import { Explicit } from '../engines/testing/brute-force.ts';
import { randomModel } from '../engines/testing/random-model.ts';
import { seeded } from '../engines/testing/seeded.ts';
import { modelOf } from '../language/testing/models.ts';
import { faultyModel } from '../model/faults.ts';
import { groupBy } from '../model/group-by.ts';
import { familyOf } from '../suites/suite.ts';
import { verdictsOf } from '../suites/testing/verdicts.ts';
import { generate } from './generate.ts';
import { mutantsIn, mutated } from './testing/mutation.ts';

const seeds = (usual) => [...Array(Number(process.env.MODELS ?? usual)).keys()];

/** A machine with priorities and a counter, which leaves no choice. */
function randomMachine(seed) {
  const { below, chance, pick } = seeded(seed);
  const state = () => pick(['A', 'B', 'C', 'BC']);
  const guard = () =>
    chance(0.5) ? ` when ${pick([`n < ${1 + below(2)}`, 'n == 1', 'i', 'i && n > 0'])}` : '';
  const effect = () =>
    pick(['', ' do n := (n + 1) % 3', ' do out := true', ' do out := false', ' do n := 0']);
  const arrows = [1, 2, 3, 4].map(
    () => `${state()} -> ${state()} on ${pick(['E', 'F'])}${guard()}${effect()}`,
  );
  return `input i: bool\noutput out, high: bool\nvar n: 0..2\nevent E\nevent F\ninit n == 0 && !out
    constraint high == (n == 2)
    ordered machine M {\ninitial state A\nstate BC {\ninitial state B\nstate C\nexit out := !out\n}
    A -> B on E do n := 1\n${arrows.join('\n')}\n}`;
}

/** Whether some calls that the model permits lead the two to different outputs. Neither may have a choice. */
function canPart(own, theirs) {
  const alike = (firsts, seconds) =>
    firsts.flatMap((a) => seconds.filter((b) => own.inputKey(a) === own.inputKey(b)).map((b) => [a, b]));
  const pairs = new Map(alike(own.initial, theirs.initial).map((pair) => [String(pair), pair]));
  for (const [a, b] of pairs.values()) {
    if (own.outputKey(a) !== own.outputKey(b)) return true;
    for (const call of own.calls) {
      for (const pair of alike(own.successors(a, call) ?? [], theirs.successors(b, call))) {
        pairs.set(String(pair), pair);
      }
    }
  }
  return false;
}

/** Runs the suites on every behaviour of some of the mutants, written out state by state. It says how many. */
function compare(text, seed, check = () => {}) {
  const { suite, flaw } = generate({ model: modelOf(text), goals: 'all', cover: 'transitions' });
  if (flaw) return 0;
  const shard = { index: 1 + (seed % 6), count: 6 };
  const { scored, extended } = mutated(text, suite, shard);
  const { model, mutants } = mutantsIn(text);
  expect(scored.suite.mutation.misfits, text).toEqual([]);
  const own = new Explicit(model);
  for (const each of extended.suite.tests) expect([...verdictsOf(own, each)], text).not.toContain('fail');

  let count = 0;
  for (const [i, { name }] of scored.suite.mutation.mutants.entries()) {
    const mutant = mutants.find((each) => each.name === name);
    const theirs = new Explicit(underTest(faultyModel(model, mutant)));
    const place = `${name}\n${text}`;
    // Brute force takes a state without a successor for a failure, or for a pass.
    const isStuck = (state) =>
      theirs.calls.some((call) => !theirs.successors(state, call).length) ||
      theirs.states.length < own.states.length;
    if (theirs.initial.length === 0 || theirs.reachable().some(isStuck)) continue;
    for (const { tests, mutation } of [scored.suite, extended.suite]) {
      const verdicts = groupBy(tests, (each) => (each.branch ? familyOf(each) : each)).map((family) =>
        family.flatMap((each) => [...verdictsOf(theirs, each)]),
      );
      const { status } = mutation.mutants[i];
      if (verdicts.some((some) => !some.includes('pass'))) expect(status, place).toBe('caught');
      else if (verdicts.flat().includes('fail')) expect(status, place).toBe('perhaps');
      else expect(['survives', 'equivalent'], place).toContain(status);
    }
    check(own, theirs, extended.suite.mutation.mutants[i].status, place);
    count += 1;
  }
  return count;
}

test('a score is that of brute force, whatever choices a model leaves', { timeout: 600_000 }, () => {
  const counts = seeds(6).map((seed) => compare(randomModel(seed), seed));
  expect(Math.max(...counts)).toBeGreaterThan(0);
});

test.each(seeds(8))('the extended suite catches just the mutants of machine %i that differ', (seed) => {
  compare(randomMachine(seed), seed, (own, theirs, status, place) => {
    expect(status, place).toBe(canPart(own, theirs) ? 'caught' : 'equivalent');
  });
});
