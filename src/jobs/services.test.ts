import { expect, test } from 'vitest';
import { analysisOf, examples, modelOf } from '../language/testing/models.ts';
import { checkAlone } from './check.ts';
import { distinguish } from './distinguish.ts';
import { generate } from './generate.ts';

const booking = examples['booking.tell'];

const suiteOf = (text, goal) => generate({ model: modelOf(text), goals: [goal] }).suite;
const callsOf = ({ tests: [{ steps }] }) => steps.flatMap(({ call }) => call?.name ?? []);

test('a handle is captured from one call and passed to the next', () => {
  const [{ steps }] = suiteOf(booking, 'NotYours').tests;
  expect(steps.map(({ call, capture, expect: results }) => [call?.args.id, capture, results])).toEqual([
    [undefined, undefined, {}],
    [undefined, { id: 'id1' }, { status: 201 }],
    ['id1', undefined, { status: 403 }],
  ]);
});

test('a refused call changes nothing and makes no handle, and only so many are made', () => {
  const properties = `
    define live = count id in Id: bookings[id].live
    invariant Rooms: live <= 2
    ltl Refused: G (live == 1 -> X (called(Book) && Book.status == 409 -> live == 1))
    invariant NeverThird: !bookings[id3].live
    goal Exhausted: !enabled(Book) && live == 0`;
  const { verdicts } = checkAlone({ model: modelOf(booking + properties) }, () => {});
  expect(verdicts.map(({ verdict }) => verdict)).toEqual(['holds', 'holds', 'fails']);
  expect(callsOf(suiteOf(booking + properties, 'Exhausted')).filter((name) => name === 'Book')).toHaveLength(
    3,
  );
});

test('pre-conditions are tried in order, and a result that a case does not give is not expected', () => {
  const text = `var n: 0..3  init n == 0
    operation Take(k: 0..3) returns (ok: bool, left: 0..3) {
      requires k > 0 else ok := false
      requires k <= 3 - n
      do ok := true, left := 3 - n - k, n := n + k
    }
    goal Refused: called(Take) && !Take.ok && n == 3`;
  const { suite, warnings } = generate({ model: modelOf(text) });
  expect(warnings).toEqual([]);
  expect(suite.tests[0].steps.map((step) => step.expect)).toEqual([{}, { ok: true, left: 0 }, { ok: false }]);
});

test('a fault in a result is told apart, unless it is within the tolerance', () => {
  const text = `operation Read returns (volts: 0..20) { do volts := 10 }
    refine Read.volts { tolerance 2 }
    fault Near { operation Read { do volts := 12 } }
    fault Far { operation Read { do volts := 13 } }`;
  const { goals } = distinguish({ model: modelOf(text) }).suite;
  expect(goals.map(({ discrimination }) => discrimination)).toEqual(['none', 'definite']);
});

test('records, arrays over types, totals and functions mean what they say', () => {
  const text = `type Size = {small, large}  type Floor = 1..3
    output stock: (0..2)[Size]
    var lift: record { at: Floor, calls: bool[Floor] }
    define twice(n: int) = 2 * n
    init (sum s in Size: stock[s]) == 0 && lift == { calls: [false, false, false], at: 1 }
    operation Put(order: record { size: Size, floor: Floor }) {
      requires sum s in Size: stock[s] < 2
      do stock[order.size] := stock[order.size] + 1, lift.calls[order.floor] := true
    }
    goal G: twice(stock[large]) == 4 && count(lift.calls) == 2 && lift.calls[3] && !lift.calls[1] && lift.at == 1`;
  const [{ steps }] = suiteOf(text, 'G').tests;
  expect(steps.slice(1).map(({ call }) => call.args)).toEqual([
    { 'order.size': 'large', 'order.floor': 2 },
    { 'order.size': 'large', 'order.floor': 3 },
  ]);
  expect(steps.at(-1).expect).toEqual({ 'stock[small]': 0, 'stock[large]': 2 });
});

