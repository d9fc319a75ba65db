import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { expectStrictTypes, exported, FAIL, PASS, type System, TARGETS } from './support/exported.ts';

const DEVICES: Record<string, System[]> = {
  // Timeout, Overvoltage and Dozes
  battery: [
    ['a contactor that takes all its time', {}, [PASS, PASS, PASS]],
    ['a contactor that moves at once', { LAG: '0' }, [PASS, PASS, PASS]],
    ['a timeout that is 50 ms early', { FAULT: 'impatient' }, [FAIL, PASS, PASS]],
    ['a debounce that is too short', { FAULT: 'jumpy' }, [PASS, FAIL, PASS]],
    ['a pack that dozes a minute late', { FAULT: 'sleepless' }, [PASS, PASS, FAIL]],
    ['a contactor that is too slow', { LAG: '0.03' }, [PASS, FAIL, PASS]],
  ],
  // DoubleBooking, NotYours and CancelTwice
  booking: [
    ['a correct server', {}, [PASS, PASS, PASS]],
    ['a server that books a room twice', { FAULT: 'overbooking' }, [FAIL, PASS, PASS]],
    ['a server that lets anyone cancel', { FAULT: 'trusting' }, [PASS, FAIL, PASS]],
    ['a server that keeps what is cancelled', { FAULT: 'undead' }, [PASS, PASS, FAIL]],
  ],
  // ResumesSpin
  washer: [
    ['a correct programme', {}, [PASS]],
    ['a wash that is 10 s short', { FAULT: 'hasty' }, [FAIL]],
    ['a door that stays locked', { FAULT: 'locked' }, [FAIL]],
    ['a programme that starts over', { FAULT: 'forgetful' }, [FAIL]],
  ],
  // Reverses and LimpsHome
  window: [
    ['a correct lifter', {}, [PASS, PASS]],
    ['a lifter that ignores an obstacle', { FAULT: 'pinching' }, [FAIL, PASS]],
    ['a lifter that gives no warning', { FAULT: 'silent' }, [PASS, FAIL]],
    ['a motor that runs on without its sensor', { FAULT: 'runaway' }, [PASS, FAIL]],
  ],
  // Both and Opened
  depot: [
    ['a scale that reads high', { ERROR: '2' }, [PASS, PASS]],
    ['a scale that reads low, and the other side', { ERROR: '-2', FREE: 'R' }, [PASS, PASS]],
    ['a scale beyond its tolerance', { ERROR: '3' }, [FAIL, FAIL]],
    ['an id that is given twice', { FAULT: 'reusing' }, [FAIL, PASS]],
    ['an id that is missing', { FAULT: 'nameless' }, [FAIL, PASS]],
    ['a wrong element of a result', { FAULT: 'cramped' }, [PASS, FAIL]],
  ],
};

const SYSTEMS = 'e2e/systems';

function modelOf(name) {
  return join(name === 'depot' ? SYSTEMS : 'src/examples', `${name}.tell`);
}

function bound(name, format, suffix) {
  const folder = exported(modelOf(name), format);
  for (const file of [name + suffix, 'simulation.ts', 'booking-server.mjs']) {
    copyFileSync(join(SYSTEMS, file), join(folder, file));
  }
  return folder;
}

for (const { format, suffix, execute, tag } of TARGETS) {
  const names = Object.keys(DEVICES).filter(
    (name) => format === 'vitest' || existsSync(join(SYSTEMS, name + suffix)),
  );
  for (const name of names) {
    for (const [what, environment, expected] of DEVICES[name]) {
      test(`${format} for ${name} judges ${what}`, { tag }, () => {
        const { verdicts, output } = execute(bound(name, format, suffix), environment);
        expect(verdicts, output).toEqual(expected);
      });
    }
  }
}

test('the tests for devices pass a strict type check with their skeletons', () => {
  for (const name of Object.keys(DEVICES)) exported(modelOf(name), 'vitest');
  expectStrictTypes(test.info().outputPath());
});

test('the adapters for devices fit their contracts', () => {
  for (const name of Object.keys(DEVICES)) bound(name, 'vitest', '.adapter.ts');
  expectStrictTypes(test.info().outputPath(), '--types', 'node');
});
