import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, telltale } from '../support/processes.ts';
import { CASES } from './cases.ts';
import { compare, type Row, timed } from './measure.ts';

const nodeRunning = (name, ...args) => ({
  name,
  run: () => timed(() => run(process.execPath, args).stdout.trim()),
});

/** Whole processes, start-up included. */
export function benchmarkCommandLine(folder: string): Row[] {
  const file = join(folder, 'model.tell');
  const bare = join(folder, 'bare.cjs');
  writeFileSync(bare, 'console.log(3);');
  const peers = {
    keypad: [nodeRunning('an empty Node process', bare)],
    ring: [nodeRunning('XState', 'e2e/bench/xstate-ring.mjs')],
  };

  function longestBranch(): string {
    const { tests } = JSON.parse(telltale(['generate', file, '--json']).stdout);
    const branches = tests.filter(({ covers }) => covers[0] === tests[0].covers[0]);
    return String(Math.max(...branches.map(({ steps }) => steps.length - 1)));
  }
  return CASES.flatMap(({ name, text, calls }) => {
    writeFileSync(file, text);
    return compare(`Command line: ${name}`, String(calls), longestBranch, peers[name]);
  });
}
