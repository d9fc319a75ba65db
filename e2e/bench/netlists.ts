import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { countOf } from '../../src/model/wording.ts';
import { telltale } from '../support/processes.ts';
import { accumulator, checkedAdders, multiplier } from './circuits.ts';
import { compare, type Row } from './measure.ts';
import { peakMegabytes } from './memory.ts';

/** Public netlists, which are timed where they lie beside the project. */
const CORPUS = '../shared/corpus/netlists';

const GENERATED = {
  'a 32-bit multiplier': multiplier(32),
  '16 checked 32-bit adders': checkedAdders(16, 32),
  'a 16-bit accumulator': accumulator(16),
};

function classifying(folder: string, title: string, file: string): Row[] {
  const args = ['distinguish', file, '--json'];
  const suiteOf = () => JSON.parse(telltale(args).stdout);
  const { goals, tests } = suiteOf();
  const counts = `${countOf(goals.length, 'fault')}, ${countOf(tests.length, 'pattern')}`;
  return compare(`Netlist: ${title}, ${counts}, in ${peakMegabytes(folder, args)} MB`, '0', () =>
    String(suiteOf().goals.filter(({ status }) => status === 'undecided').length),
  );
}

export function benchmarkNetlists(folder: string): Row[] {
  const file = join(folder, 'circuit.bench');
  const generated = Object.entries(GENERATED).flatMap(([title, text]) => {
    writeFileSync(file, text);
    return classifying(folder, title, file);
  });
  const corpus = existsSync(CORPUS) ? readdirSync(CORPUS).filter((name) => name.endsWith('.bench')) : [];
  return [
    ...generated,
    ...corpus.flatMap((name) => classifying(folder, basename(name, '.bench'), join(CORPUS, name))),
  ];
}
