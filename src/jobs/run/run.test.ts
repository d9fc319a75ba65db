import { describe, expect, test } from 'vitest';
import { modelOf } from '../../language/testing/models.ts';
import { describeStimulus } from '../../suites/describe.ts';
import { misfitIn } from '../../suites/run/fit.ts';
import { interpret } from '../../suites/run/interpreter.ts';
import { Halt } from '../../suites/run/outcome.ts';
import { generate } from '../generate.ts';
import { Bench } from './bench.ts';
import { run } from './run.ts';

/** `create` makes a system, whose members go by the names in the model. */
async function ran(text, create, { shrinkTries = 2000, edit = (suite) => suite } = {}) {
  const model = modelOf(text);
  const bench = new Bench(model);
  const suite = edit(generate({ model }).suite);
  expect(misfitIn(bench.system, suite)).toBeUndefined();
  async function play(script) {
    const system = create();
    const dialogue = interpret(script, bench.contract.slots);
    let turn = dialogue.next();
    while (!turn.done) turn = answer(dialogue, system, turn.value);
    return turn.value;
  }
  return (await run({ bench, runnables: bench.runnablesOf(suite), play, shrinkTries, onShrinkError })).tests;
}

function onShrinkError(error) {
  throw error;
}

function answer(dialogue, system, { kind, method, args, seconds }) {
  if (kind !== 'invoke') return dialogue.next(kind === 'wait' && system.wait(seconds));
  if (method.kind === 'read') return dialogue.next(system[method.subject]);
  if (method.kind === 'set') return dialogue.next((system[method.subject] = args[0]));
  const returned = system[method.subject](...args);
  return returned instanceof Halt ? dialogue.throw(returned) : dialogue.next(returned);
}

const callsOf = ({ steps }) => steps.slice(1).map(describeStimulus);

const DOORS = `frozen var side: {left, right}\noutput seen: {nothing, left, right}\noutput opened: bool
    init seen == nothing && !opened
    operation Look { do seen := side == left ? left : right }
    operation Open(which: {left, right}) { requires which == side  do opened := true }
    goal Opened: opened`;
const doors = (side, opens) => () => ({
  seen: 'nothing',
  opened: false,
  Look() {
    this.seen = side;
  },
  Open(which) {
    expect(which).toBe(side);
    this.opened = opens;
  },
});

describe('verdicts', () => {
  test.each(['left', 'right'])('an adaptive test follows the branch for %s', async (side) => {
    expect(await ran(DOORS, doors(side, true))).toMatchObject([{ verdict: 'passed' }]);
    const [failed] = await ran(DOORS, doors(side, false));
    expect(failed).toMatchObject({ finding: { subject: 'opened', expected: true, actual: 'false' } });
    expect([callsOf(failed), failed.shrunk]).toEqual([['Look', `Open(${side})`], undefined]);
  });

  test('another outcome is inconclusive if the model allows it, and else a failure', async () => {
    const text = `output n: 0..9\ninit n == 0\noperation Roll { ensures n' in {1, 2} }\ngoal Two: n == 2`;
    const verdicts = [];
    for (const value of [2, 1, 3, '2', undefined]) {
      const roll = () => ({
        n: 0,
        Roll() {
          this.n = value;
        },
      });
      verdicts.push((await ran(text, roll))[0].verdict);
    }
    expect(verdicts).toEqual(['passed', 'inconclusive', 'failed', 'failed', 'failed']);
  });

  test('a step that may be forbidden excuses an error of the system, and none of the adapter', async () => {
    const text = `frozen var lucky: bool\noutput won: bool\ninit !won
      operation Try { requires lucky  do won := true }\ngoal Won: won`;
    const verdicts = [];
    for (const kind of ['threw', 'mistake', 'missing', 'hung', 'crashed']) {
      const [{ verdict }] = await ran(text, () => ({
        won: false,
        Try: () => new Halt({ kind, message: '' }),
      }));
      verdicts.push(verdict);
    }
    expect(verdicts).toEqual(['inconclusive', 'failed', 'failed', 'failed', 'failed']);
  });
});

