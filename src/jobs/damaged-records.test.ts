import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseJson } from '../formats/json/places.ts';
import { Problem } from '../language/problem.ts';
import { examples, modelOf } from '../language/testing/models.ts';
import { describeFinding, describeTotals, describeVerdict } from '../suites/run/describe-run.ts';
import { readSuite } from '../suites/read-suite.ts';
import { misfitIn } from '../suites/run/fit.ts';
import { movesAlong } from '../suites/run/moves.ts';
import { parseRunResult } from '../suites/run/result.ts';
import { exportTraces } from './convert.ts';
import { generate } from './generate.ts';
import { mutate } from './mutate.ts';
import { replay } from './replay.ts';
import { Bench } from './run/bench.ts';
import { run } from './run/run.ts';
import { checked, smvModelOf } from './testing/checked.ts';
import { expectPlaced, expectToWithstand } from './testing/damage/harness.ts';
import { GRAPHWALKER } from './testing/damage/samples.ts';
import { playedOn } from './testing/damage/system.ts';
import { walk } from './walk.ts';

const MODELS = ['keypad.tell', 'booking.tell', 'hidden-latch.tell', 'window.tell', 'bathtub.tell'];

/** What `read` gives, or nothing if it refuses the text in due form. */
function unlessRefused(read, source) {
  try {
    return read(source);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    expectPlaced([error.diagnostic], source);
    return undefined;
  }
}

test('what is not JSON is refused at its flaw, and the rest is read', () => {
  expectToWithstand(GRAPHWALKER, 600, (text) => {
    const json = unlessRefused(parseJson, { path: 'file.json', text });
    if (json === undefined) expect(() => JSON.parse(text)).toThrow(SyntaxError);
    else expect(json).toEqual(JSON.parse(text));
    return json !== undefined;
  });
  expect(() => parseJson({ path: 'file.json', text: '{"a": 01}' })).toThrow('found ‘01’');
});

test.each(['nusmv', 'xml'])('damaged traces in the format %s are refused or replayed', (format) => {
  const smvText = readFileSync('src/examples/crossing.smv', 'utf8');
  const model = smvModelOf(smvText);
  const traces = checked(model).verdicts.flatMap(({ name, evidence }) =>
    evidence ? { title: name, trace: evidence } : [],
  );
  const samples = exportTraces(model, traces, format).map(({ text }) => text);
  expectToWithstand([...samples, samples.join('') + samples[0]], 150, (text) => {
    const trace = { path: 'trace', text };
    const result = replay({ model, smvText, trace });
    expectPlaced(result.diagnostics, trace);
    expect(result.traces.length + result.diagnostics.length).toBeGreaterThan(0);
    return result.diagnostics.length === 0;
  });
});

test.each(MODELS)('a damaged suite of %s is refused, or is run and scored', (name) => {
  const model = modelOf(examples[name]);
  const bench = new Bench(model);
  const sample = JSON.stringify(generate({ model }).suite, null, 1);
  expect(readSuite({ path: 'suite.json', text: sample }).tests.length).toBeGreaterThan(0);
  expectToWithstand([sample], 80, (text, random) => {
    const suite = unlessRefused(readSuite, { path: 'suite.json', text });
    if (!suite) return false;
    if (name === 'keypad.tell') {
      mutate({
        source: { path: name, text: examples[name], imports: [] },
        suite,
        shard: { index: 1, count: 50 },
      });
    }
    if (misfitIn(bench.system, suite)) return false;
    for (const { script } of bench.runnablesOf(suite)) playedOn(bench, script, () => random.pick([0, false]));
    return true;
  });
});

test.each(MODELS)('a damaged result of a run of %s is refused or shown', async (name) => {
  const model = modelOf(examples[name]);
  const bench = new Bench(model);
  const runnables = bench.runnablesOf(generate({ model }).suite);
  const play = async (script) => playedOn(bench, script, () => false);
  const sample = JSON.stringify(await run({ bench, runnables, play, shrinkTries: 0 }), null, 1);
  expect(parseRunResult(sample).tests).toHaveLength(runnables.length);
  expectToWithstand([sample], 80, (text) => {
    let tests;
    try {
      ({ tests } = parseRunResult(text));
    } catch (error) {
      expect(error.message).toMatch(/^it is (not a result|from another version|damaged at line \d+)/);
      return false;
    }
    describeTotals(tests);
    for (const each of tests) {
      describeVerdict(each);
      describeFinding(model, each);
    }
    const { steps } = tests.find((each) => each.steps) ?? {};
    if (steps && model.timing !== 'real-time') walk(model, movesAlong(model, steps), 0);
    return true;
  });
});
