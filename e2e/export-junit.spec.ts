import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { writeFiles } from '../src/cli/write-files.ts';
import { generated } from '../src/jobs/testing/scripts.ts';
import { FORMATS } from '../src/suites/export/formats.ts';
import { FAIL, PASS, SKIP, type System } from './support/exported.ts';
import { compileJava, runJUnit } from './support/junit.ts';
import { telltale, writeInto } from './support/processes.ts';
import { BOILERS, DEVICES, METERS, modelOf, SAFES, TANKS } from './systems/verdicts.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Exports into the folder of the running test. */
function exportModel(model, ...options) {
  const folder = test.info().outputPath();
  const { stderr } = telltale(['generate', model, '--format', 'junit', '--out', folder, ...options]);
  expect(stderr).toContain('bind it to your system');
  return folder;
}

function written(name, text) {
  writeInto(test.info().outputPath(), { [`${name}.tell`]: text });
  return test.info().outputPath(`${name}.tell`);
}

/** Compiles what has been exported once for all of the systems, and returns the source of the tests. */
function expectVerdicts(className, systems: System[]) {
  const folder = test.info().outputPath();
  for (const file of [`${className}Adapter.java`, 'Environment.java']) {
    copyFileSync(join('e2e/systems/java', file), join(folder, file));
  }
  compileJava(folder);
  for (const [what, environment, expected] of systems) {
    const { verdicts, output } = runJUnit(folder, environment);
    expect(verdicts, `${what}\n${output}`).toEqual(expected);
  }
  return readFileSync(join(folder, `${className}Test.java`), 'utf8');
}

const LEAST_AMOUNT = 5_000_000_000;

const POST = `call Post(id1, [${times(7, () => LEAST_AMOUNT).join(', ')}])`;

const LEDGER = `type Id = handle(1)
  type Amount = ${LEAST_AMOUNT}..${LEAST_AMOUNT + 65_535}
  var odd: bool
  init !odd
  operation Open returns (id: fresh Id) {}
  operation Post(id: Id, amounts: Amount[7]) returns (wasOdd: bool) { do wasOdd := odd, odd := !odd }
  test Posts {\nstart\ncall Open\n${POST}\n${POST}\n}`;

/**
 * Repeats the two posts of the kept test, which spares the solver thousands of steps. With seven `long`s of its
 * own in each, 5,000 posts have more constants than a class can hold.
 */
function exportLedger(testCount, postsInEach) {
  const { model, suite } = generated(LEDGER);
  const [kept] = suite.tests;
  const [start, open, ...posts] = kept.steps;
  const post = (number) => {
    const step = structuredClone(posts[number % 2]);
    for (let i = 0; i < 7; i++) step.call.args[`amounts[${i}]`] += 7 * number + i;
    return step;
  };
  const steps = [start, open, ...times(postsInEach, post)];
  const tests = times(testCount, (i) => ({ ...kept, name: `Posts ${i}`, steps }));
  const files = FORMATS.junit.files({ ...model, name: 'ledger' }, { ...suite, tests });
  writeFiles(files, test.info().outputPath());
}

const CAROUSEL = `output position: 0..5000
  init position == 0
  event Turn
  event Finish
  machine Ride {
    initial state Turning
    state Over
    Turning -> Turning on Turn when position < 5000 do position := position + 1
    Turning -> Over on Finish when position == 5000
  }`;

const LADDER = `type Side = {left, right}
  frozen var side: Side
  output height: 0..200
  init height == 0
  operation Look returns (seen: Side) { do seen := side }
  operation Climb(chosen: Side) { requires chosen == side && height < 200  do height := height + 1 }
  goal Top: height == 200
  test Blindly {\nstart\n${'call Climb(left)\n'.repeat(200)}}`;

const AWKWARD = String.raw`type Mixed = {a, b}
  input ${'`\\u000a */ int`'}: {${'`\\u0022); //`'}, größe}
  input mode: Mixed
  output wait, toString, größe: bool
  output shade: {dim, bright}
  constraint größe == (${'`\\u000a */ int`'} == größe) && wait == (mode == b) && toString && (shade == bright) == wait
  operation hashCode(new: (0..1)[2], flags: bool[2]) returns (notify: 0..1) { do notify := new[0] }
  operation Other(flags: bool[2]) {}
  @req("\\u000a }")
  goal ${'`assertTrue`'}: größe && wait
  goal ${'`\\u000d */ ü`'}: called(hashCode)
  refine mode { a = 1, b = "two" }
  refine shade { dim = 0.5, bright = 2 }
  map hashCode -> io.send(new)
  map Other -> io.send(flags)
  map wait -> io(1)
  map shade -> io.class("shade")
  map größe -> io.class("size")`;

test.describe('junit', { tag: '@junit' }, () => {
  // The project has this file alone, so only this keeps both workers busy.
  test.describe.configure({ mode: 'parallel' });

  const { battery, booking, depot } = DEVICES;
  const systems = {
    Safe: SAFES,
    Boiler: BOILERS,
    Meter: METERS,
    Battery: battery,
    Booking: booking,
    Depot: depot,
  };
  for (const [name, each] of Object.entries(systems)) {
    test(`exported tests judge each ${name}`, () => {
      exportModel(modelOf(name.toLowerCase()));
      expectVerdicts(name, each);
    });
  }

  test('a safety test lets the system refuse a call', () => {
    exportModel(modelOf('tank'), '--cover', 'hazards');
    expectVerdicts('Tank', TANKS);
  });

  test('a test of 5,000 steps keeps its handle, and is run to its end', () => {
    exportLedger(1, 5000);
    const source = expectVerdicts('Ledger', [
      ['a correct ledger', {}, [PASS]],
      ['a wrong answer to the last post', { WRONG_AT: '5000' }, [FAIL]],
    ]);
    expect(new Set(source.match(/\d+L/g)).size).toBe(35_000);
  });

  test('a tour of 5,000 steps is run to its end', () => {
    exportModel(written('carousel', CAROUSEL), '--cover', 'transitions', '--tests', 'tour');
    expectVerdicts('Carousel', [
      ['a correct carousel', {}, [PASS]],
      ['one that sticks at the last turn', { WRONG_AT: '5000' }, [FAIL]],
    ]);
  });

  test('more tests than a class can hold are all run', () => {
    exportLedger(30, 20);
    const source = expectVerdicts('Ledger', [['a correct ledger', {}, times(30, () => PASS)]]);
    expect(source).toContain('@Nested');
  });

  test('a branch and an inconclusive step reach across the parts of a long test', () => {
    exportModel(written('ladder', LADDER));
    const source = expectVerdicts('Ladder', [
      ['a ladder on the left', {}, [PASS, PASS]],
      ['a ladder on the right', { SIDE: 'right' }, [PASS, SKIP]],
      ['a missing top rung on the left', { WRONG_AT: '200' }, [FAIL, SKIP]],
      ['a missing top rung on the right', { SIDE: 'right', WRONG_AT: '200' }, [FAIL, SKIP]],
    ]);
    expect(source).toContain('class TopPart4');
    expect(source).toContain('class BlindlyPart2');
  });

  test('awkward names stay text, and the bare skeleton fails every test', () => {
    const folder = exportModel(written('awkward', AWKWARD));
    compileJava(folder);
    const { verdicts, output } = runJUnit(folder);
    expect(verdicts).toEqual([FAIL, FAIL]);
    expect(output).toContain('Bind setup in AwkwardAdapter.java.');
    expect(output).toContain(String.raw`\u000d */ `);
  });
});
