import { expect, test } from 'vitest';
import { Explicit } from '../engines/testing/brute-force.ts';
import { randomModel } from '../engines/testing/random-model.ts';
import { seeded } from '../engines/testing/seeded.ts';
import { writeKeptTest } from '../language/printer/kept-test.ts';
import { analysisOf, examples, modelOf } from '../language/testing/models.ts';
import { namedValues } from '../model/queries.ts';
import { generate } from './generate.ts';
import { smvModelOf } from './testing/checked.ts';
import { walk } from './walk.ts';

const START = { values: {} };
const calling = (name, args = {}, values = {}) => ({ call: { name, args }, values });
const walkThrough = (model, moves) => walk(model, moves, moves.length - 1);

function keptAs(text, trace) {
  const { model, context } = analysisOf(text);
  return generate({
    model: modelOf(`${text}\n${writeKeptTest(model, context.root, 'Kept', trace)}`),
    goals: ['Kept'],
  });
}

test('each transition that can be taken is offered with arguments, and the rest say why not', () => {
  const model = modelOf(examples['keypad.tell']);
  const { opportunities } = walkThrough(model, [
    START,
    calling('Enter', { code: 1 }),
    calling('Enter', { code: 2 }),
  ]);
  expect(opportunities[0].ways.map(({ args, rules }) => [args, model.rules[rules[0]].name])).toEqual([
    [[4711], 'Door.accept'],
    [[0], 'Door.block'],
  ]);
  expect(opportunities[1].obstacle.text).toBe('‘Close’ needs ‘Door == Open’.');
});

test('a walk ends where a guard stops it, and names the guard', () => {
  const { trace, obstacle } = walkThrough(modelOf(examples['hidden-latch.tell']), [
    { values: { latch: 'right' } },
    calling('Pull', { side: 'left' }),
  ]);
  expect(trace).toHaveLength(1);
  expect(obstacle.text).toBe('‘Pull(left)’ is stopped by ‘side == latch’.');
});

test('a walk with parts, arrays and odd names is kept as a test of the same calls', () => {
  const text = `component C { output \`a.b\`: bool  input set: bool[2]  init !\`a.b\`
    operation Load(grid: (0..3)[2][2], mode: {\`x y\`, z}) { do \`a.b\` := grid[1][0] == 3 && set[1] } }\npart p = C`;
  const args = { 'grid[0][0]': 1, 'grid[0][1]': 2, 'grid[1][0]': 3, 'grid[1][1]': 0, mode: 'x y' };
  const { trace } = walkThrough(modelOf(text), [{ values: { 'p.set[1]': true } }, calling('p.Load', args)]);
  expect(keptAs(text, trace).suite.tests[0].steps[1]).toMatchObject({
    call: { args },
    expect: { 'p.a.b': true },
  });
});

test('random walks offer exactly the calls that are permitted, and fit the model as kept tests', () => {
  let kept = 0;
  for (let seed = 0; seed < 60; seed++) {
    const text = randomModel(seed);
    const model = modelOf(text);
    const { calls, reference } = new Explicit(model);
    const { pick } = seeded(seed);
    const moves = [START];
    let walked = walkThrough(model, moves);
    for (let length = 0; length < 5 && !walked.obstacle; length++) {
      const permitted = calls.filter((call) => reference.isPermitted(walked.trace.at(-1).state, call));
      const offered = walked.opportunities.filter(({ ways }) => ways.length > 0).map(({ action }) => action);
      expect(offered, text).toEqual([...new Set(permitted.map(({ action }) => action))]);
      if (permitted.length === 0) break;
      const { action, args } = pick(permitted);
      moves.push(
        calling(model.actions[action].name, namedValues(model.actions[action].parameters, args), {
          i: pick([true, false]),
        }),
      );
      walked = walkThrough(model, moves);
    }
    const { suite, flaw } = keptAs(text, walked.trace);
    if (flaw || walked.trace.length === 0) continue;
    expect(suite.goals[0].status, text).toBe('covered');
    kept += 1;
  }
  expect(kept).toBeGreaterThan(30);
});

test.each(['', 'VAR free : boolean; TRANS next(s) = c -> next(free)\n-- telltale: input free'])(
  'where an SMV file assigns a set, the user picks the value and hears of no inner variable %#',
  (more) => {
    const model = smvModelOf(`MODULE main VAR s : {a, b, c}; ASSIGN init(s) := a; next(s) := {b, c};
      LTLSPEC G (s = c -> X s != a) ${more}`);
    const { trace, open } = walkThrough(model, [
      START,
      ...['c', 'b', 'c'].map((s) => calling('tick', {}, { s })),
    ]);
    const namesOf = (ids) => ids.map((id) => model.variables[id].name).filter((name) => name !== 'free');
    expect(trace.map(({ state }) => namedValues(model.variables, state).s)).toEqual(['a', 'c', 'b', 'c']);
    expect(open.map(namesOf)).toEqual([[], ['s'], ['s'], ['s']]);
    expect(generate({ model }).suite.goals[0].reason).toContain('‘s’');
  },
);
