import { describe, expect, test } from 'vitest';
import { writeKeptTest } from '../language/printer/kept-test.ts';
import { analysisOf, examples, modelOf } from '../language/testing/models.ts';
import { contractOf } from '../suites/export/contract.ts';
import { scriptsOf } from '../suites/export/script.ts';
import { generate } from './generate.ts';

const resultFor = (text, options = {}) => generate({ model: modelOf(text), ...options });
const coursesOf = ({ suite }) => suite.tests.map(({ steps }) => JSON.stringify(steps));

const TRACKER = examples['solar-tracker.tell'];
const TANK = `input valve: {shut, open}
output level: quantity(LOW, MID, HIGH) saturating
var spare: {a, b}
constraint spare == a
when valve == open { constraint rate(level) > 0 }
when valve == shut { constraint rate(level) == 0 }
init level == LOW
goal Full: level == HIGH
`;
const NUMBERS = 'refine level { LOW = 0, MID = 4, HIGH = 10 }\n';

describe('test purposes', () => {
  test('each run of a value lasts as long as it should, and the hazard is forbidden throughout', () => {
    const [{ steps, never, certainty }] = resultFor(TRACKER, { goals: ['SecondNight'] }).suite.tests;
    const hours = steps.flatMap(({ set, seconds }) => (seconds ? [`${set.day_time} ${seconds / 3600}`] : []));
    expect([hours, never, certainty]).toEqual([
      ['night 10', 'day 14', 'night 10'],
      'battery_charge <= 5',
      'certain',
    ]);
    expect(steps.filter((step) => step.expect || !step.conditions.forbid)).toEqual([]);
  });

  test('further tests all differ, and a seed gives the same ones again', () => {
    const draw = (seed) =>
      coursesOf(resultFor(TRACKER, { goals: ['NightDrain'], count: 6, seed, abstract: true }));
    expect([undefined, 1].map((seed) => new Set(draw(seed)).size)).toEqual([6, 6]);
    expect(draw(1)).toEqual(draw(1));
    expect(draw(1)).not.toEqual(draw(2));
  });

  test('witnessed tests come first', () => {
    const text = `${examples['bathtub.tell']}\ngoal Rim: amount == FULL`;
    const { tests } = resultFor(text, { goals: ['Rim'], count: 2, abstract: true }).suite;
    expect(tests.map(({ witnessed }) => witnessed)).toEqual([true, false]);
  });

  test.each([
    ['landmarks', ['amount rises to FULL', 'net falls to 0']],
    ['endings', ['quiescent in state 3', 'quiescent in state 4', 'exit in state 5']],
    ['graph', ['state 1 -> state 2', 'state 2 -> state 3', 'state 2 -> state 4', 'state 2 -> state 5']],
  ])('covering %s', (cover, names) => {
    const { goals } = resultFor(examples['bathtub.tell'], { cover }).suite;
    expect(goals).toMatchObject(names.map((name) => ({ name, status: 'covered' })));
  });
});

describe('reviews', () => {
  const options = { goals: ['NightDrain'], abstract: true };
  function reviewed(verdict, position) {
    const { model, context } = analysisOf(TRACKER);
    const offered = generate({ model, ...options, count: 3 });
    const kept = writeKeptTest(model, context.root, 'Kept', offered.traces[position], {
      verdict,
      goal: 'NightDrain',
    });
    return { course: coursesOf(offered)[position], text: `${TRACKER}\n${kept}` };
  }

  test('a rejected test is not offered again', () => {
    const { course, text } = reviewed('rejected', 0);
    const courses = coursesOf(resultFor(text, { ...options, count: 5 }));
    expect(courses).toHaveLength(5);
    expect(courses).not.toContain(course);
  });

  test('an accepted test is kept, and gets a warning once it no longer fits', () => {
    const { course, text } = reviewed('accepted', 2);
    expect(coursesOf(resultFor(text, options))).toEqual([course]);
    const changed = text.replace('I-(draining', 'I+(draining');
    expect(resultFor(changed).warnings).toContainEqual(expect.objectContaining({ code: 'misfit' }));
  });
});

describe('refinement', () => {
  test('an output gets ranges, and hidden variables are dropped', () => {
    const [{ steps }] = resultFor(TANK + NUMBERS).suite.tests;
    expect(steps.map((step) => step.expect.level)).toEqual([
      0,
      { min: 0, max: 4 },
      4,
      { min: 4, max: 10 },
      10,
    ]);
    expect(JSON.stringify(steps)).not.toContain('spare');
  });

  test.each([
    ['middle', [15]],
    ['boundary', [10.1, 19.9]],
  ])('an input gets its %s values', (values, expected) => {
    const text = 'input p: quantity(10, 20)\noutput o: bool\nconstraint o == (p > 10 && p < 20)\ngoal G: o';
    expect(resultFor(text, { values }).suite.tests.map(({ steps }) => steps[0].set.p)).toEqual(expected);
  });

  test.each([
    ['refine level { LOW = 0, MID = 11, HIGH = 10 }', 'order of values', 'HIGH = 10'],
    ['refine level { LOW = 0, HIGH = 10 }', 'no number for ‘MID’', 'refine level'],
    [`${NUMBERS}refine valve { shut = 0 }`, 'no value for ‘open’', 'shut = 0'],
    [`${NUMBERS}refine valve { shut = "x", open = "x" }`, 'cannot tell them apart', 'open = "x"'],
    [
      `${NUMBERS}refine valve { open lasts 1 h }\nrefine spare { a lasts 2 h }`,
      'order of events',
      'a lasts 2 h',
    ],
  ])('%s leaves the test abstract', (refinement, cause, entry) => {
    const { suite, warnings } = resultFor(TANK + refinement);
    expect(suite.tests[0].abstract).toBe(true);
    expect(warnings[0].message).toContain(cause);
    expect((TANK + refinement).slice(warnings[0].span.start)).toMatch(new RegExp(`^${entry}`));
  });

  test('a value for a hidden variable gets a warning', () => {
    const { suite, warnings } = resultFor(`${TANK + NUMBERS}refine spare { a = 1, b = 2 }`);
    expect([suite.tests[0].abstract, warnings[0].message]).toEqual([
      undefined,
      expect.stringContaining('hidden'),
    ]);
  });
});

