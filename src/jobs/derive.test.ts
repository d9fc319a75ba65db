import { describe, expect, test } from 'vitest';
import { randomModel } from '../engines/testing/random-model.ts';
import { seeded } from '../engines/testing/seeded.ts';
import { examples, modelOf } from '../language/testing/models.ts';
import { holds } from '../model/evaluate.ts';
import { describeCall, namedValues } from '../model/queries.ts';
import { standingOf } from '../suites/derivation/derivation.ts';
import { derivationFile } from '../suites/derivation/formats.ts';
import { rowsOf } from '../suites/derivation/rows.ts';
import { describeStimulus } from '../suites/describe.ts';
import { generate } from './generate.ts';
import { derive } from './derive.ts';
import { soundModels } from './testing/contracts.ts';
import { prepared } from './testing/z3.ts';

const byHand = (...names) => [
  { values: {} },
  ...names.map((name) => ({ call: { name, args: {} }, values: {} })),
];
const toggle = (request) =>
  derive({ model: modelOf(examples['toggle.tell']), goal: 'BeforeUnset', ...request });
const rows = (derivation, branch = 0) => rowsOf(derivation, derivation.branches[branch]);
const sequenceOf = (derivation, branch = 0) => rows(derivation, branch).at(-1).contract;

describe('the examples', () => {
  test('the toggle is refined from the general contract to Init; Set', () => {
    expect(rows(toggle()).map(({ relation, contract, weakest }) => [relation, contract, weakest])).toEqual([
      ['', '(μI · Init ⊓ Set ⊓ Unset; (I ⊓ skip)); {enabled(Unset)}', 'true'],
      ['=', '(Init ⊓ Set ⊓ Unset); (I ⊓ skip); {enabled(Unset)}', undefined],
      ['⊑', 'Init; (I ⊓ skip); {enabled(Unset)}', 'x == 0'],
      ['⊑', 'Init; (Init ⊓ Set ⊓ Unset); (I ⊓ skip); {enabled(Unset)}', undefined],
      ['⊑', 'Init; Set; (I ⊓ skip); {enabled(Unset)}', 'x == 1'],
      ['⊑', 'Init; Set; {enabled(Unset)}', undefined],
      ['=', 'Init; Set', undefined],
    ]);
  });

  test('a call that is not known to be permitted fails its line, with a state', () => {
    const failures = rows(toggle({ moves: byHand('Set'), ending: 'skip' })).map(({ failure }) => failure);
    expect(failures).toEqual([
      undefined,
      undefined,
      'It fails where x is 1.',
      undefined,
      'It fails where x is 1.',
    ]);
  });

  test('nothing follows a call that is never permitted', () => {
    const derivation = toggle({ moves: byHand('Init', 'Unset', 'Init'), ending: 'skip' });
    expect(rows(derivation).at(-1)).toMatchObject({ law: 'choice of a call', isProved: false });
  });

  test('the search finishes what was begun, detours and all', () => {
    expect(sequenceOf(toggle({ moves: byHand('Init', 'Set', 'Unset') }))).toBe('Init; Set; Unset; Set');
  });

  test('an operation stands for the goal of calling it', () => {
    expect(sequenceOf(toggle({ goal: 'Unset' }))).toBe('Init; Set; Unset');
  });

  test('an adaptive test has a case for each thing that it may see', () => {
    const derivation = derive({ model: modelOf(examples['hidden-latch.tell']), goal: 'Opened' });
    expect([0, 1].map((branch) => sequenceOf(derivation, branch))).toEqual([
      'Look; [seen == left]; Pull(left)',
      'Look; [seen == right]; Pull(right)',
    ]);
    expect(rows(derivation)[3].obligation).toBe('!opened && seen == latch ⇒ seen == left || seen == right');
  });

  test('the weakest pre-condition of a loose dose is narrower than what it may reach', async () => {
    const derivation = derive({ model: await prepared(modelOf(examples['dosing.tell'])), goal: 'OnTarget' });
    expect(rows(derivation).at(-5).weakest).toMatch(/^level >= \d+ && level <= \d+$/);
    const [low, high] = rows(derivation).at(-5).weakest.match(/\d+/g).map(Number);
    expect(high - low).toBe(515 - 500 - 2);
  });

  test('a relation between wide variables stays one comparison', () => {
    const model = modelOf(`output a: 0..1000\nfrozen var b: 0..1000\ninit a + 2 == b && b < 900
      operation Up { requires a < 1000  do a := a + 1 }\ngoal G: a == b`);
    expect(rows(derive({ model, goal: 'G' }))[0].weakest).toBe('a + 2 == b');
  });

  test('names stay text in Markdown and LaTeX', () => {
    const name = '<b>\\input{x}$_%#';
    const derivation = derive({ model: modelOf(`operation \`${name}\` { }`), goal: name });
    const [markdown, latex] = ['markdown', 'latex'].map((format) => derivationFile(derivation, format));
    expect(markdown.path).toBe('derivation--b-input-x-.md');
    expect(
      markdown.text.split('\n').filter((line) => line.includes(name) && !line.startsWith('    ')),
    ).toEqual([]);
    expect(latex.text).toContain('{\\symbol{92}}input{\\symbol{123}}x');
    expect(latex.text).not.toContain('\\input');
  });
});