test('only a goal that injects a fault can switch it on, and only once', () => {
  const goals = `goal Plain: warning
    goal Twice: called(SensorDead) via called(SensorDead), called(tick) injecting SensorDead
    test Kept { start  call SensorDead  call tick expect warning }`;
  const { suite } = generate({ model: modelOf(examples['window.tell'] + goals) });
  expect(suite.goals.map(({ status }) => status)).toEqual([
    'covered',
    'covered',
    'unreachable',
    'unreachable',
    'covered',
  ]);
});

test('an injected operation replaces its namesake from then on', () => {
  const text = `output n: 0..9  init n == 0
    operation Add { requires n < 5  do n := n + 2 }
    fault Odd { operation Add { requires n < 5  do n := n + 3 } }
    goal G: n == 5 injecting Odd`;
  expect(callsOf(suiteOf(text, 'G'))).toEqual(['Add', 'Odd', 'Add']);
});

test('overlapping guards get a warning, unless the machine is ordered', () => {
  const machine = `machine M { initial state A  state B, C
    low: A -> B when x < 5
    high: A -> C when x > 3 }`;
  const messagesOf = (text) =>
    generate({ model: modelOf(`input x: 0..9\n${text}`) }).warnings.map(({ message }) => message);
  expect(messagesOf(machine)).toEqual([
    expect.stringContaining('‘M.high’ and ‘M.low’ can both be enabled, for example when x is 4'),
  ]);
  expect(messagesOf(`ordered ${machine}`)).toEqual([]);
});

test('the entry of a first state gives what no init does', () => {
  const text = `output a, b: 0..3  event E  init b == 0
    machine M { initial state S { entry a := 2, b := b + 1 }  S -> S on E when b < 3 }
    goal G: a == 2 && b == 0`;
  expect(suiteOf(text, 'G').tests[0].steps.map((step) => step.expect)).toEqual([{ a: 2, b: 0 }]);
});

test.each([
  ['machine M { initial state A  A -> A after 0.5 ms }', 'whole number of milliseconds'],
  ['machine M { initial state A  A -> A after 2 }', 'a unit'],
  ['machine M { initial state A  A -> A for 2 s }', 'write ‘after’'],
  ['machine M { initial state A  entry x := 1 }', 'belongs inside a state'],
  ['machine M { initial state A { history } }', 'holds no states'],
  ['machine M { initial state A { initial state A } }', 'listed twice'],
  ['machine M { initial state A { initial state B } }\ngoal G: (true ? A : B) == M', 'no single value'],
  ['event E(n: bool)\nmachine M { initial state A  A -> A on E when n for 1 s }', 'only in its call'],
  ['var x: bool\noperation O returns (r: bool) { requires x else x := true }', 'changes nothing'],
  ['operation O returns (r: fresh bool) {}', 'Only a handle can be fresh'],
  ['output r: bool\noperation O returns (r: bool) {}', 'is an output too'],
  ['type Id = handle(2)\ninput id: Id', 'A handle can be'],
  ['var r: record { a: bool }\ninit r.b', 'not one of the fields'],
  ['var r: record { a, b: bool }\ninit r == { a: true }', 'needs a value for ‘b’'],
  ['define f(n: int) = f(n)', 'in terms of itself'],
  ['define f(n: int) = n\ngoal G: f(1, 2) == 1', 'takes 1 argument'],
  ['goal G: true injecting Nothing', 'no fault called'],
  [
    'var x: bool\nconstraint c: x\nfault F { constraint c: !x }\nfault H { constraint c: true }\ngoal G: x injecting F, H',
    'cannot inject both',
  ],
])('a mistake is named: %s', (text, message) => {
  expect(analysisOf(text).diagnostics[0].message).toContain(message);
});

test('what only the entry of a first state writes is kept afterwards', () => {
  const text = `output a: 0..3  event E
    machine M { initial state S { entry a := 2 }  state T  S -> T on E }
    goal G: M == T`;
  expect(suiteOf(text, 'G').tests[0].steps.map((step) => step.expect)).toEqual([{ a: 2 }, { a: 2 }]);
});