describe('a proof', () => {
  const FLOAT = `output level: quantity(0, HIGH, inf)
var pump: quantity(0, ON, inf)
constraint rate(level) > 0
init level == 0
hazard Over: level > HIGH
`;
  test.each([
    ['when level < HIGH { constraint pump == 0 }\nwhen level >= HIGH { constraint pump == ON }', 'covered'],
    ['constraint steady(pump)\nconstraint (pump > 0) == (level >= HIGH)', 'covered'],
    ['constraint constant(pump)\nconstraint (pump > 0) == (level >= HIGH)', 'undecided'],
  ])('does not rest on a dead end, with %s', (relations, status) => {
    expect(resultFor(FLOAT + relations).suite.goals[0].status).toBe(status);
  });
});

describe('what a running test relies on', () => {
  const RISING =
    'output x: quantity(0, A, FULL) saturating\nconstraint rate(x) > 0\ninit x == 0\ngoal G: x == FULL\n';

  test('outputs that the model ties together are checked together', () => {
    const text = `${RISING}output lamp: bool\nconstraint lamp == (x >= A)\nrefine x { A = 50, FULL = 100 }`;
    expect(resultFor(text).suite.tests[0].steps[1].links).toEqual([
      { given: { lamp: false }, allowed: { x: { min: -1, max: 51 } } },
      { given: { lamp: true }, allowed: { x: { min: 49, max: 101 } } },
    ]);
  });

  describe('where a quantity may pass its last landmark', () => {
    const OPEN_ENDED = `output x: quantity(0, FULL)  output lamp: bool
      constraint rate(x) > 0  constraint lamp == (x >= FULL)  init x == 0  refine x { FULL = 100 }`;

    test('other outputs are checked while it reads inside', () => {
      const [, rising] = resultFor(`${OPEN_ENDED}\ngoal G: x > 0`).suite.tests[0].steps;
      expect(rising.unsure).toBeUndefined();
      expect(rising.allowed).toEqual({ x: { min: -1 }, lamp: [false, true] });
      expect(rising.links).toEqual([{ given: { x: { min: 1, max: 99 } }, allowed: { lamp: false } }]);
    });

    test('a test that goes there is in doubt, but not about the readings before', () => {
      const model = modelOf(`${OPEN_ENDED}\ngoal G: x == FULL`);
      const [script] = scriptsOf(model, contractOf(model), generate({ model }).suite);
      const kinds = script.statements.map(({ kind }) => kind);
      expect(kinds).toEqual(expect.arrayContaining(['check', 'until']));
      expect(kinds.at(-1)).toBe('unsure');
    });
  });

  test('the tolerance leaves room between close landmarks', () => {
    expect(resultFor(`${RISING}refine x { A = 0.5, FULL = 100 }`).suite.tests[0].steps[1].when.x).toEqual({
      min: 0.05,
      max: 0.45,
    });
    expect(resultFor(`${RISING}refine x { A = 0.5, FULL = 100, tolerance 1 }`).warnings[0].message).toContain(
      'cannot be told',
    );
  });

  test('a ramp to the end of its type is sure, and one against an unknown constant is not certain', () => {
    const motor =
      'input k: quantity(0, 10)\noutput s: quantity(0, 200)\nconstraint M+(k, s) through (0, 0), (10, 200)\ninit k == 0\ngoal G: s == 200';
    expect(resultFor(motor).suite.tests[0].steps.filter(({ unsure }) => unsure)).toEqual([]);
    const race =
      'input a: quantity(0, inf)\nvar d: quantity(0, inf)\noutput o: bool\nconstraint constant(d)\nconstraint o == (a > d)\ninit a == 0 && d > 0\ngoal G: o';
    expect(resultFor(race).suite.goals[0].certainty).toBe('possible');
  });

  test('a hazard is given all of its landmark before the next jump', () => {
    const text = `${TANK + NUMBERS}hazard H: level == HIGH && valve == shut`;
    const [{ steps }] = resultFor(text, { goals: ['H'] }).suite.tests;
    expect([steps.at(-2).when, steps.at(-1).set]).toEqual([{ level: { min: 10 } }, { valve: 'shut' }]);
  });
});
