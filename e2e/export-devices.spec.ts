import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { expectStrictTypes, exported, TARGETS } from './support/exported.ts';
import { DEVICES, modelOf } from './systems/verdicts.ts';

const SYSTEMS = 'e2e/systems';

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
