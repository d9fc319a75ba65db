import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { expectStrictTypes, exported, FAIL, PASS, SKIP, type System, TARGETS } from './support/exported.ts';

const OBLIGING = { SIDE: 'left', FILL: '300', WEATHER: 'wet"\\' };

/** The verdicts are those of Adaptive, the inputs, Ranged, Lucky, Risky and the hazard. */
const SYSTEMS: System[] = [
  ['a system that does what the model does, hazard and all', OBLIGING, [PASS, PASS, PASS, PASS, PASS, FAIL]],
  [
    'other choices that the model allows',
    { SIDE: 'right', FILL: '100', WEATHER: 'dry' },
    [PASS, PASS, PASS, SKIP, SKIP, SKIP],
  ],
  [
    'a wrong output in one branch',
    { ...OBLIGING, SIDE: 'right', FAULT: 'stuck' },
    [FAIL, PASS, PASS, PASS, SKIP, FAIL],
  ],
  ['a value outside the range', { ...OBLIGING, FILL: '99' }, [PASS, PASS, FAIL, FAIL, PASS, SKIP]],
  [
    'values that are allowed, but not together',
    { ...OBLIGING, FAULT: 'apart' },
    [PASS, PASS, FAIL, FAIL, PASS, FAIL],
  ],
  ['a value outside its type', { ...OBLIGING, FAULT: 'garbage' }, [FAIL, PASS, PASS, PASS, PASS, FAIL]],
];

/** The verdicts are those of Boils, Cools and Vents. */
const BOILERS: System[] = [
  ['a correct boiler', {}, [PASS, PASS, PASS]],
  ['a slow boiler that keeps its deadlines', { SPEED: '0.05' }, [PASS, PASS, PASS]],
  ['a boiler too quick to be watched', { SPEED: '100' }, [SKIP, SKIP, PASS]],
  ['a boiler that never heats', { FAULT: 'dead' }, [FAIL, FAIL, PASS]],
  ['a boiler that never stops heating', { FAULT: 'welded' }, [PASS, FAIL, PASS]],
  ['a valve that opens early', { FAULT: 'early' }, [PASS, PASS, FAIL]],
  ['a valve that opens late', { FAULT: 'late' }, [PASS, PASS, FAIL]],
  ['a reading that is no number', { FAULT: 'unplugged' }, [FAIL, FAIL, FAIL]],
];

/** The verdicts are those of Poured, Gains, Drained and the hazard. */
const METERS: System[] = [
  ['a meter that loses nothing', { START: '7000000000', LOSS: '0' }, [PASS, PASS, PASS, PASS]],
  ['a meter that loses what it may, hazard and all', { START: '5', LOSS: '2' }, [PASS, PASS, PASS, FAIL]],
  [
    'a meter that gains what it was not given, and pours too little',
    { START: '0', LOSS: '-1' },
    [FAIL, FAIL, PASS, PASS],
  ],
];

/** The verdicts are those of the tests for Dead, and for Jammed, which reveals Leaking too. */
const FAULTY_BOILERS: System[] = [
  ['a correct boiler', {}, [PASS, PASS]],
  ['a dead heater', { FAULT: 'dead' }, [FAIL, PASS]],
  ['a heater that is never off', { FAULT: 'leaking' }, [PASS, FAIL]],
  ['a jammed valve', { FAULT: 'jammed' }, [PASS, FAIL]],
];

for (const { format, suffix, execute, tag } of TARGETS) {
  test.describe(format, { tag }, () => {
    for (const [name, systems] of Object.entries({ safe: SYSTEMS, boiler: BOILERS, meter: METERS })) {
      for (const [what, environment, expected] of systems) {
        test(`exported tests judge ${what}`, () => {
          const folder = exported(`e2e/systems/${name}.tell`, format);
          copyFileSync(join('e2e/systems', name + suffix), join(folder, name + suffix));
          const { verdicts, output } = execute(folder, environment);
          expect(verdicts, output).toEqual(expected);
        });
      }
    }

    for (const [what, environment, expected] of FAULTY_BOILERS) {
      test(`tests for faults in real time judge ${what}`, () => {
        const folder = exported('e2e/systems/boiler.tell', format, 'distinguish');
        copyFileSync(join('e2e/systems', `boiler${suffix}`), join(folder, `boiler${suffix}`));
        const { verdicts, output } = execute(folder, environment);
        expect(verdicts, output).toEqual(expected);
      });
    }

    test('with the bare skeleton, every test fails for want of a binding', () => {
      const { verdicts, output } = execute(exported('e2e/systems/safe.tell', format));
      expect(verdicts).toEqual(Array(6).fill(FAIL));
      expect(output).toContain(`Bind setup in safe${suffix}.`);
    });
  });
}

test('exported TypeScript passes a strict type check', () => {
  for (const model of [
    'e2e/systems/safe.tell',
    'e2e/systems/boiler.tell',
    'e2e/systems/meter.tell',
    'src/examples/solar-tracker.tell',
    'src/examples/lift.tell',
    'src/examples/keypad.tell',
  ]) {
    exported(model, 'vitest');
  }
  expectStrictTypes(test.info().outputPath());
});
