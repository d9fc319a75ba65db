import { expect, test } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { describeEvidence, quoterOf } from '../suites/verdicts.ts';
import { convertToSmv, exportTraces } from './convert.ts';
import { generate } from './generate.ts';
import { replay } from './replay.ts';
import { checked, smvModelOf } from './testing/checked.ts';

const ORDER = `
output shipped, paid: bool
event Pay
event Ship
event Poll
machine Order {
  initial state New
  state Paid, Sent
  New -> New on Poll
  New -> Paid on Pay do paid := true
  New | Paid -> Sent on Ship do shipped := true
}
init !shipped && !paid
`;

const verdictsIn = ({ verdicts }) => verdicts.map(({ verdict }) => verdict);
const converted = (model) => checked(smvModelOf(convertToSmv(model).text));

test.each([
  ['ltl P: G (shipped -> paid)', 'fails'],
  ['ltl P: G (shipped -> F paid)', 'fails'],
  ['ltl P: G (shipped -> X shipped)', 'holds'],
  ['ltl P: G (called(Ship) -> X called(Ship))', 'holds'],
  ['ctl P: EF EG shipped', 'holds'],
  ['ctl P: AG EF !shipped', 'fails'],
  ['ltl P: G !shipped\nfair !shipped', 'holds'],
])('a run that ends stays in its last state: %s %s', (property, verdict) => {
  const model = modelOf(ORDER + property);
  const result = checked(model);
  expect([verdictsIn(result), verdictsIn(converted(model))]).toEqual([[verdict], [verdict]]);
  expect([result.reachableStates, result.deadlock.steps.length]).toEqual(['4', 2]);
});

test('what the constraints leave open does not change while a run stays', () => {
  const model = modelOf(`output n: 0..1\noutput open: bool\ninit n == 0 && !open
    operation Up { requires n == 0 && open do n := 1 }\nltl P: G (n == 0 && !open)`);
  for (const result of [checked(model), converted(model)]) {
    expect([verdictsIn(result), result.reachableStates]).toEqual([['holds'], '1']);
  }
  const text =
    '-> State: 1.1 <-\nn = 0\nopen = FALSE\n-> Input: 1.2 <-\ncall = stay\n-> State: 1.2 <-\nopen = TRUE';
  expect(replay({ model, trace: { path: 'trace', text } }).traces[0].run).toBeUndefined();
});

test('a call of the model’s own may be named stay', () => {
  const model = modelOf(`${ORDER.replaceAll('Ship', 'stay')}ltl P: G (shipped -> F paid)`);
  const [{ evidence }] = checked(model).verdicts;
  const [file] = exportTraces(model, [{ title: 'run', trace: evidence }], 'xml');
  expect(verdictsIn(converted(model))).toEqual(['fails']);
  expect(replay({ model, trace: file }).traces[0].broken).toMatchObject([{ name: 'P' }]);
});

test('a model without calls stays in its first state', () => {
  const result = checked(modelOf('output on: bool\ninit on\nltl P: G on\nltl Q: F !on'));
  expect([verdictsIn(result), result.deadlock.steps.length]).toEqual([['holds', 'fails'], 1]);
});

test('staying is shown as a loop and not as a call, and a trace that ends breaks what staying would', () => {
  const text = `${ORDER}ltl P: G (shipped -> F paid)`;
  const model = modelOf(text);
  const { verdicts, deadlock } = checked(model);
  const [{ evidence }] = verdicts;
  expect(evidence.steps.map(({ call }) => call && model.actions[call.action].name)).toEqual([
    undefined,
    'Ship',
  ]);
  expect(describeEvidence(model, evidence, quoterOf([{ path: evidence.blame.span.file, text }]))).toBe(
    'In step 1, ‘F paid’ is false. No call is permitted after step 1, so it stays there for ever.',
  );
  for (const trace of [evidence, deadlock]) {
    const [file] = exportTraces(model, [{ title: 'run', trace }], 'nusmv');
    const [{ run, broken }] = replay({ model, trace: file }).traces;
    expect([run.steps.length, broken]).toMatchObject([2, [{ name: 'P', blame: { step: 1 } }]]);
  }
});

test('in SMV form, a goal is reached in a final state, and staying there passes no further point', () => {
  const goals = 'goal Once: shipped via paid\ngoal Twice: shipped via shipped, shipped';
  expect(verdictsIn(converted(modelOf(ORDER + goals)))).toEqual(['fails', 'holds']);
});

test('a test has only real calls, and there is none where it would have to stay', () => {
  const properties = 'ltl Now: G (Order == Sent -> F shipped)\nltl Later: G (shipped -> X shipped)';
  const { goals, tests } = generate({ model: modelOf(ORDER + properties) }).suite;
  expect(tests.map(({ name, steps }) => [name, steps.slice(1).map(({ call }) => call.name)])).toEqual([
    ['Now', ['Ship']],
  ]);
  expect(goals[1]).toMatchObject({ verdict: 'holds', reason: expect.stringContaining('ends before') });
});

test('SMV ignores the runs that end, and both jobs warn of a premise that holds only on those', () => {
  const model = smvModelOf(`MODULE main VAR s : {a, b, c}; ASSIGN init(s) := a;
    TRANS s = a & next(s) != a | s = c & next(s) = c
    LTLSPEC G (s = b -> X s = a) INVARSPEC s = b -> s != c`);
  const result = checked(model);
  expect(verdictsIn(result)).toEqual(['holds', 'holds']);
  expect(result.warnings.map(({ code }) => code)).toEqual(['idle-premise']);
  const { suite, warnings } = generate({ model });
  expect(warnings.map(({ code }) => code)).toEqual(['idle-premise', 'deadlock']);
  expect(suite.goals[0]).toMatchObject({ verdict: 'holds', vacuous: undefined });
});
