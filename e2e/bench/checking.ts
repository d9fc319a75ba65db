import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, telltale } from '../support/processes.ts';
import { compare, type Row, timed } from './measure.ts';
import { philosophers, tokenRing, transfers, wrappingCounter } from './smv-models.ts';

const { NUSMV } = process.env;

/** Each with the number of its properties that fail. */
const CASES = [
  { name: '3 philosophers', text: philosophers(3), failing: 0 },
  { name: '12 philosophers', text: philosophers(12), failing: 0 },
  { name: 'a ring of 60 cells', text: tokenRing(60), failing: 1 },
  { name: 'transfers of 32-bit words', text: transfers(32), failing: 0 },
  { name: 'a 10-bit counter wraps', text: wrappingCounter(10), failing: 0 },
];

/** Whole processes, beside NuSMV with its default options where `NUSMV` is its path. */
export function benchmarkChecking(folder: string): Row[] {
  const file = join(folder, 'model.smv');
  const ours = () => {
    const { properties } = JSON.parse(telltale(['check', file, '--json']).stdout);
    return String(properties.filter(({ verdict }) => verdict !== 'holds').length);
  };
  const theirs = () => String(run(NUSMV, [file]).stdout.split('is false').length - 1);
  const peers = NUSMV ? [{ name: 'NuSMV', run: () => timed(theirs) }] : [];
  return CASES.flatMap(({ name, text, failing }) => {
    writeFileSync(file, text);
    return compare(`Checking: ${name}`, String(failing), ours, peers);
  });
}
