import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { telltale } from '../support/processes.ts';
import { compare, type Row } from './measure.ts';

const upTo = (count: number): number[] => [...Array(count).keys()];

/** Independent sequences of operations with three guards each. The last step of each needs what nothing provides. */
export function sequences(count: number, length: number): string {
  const sequence = (u: number): string[] => [
    `input go${u}: bool default false`,
    `output stage${u}: 0..${length}`,
    `var armed${u}: bool`,
    `init stage${u} == 0 && !armed${u}`,
    `operation Reset${u} { do stage${u} := 0, armed${u} := false }`,
    ...upTo(length).map((i) => {
      const guards = `stage${u} == ${i} && code == ${i % 8} && go${u}${i === length - 1 ? ` && armed${u}` : ''}`;
      return `operation Step${u}_${i}(code: 0..7) { requires ${guards} do stage${u} := ${i + 1} }`;
    }),
  ];
  return [...upTo(count).flatMap(sequence), `hazard Fires: stage0 == ${length}`].join('\n');
}

export function benchmarkSafety(folder: string): Row[] {
  const file = join(folder, 'sequences.tell');
  const status = () => String(telltale(['generate', file, '--cover', 'hazards']).status);
  return [10, 1].flatMap((count) => {
    writeFileSync(file, sequences(count, 100 / count));
    return compare(
      `Command line: safety tests among 300 guards, ${300 / count} of them relevant`,
      '0',
      status,
    );
  });
}
