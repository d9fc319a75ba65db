import { expect, test } from 'vitest';
import { Explicit } from '../engines/testing/brute-force.ts';
import { ExplicitChecker } from '../engines/testing/explicit-checker.ts';
import { randomModel } from '../engines/testing/random-model.ts';
import { seeded } from '../engines/testing/seeded.ts';
import { readSmv } from '../formats/smv/read.ts';
import { examples, modelOf } from '../language/testing/models.ts';
import { outcomeOf } from '../suites/suite.ts';
import { verdictsOf } from '../suites/testing/verdicts.ts';
import { generate } from './generate.ts';

const ALARM = `
input smoke, heat, muted: bool
output ringing: bool
var count: 0..3
define danger = smoke || heat
machine Alarm {
  initial state Quiet
  state Counting, Ringing
  Quiet -> Counting when danger do count := 0
  Counting -> Counting when count < 2 do count := count + 1
  Counting -> Ringing when count == 2
  Ringing -> Quiet when muted
}
init count == 0
constraint ringing == (Alarm == Ringing)
`;

const suiteFor = (property) => generate({ model: modelOf(ALARM + property) }).suite;
const column = ({ steps }, part, name) => steps.map((step) => step[part][name]);
const smvSuite = (text) =>
  generate({ model: readSmv({ path: 'model.smv', text: `MODULE main\n${text}` }).model }).suite;

test('each way of making the assumption true gets a test in which the others are false', () => {
  const { goals, tests } = suiteFor('ltl Starts: G (Alarm == Quiet && danger -> X (Alarm == Counting))');
  expect(goals).toMatchObject([{ status: 'covered', verdict: 'holds', certainty: 'certain' }]);
  expect(tests.map(({ name, steps }) => [name, steps.length, steps[0].set])).toEqual([
    ['Starts: smoke', 2, { smoke: true, heat: false, muted: false }],
    ['Starts: heat', 2, { smoke: false, heat: true, muted: false }],
  ]);
});

test('a way that cannot happen is named, and the others keep their tests', () => {
  const { goals, tests } = suiteFor('ctl Stops: AG (ringing && (muted || count == 3) -> AX !ringing)');
  expect(goals[0].ways.map(({ way, status }) => [way, status])).toEqual([
    ['muted', 'covered'],
    ['count == 3', 'unreachable'],
  ]);
  expect(tests.map((each) => column(each, 'expect', 'ringing').slice(-2))).toEqual([[true, false]]);
});

test.each([
  ['invariant P: ringing -> count == 2', 5],
  ['ltl P: G (Alarm == Quiet && smoke -> F ringing)', 5],
  ['ltl P: G (Alarm == Counting -> (!ringing) U (Alarm == Ringing))', 5],
  ['ctl P: AG (Alarm == Counting -> AF ringing)', 5],
  ['ctl P: EF ringing', 5],
  ['ltl P: G (ringing && X muted -> X X (!ringing || Y !ringing))', 7],
  ['ltl P: G (Y ringing && !ringing -> O muted)', 6],
  ['ltl P: G (ringing -> (muted -> X !ringing))', 6],
])('the test of %s goes on until the expectation shows', (property, states) => {
  const { tests } = suiteFor(property);
  expect(tests.map(({ steps }) => steps.length)).toEqual([states]);
  expect(column(tests[0], 'expect', 'ringing')).toContain(true);
});

test.each([
  ['ltl P: G (smoke -> X ringing)', 'fails', 'negative', 'Correct the model'],
  ['ltl P: G (count == 3 -> X ringing)', 'holds', 'positive', 'No run makes the assumption true'],
  ['ctl P: AG EF ringing', 'holds', 'positive', 'no assumption'],
  ['ltl P: G (G smoke -> F ringing)', 'holds', 'positive', 'No single run'],
  ['init false ltl P: G (smoke -> X ringing)', 'vacuous', 'negative', 'first state'],
])('%s gives no test, and says why', (property, verdict, outcome, reason) => {
  const { goals, tests } = suiteFor(property.replace(' ltl', '\nltl'));
  expect(tests).toEqual([]);
  expect([goals[0].verdict, outcomeOf(goals[0])]).toEqual([verdict, outcome]);
  expect(goals[0].reason).toContain(reason);
  expect(goals[0].counterexample?.trace.length).toBe(verdict === 'fails' ? 2 : undefined);
});

