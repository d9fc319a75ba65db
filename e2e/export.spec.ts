import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { expectStrictTypes, exported, FAIL, TARGETS } from './support/exported.ts';
import { BOILERS, FAULTY_BOILERS, METERS, SAFES } from './systems/verdicts.ts';

for (const { format, suffix, execute, tag } of TARGETS) {
  test.describe(format, { tag }, () => {
    for (const [name, systems] of Object.entries({ safe: SAFES, boiler: BOILERS, meter: METERS })) {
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