describe('shrinking', () => {
  const stack = (top, rest) => `output size: 0..${top}\ninit size == 0
    operation Push { requires size < ${top}  do size := size + 1 }
    operation Pop { requires size > 0  do size := size - 1 }\n${rest}`;

  /** It goes wrong where `isWrong` says so of a pop, and no pre-condition may be broken on the way. */
  const stackThat = (isWrong) => () => ({
    size: 0,
    pops: 0,
    Push() {
      this.size += 1;
    },
    Pop() {
      expect(this.size).toBeGreaterThan(0);
      this.pops += 1;
      if (!isWrong(this)) this.size -= 1;
    },
  });

  const LONG_WAY = stack(9, 'goal G: size == 0 via size == 9');

  test('it finds a shortest sequence, and says so', async () => {
    const [{ shrunk, isShortest }] = await ran(
      LONG_WAY,
      stackThat(({ pops }) => pops === 3),
    );
    expect([callsOf(shrunk).length, isShortest]).toEqual([6, true]);
  });

  test('a shortest sequence need not be a part of the test', async () => {
    const text = `${LONG_WAY}\noperation Fill { requires size == 0  do size := 5 }`;
    const system = () => ({
      ...stackThat(({ size }) => size >= 5)(),
      Fill() {
        this.size = 5;
      },
    });
    const edit = () => generate({ model: modelOf(LONG_WAY) }).suite;
    const [{ shrunk, isShortest }] = await ran(text, system, { edit });
    expect([callsOf(shrunk), isShortest]).toEqual([['Fill', 'Pop'], true]);
  });

  test('with too few tries it claims nothing', async () => {
    const [{ isShortest }] = await ran(
      LONG_WAY,
      stackThat(({ pops }) => pops === 3),
      { shrinkTries: 3 },
    );
    expect(isShortest).toBe(false);
  });

  test('a tour of thousands of steps comes down to what matters', async () => {
    const sizes = [...Array.from({ length: 4000 }, (_, i) => [1, 2, 1, 0][i % 4]), 1, 2, 3, 4, 3];
    const steps = [0, ...sizes].map((size, i, all) => ({
      call: i > 0 ? { name: size > all[i - 1] ? 'Push' : 'Pop', args: {} } : undefined,
      set: {},
      expect: { size },
    }));
    const edit = (suite) => ({ ...suite, tests: [{ ...suite.tests[0], steps }] });
    const [deep] = await ran(
      LONG_WAY,
      stackThat(({ size }) => size === 4),
      { edit },
    );
    expect([deep.steps.length, callsOf(deep.shrunk).length, deep.isShortest]).toEqual([4006, 5, true]);
    const [worn] = await ran(
      LONG_WAY,
      stackThat(({ size, pops }) => size === 4 && pops > 10),
      { edit, shrinkTries: 300 },
    );
    expect(callsOf(worn.shrunk)).toHaveLength(25);
  });

  test('handles are numbered anew', async () => {
    const text = `type Id = handle(4)\nvar live: bool[Id]\ninit all id in Id: !live[id]
      operation Make(size: 0..9999) returns (id: fresh Id) { do live[id] := true }
      operation Drop(id: Id) returns (ok: bool) { requires live[id] else ok := false  do ok := true, live[id] := false }
      goal G: called(Drop) && !Drop.ok`;
    const make = (size, id) => ({
      call: { name: 'Make', args: { size } },
      set: {},
      expect: {},
      capture: { id },
    });
    const drop = (id, ok) => ({ call: { name: 'Drop', args: { id } }, set: {}, expect: { ok } });
    const steps = [make(1, 'id1'), make(2, 'id2'), make(77, 'id3'), drop('id1', true), drop('id3', true)];
    const edit = (suite) => ({
      ...suite,
      tests: [{ ...suite.tests[0], steps: [{ set: {}, expect: {} }, ...steps] }],
    });
    let count = 0;
    const system = () => ({
      Make: (size) => ({ id: { size, number: count++ } }),
      Drop: ({ size }) => ({ ok: size !== 77 }),
    });
    const [{ shrunk, isShortest }] = await ran(text, system, { edit });
    expect([callsOf(shrunk), isShortest]).toEqual([['Make(77)', 'Drop(id1)'], false]);
  });

  test('a call that must be refused stays one', async () => {
    const step = (name, size, refused) => ({ call: { name, args: {} }, set: {}, expect: { size }, refused });
    const steps = [step('Push', 1), step('Pop', 0), step('Push', 1), step('Push', 2), step('Push', 2, true)];
    const edit = (suite) => ({
      ...suite,
      tests: [{ ...suite.tests[0], steps: [{ set: {}, expect: {} }, ...steps] }],
    });
    const endless = () => ({
      ...stackThat(() => false)(),
      Pop() {
        this.size = Math.max(0, this.size - 1);
      },
    });
    const [{ shrunk, isShortest }] = await ran(stack(2, 'goal G: size == 2'), endless, { edit });
    expect([callsOf(shrunk), shrunk.steps[3].refused, isShortest]).toEqual([
      ['Push', 'Push', 'Push'],
      true,
      true,
    ]);
  });

  test('where the system has choices, what the test depended on is kept', async () => {
    const text = `${DOORS}\nvar n: 0..3\ninit n == 0\noperation Idle { requires n < 3  do n := n + 1 }
      goal Late: opened via n == 3`;
    const [, late] = await ran(text, () => ({ ...doors('right', false)(), Idle() {} }));
    expect([callsOf(late.shrunk), late.isShortest]).toEqual([['Look', 'Open(right)'], false]);
  });

  test('refined inputs keep their values', async () => {
    const text = `input mode: {slow, fast} default slow\noutput n: 0..9\ninit n == 0
      operation Step { requires n < 8  do n := n + (mode == fast ? 2 : 1) }
      goal G: n == 7 via n == 1, n == 2, n == 3\nrefine mode { slow = "S"  fast = "F" }`;
    const system = () => ({
      n: 0,
      tick() {},
      Step() {
        this.n += 1;
      },
    });
    const [{ shrunk, isShortest }] = await ran(text, system);
    expect([shrunk.steps.length, shrunk.steps[0].set, isShortest]).toEqual([2, { mode: 'F' }, true]);
  });

  test('with durations, waits and calls are left out', async () => {
    const text = `output on: bool\nvar rounds: 0..3\ninit rounds == 0\nevent Press\nevent Stop
      machine M { initial state Off  state On
        Off -> On on Press
        On -> Off after 1 s do rounds := min(rounds + 1, 3)
        On -> Off on Stop }
      constraint on == (M == On)\ngoal G: called(Stop) && rounds == 2`;
    const deaf = () => ({
      on: false,
      left: 0,
      Press() {
        [this.on, this.left] = [true, 1];
      },
      Stop() {},
      wait(seconds) {
        this.on &&= (this.left -= seconds) > 0;
      },
    });
    const [{ steps, shrunk }] = await ran(text, deaf);
    expect([steps.length, callsOf(shrunk)]).toEqual([7, ['Press', 'Stop']]);
  });
});