test('with quantities, an invariant gives a test', () => {
  const model = modelOf(`${examples['bathtub.tell']}\ninvariant Drains: amount > 0 -> outflow > 0`);
  expect(generate({ model, goals: ['Drains'] }).suite.goals).toMatchObject([
    { status: 'covered', verdict: 'holds' },
  ]);
});

test('in SMV, what nothing assigns is an input, and the rest is checked', () => {
  const { tests } = smvSuite(`
    VAR request: boolean; busy: boolean; IVAR reset: boolean;
    ASSIGN init(busy) := FALSE; next(busy) := !reset & (busy | request);
    LTLSPEC G (busy & reset -> next(busy) = FALSE)`);
  expect(tests[0].steps.map(({ set, expect: outputs }) => [set, outputs])).toEqual([
    [{ request: true, reset: false }, { busy: false }],
    [{ request: true, reset: true }, { busy: true }],
    [{ request: true, reset: true }, { busy: false }],
  ]);
});

test('an assigned variable that the user makes an input is set only as its assignment allows', () => {
  const { goals, tests } = smvSuite(`
    VAR level: 0..3; high: boolean; -- telltale: input level
    ASSIGN init(level) := 0; next(level) := level < 3 ? {level, level + 1} : 3;
      init(high) := FALSE; next(high) := next(level) = 2;
    SPEC AG (level = 2 -> high)`);
  expect(goals[0].certainty).toBe('certain');
  expect(column(tests[0], 'set', 'level')).toEqual([0, 1, 2]);
  expect(column(tests[0], 'expect', 'high')).toEqual([false, false, true]);
});

test('on random models, a way has a test exactly if it can happen, and no behaviour of the model fails one', () => {
  let tested = 0;
  for (let seed = 0; seed < Number(process.env.MODELS ?? 60); seed++) {
    const { below } = seeded(seed);
    const [a, b] = [`x == ${below(3)}`, `y == ${below(3)}`];
    const text = `${randomModel(seed)}\nltl L: G (${a} || ${b} -> X (x <= 2))\ninvariant A: ${a}\ninvariant B: ${b}`;
    const model = modelOf(text);
    const explicit = new Explicit(model);
    const oracle = new ExplicitChecker(explicit);
    if (explicit.hasFlaw() || oracle.verdictOn(model.properties[0]) !== 'holds') continue;
    const { suite, traces } = generate({ model, goals: ['L'] });
    model.properties.slice(1).forEach(({ formula }, way) => {
      const canHappen = oracle
        .where(formula.expr)
        .some((holds, node) => holds && oracle.graph.successors[node].length > 0);
      const { status, way: label } = suite.goals[0].ways[way];
      expect(status, text).toBe(canHappen ? 'covered' : 'unreachable');
      suite.tests.forEach((each, i) => {
        if (each.way !== label) return;
        tested += 1;
        expect(explicit.reference.satisfies(traces[i].at(-2).state, [formula]), text).toBe(true);
        expect([...verdictsOf(explicit, each)], text).not.toContain('fail');
      });
    });
  }
  expect(tested).toBeGreaterThan(40);
});

test.each([
  ['invariant P: all n in 1..2: count == n -> Alarm != Quiet || n == 2', ['P: count == 1', 'P: count == 2']],
  ['define calm = ringing -> count == 2\ninvariant P: calm', ['P']],
  ['invariant P: !ringing || count == 2', ['P']],
  ['ltl P: G (Alarm != Quiet || !danger || X (Alarm == Counting))', ['P: smoke', 'P: heat']],
  [
    'ltl P: G (Alarm == Quiet && smoke != heat -> X (Alarm == Counting))',
    ['P: smoke && !heat', 'P: !smoke && heat'],
  ],
  ['invariant P: smoke == heat -> count < 3', ['P: smoke && heat', 'P: !smoke && !heat']],
  ['invariant P: count < 3 || ringing', []],
])('%s has the tests %j', (property, names) => {
  const { goals, tests } = suiteFor(property);
  expect([goals[0].verdict, tests.map(({ name }) => name)]).toEqual(['holds', names]);
});

test('in SMV, a disjunction is an implication, and xor has two ways', () => {
  const { tests } =
    smvSuite(`VAR p: boolean; q: boolean; o: boolean; ASSIGN init(o) := FALSE; next(o) := p xor q;
    LTLSPEC G (!(p xor q) | X o)`);
  expect(tests.map(({ steps }) => [steps[0].set, steps[1].expect.o])).toEqual([
    [{ p: true, q: false }, true],
    [{ p: false, q: true }, true],
  ]);
});
