import { readFileSync } from 'node:fs';
import { generate } from '../../src/jobs/generate.ts';
import { analyse } from '../../src/language/analyse.ts';
import { compare, type Row } from './measure.ts';

const DEVICES = ['battery', 'washer', 'booking', 'window'];
const UNREACHABLE = ['ClosedOnFault', 'SpinsUnlocked'];

/** The engine alone, from a checked model to the suite. A row is the slowest of a model's goals, each solved by itself. */
export function benchmarkDevices(): Row[] {
  return DEVICES.flatMap((device) => {
    const text = readFileSync(`src/examples/${device}.tell`, 'utf8');
    const withEvery = (duration) => text.replace(/\b(after|for) \d+ (ms|s|min|h)\b/g, `$1 ${duration}`);
    const variants = new Map([
      [withEvery('1 s'), ', every deadline a second'],
      [withEvery('1 d'), ', every deadline a day'],
      [text, ''],
    ]);
    return [...variants].map(([variant, note]) => {
      const { model } = analyse({ path: `${device}.tell`, text: variant });
      const rows = model.goals.flatMap(({ name }) =>
        compare(
          `Engine: ${device}${note} (${name})`,
          UNREACHABLE.includes(name) ? 'unreachable' : 'covered',
          () => generate({ model, goals: [name] }).suite.goals[0].status,
        ),
      );
      return rows.reduce((slowest, row) => (row.value > slowest.value ? row : slowest));
    });
  });
}
