import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seeded } from '../../src/engines/testing/seeded.ts';
import { telltale } from '../support/processes.ts';
import { compare, type Row } from './measure.ts';

/** A complete Mealy machine with 12 inputs and 9 outputs. Its first input leads through every state. */
function mealyMachine(states: number): string {
  const { below } = seeded(1);
  const edges = Array.from({ length: 12 * states }, (_, i) => {
    const [source, input] = [Math.floor(i / 12), i % 12];
    const target = input === 0 ? (source + 1) % states : below(states);
    return `s${source} -> s${target} [label="i${input}/o${below(9)}"];`;
  });
  return ['digraph g {', '__start0 -> s0;', ...edges, '}'].join('\n');
}

export function benchmarkMutation(folder: string): Row[] {
  const machine = join(folder, 'mealy.dot');
  writeFileSync(machine, mealyMachine(57));
  const extendedScore = (args: string[]): string =>
    String(JSON.parse(telltale(['mutate', ...args, '--extend', '--json']).stdout).mutation.score);
  const cases: [name: string, args: string[]][] = [
    ['a Mealy machine of 684 transitions', [machine, '--cover', 'transitions']],
    ['the washer, with nested states and deadlines', ['src/examples/washer.tell']],
  ];
  return cases.flatMap(([name, args]) =>
    compare(`Command line: catching every mutant of ${name}`, '1', () => extendedScore(args)),
  );
}
