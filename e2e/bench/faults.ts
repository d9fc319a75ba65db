import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { telltale } from '../support/processes.ts';
import { compare, type Row } from './measure.ts';
import { largeMachine, pipeline } from './models.ts';

export function benchmarkFaults(folder: string): Row[] {
  const written = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const decided = (args) => {
    const { goals } = JSON.parse(telltale(['distinguish', ...args, '--json']).stdout);
    return String(goals.filter(({ discrimination }) => discrimination).length);
  };
  const machine = written('machine.tell', largeMachine(300));
  const cases: [name: string, faults: number, args: string[]][] = [
    ['the two faults of the circuit', 2, ['src/examples/circuit.tell']],
    [
      'the diagnosis of 11 faults of the keypad',
      11,
      ['src/examples/keypad.tell', '--stuck-at', '--diagnose'],
    ],
    ['the stuck-at faults of a pipeline of 8 machines', 0, [written('pipeline.tell', pipeline(8))]],
    ['a machine of 300 states against itself', 1, [machine, machine]],
  ];
  return cases.flatMap(([name, faults, args]) =>
    compare(`Command line: ${name}`, String(faults), () => decided(args)),
  );
}