describe('against brute force', () => {
  test('every line is proved exactly when the test is better than possible', async () => {
    for (const { label, explicit, model } of [...soundModels(40), ...soundModels(40, randomModel)]) {
      const best = explicit.solve(model.goals[0]);
      const result = derive({ model: await prepared(model), goal: model.goals[0].name });
      const expected = !best ? 'unreachable' : best.certainty === 'possible' ? 'unproved' : 'proved';
      expect(result.status === 'derived' ? standingOf(result) : result.status, label).toBe(expected);
    }
  }, 600_000);

  test('what is shown as known, and as the weakest pre-condition, is exactly that', async () => {
    const standings = new Set();
    for (const { seed, label, explicit, model } of soundModels(80)) {
      const { pick, below } = seeded(seed);
      const beliefs = [explicit.initial];
      const calls = [];
      const found = generate({ model: explicit.model }).suite.tests[0]?.steps.slice(1) ?? [];
      for (let i = 0; i < (found.length || below(4)); i++) {
        const after = (call) => beliefs.at(-1).flatMap((state) => explicit.successors(state, call) ?? []);
        const isFound = (each) => describeCall(model, each) === describeStimulus(found[i]);
        const call = found.length > 0 && below(4) > 0 ? explicit.calls.find(isFound) : pick(explicit.calls);
        if (after(call).length === 0) continue;
        beliefs.push(after(call));
        calls.push(call);
      }
      const isWinning = (state, done) =>
        done === calls.length
          ? explicit.reference.satisfies(state, model.goals[0].target)
          : explicit.successors(state, calls[done])?.length > 0 &&
            explicit.successors(state, calls[done]).every((next) => isWinning(next, done + 1));
      const moves = calls.map(({ action, args }) => {
        const { name, parameters } = model.actions[action];
        return { call: { name, args: namedValues(parameters, args) }, values: {} };
      });

      const result = derive({
        model: await prepared(model),
        goal: 'G',
        moves: [{ values: {} }, ...moves],
        ending: 'skip',
      });
      const where = (condition) => explicit.states.filter((state) => holds(condition, { state }));
      for (const { done, known, weakest } of result.branches[0].lines) {
        if (known) expect(new Set(where(known)), label).toEqual(new Set(beliefs[done]));
        if (weakest) {
          expect(where(weakest), label).toEqual(explicit.states.filter((state) => isWinning(state, done)));
        }
      }
      expect(standingOf(result) === 'proved', label).toBe(
        explicit.initial.every((state) => isWinning(state, 0)),
      );
      standings.add(standingOf(result));
    }
    expect(standings).toEqual(new Set(['proved', 'unproved']));
  }, 600_000);
});
