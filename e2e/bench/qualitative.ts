import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { simulate } from '../../src/jobs/simulate.ts';
import { analyse } from '../../src/language/analyse.ts';
import { behavioursOf } from '../../src/suites/behaviours.ts';
import { telltale } from '../support/processes.ts';
import { compare, type Row } from './measure.ts';
import { peakMegabytes } from './memory.ts';
import { cascade, stockChain } from './models.ts';

const CASCADE = 'src/examples/cascade.tell';

export function benchmarkQualitative(folder: string): Row[] {
  const { model } = analyse({ path: CASCADE, text: readFileSync(CASCADE, 'utf8') });
  const simulated = (...args) => JSON.parse(telltale(['simulate', ...args, '--json']).stdout);
  const tanks = (count) => {
    const file = join(folder, `tanks-${count}.tell`);
    writeFileSync(file, cascade(count));
    return file;
  };
  const goalOn = (count) => {
    const args = ['generate', tanks(count), '--json'];
    const name = `Command line: the goal on ${count} tanks, in ${peakMegabytes(folder, args)} MB`;
    return compare(name, 'covered', () => JSON.parse(telltale(args).stdout).goals[0].status);
  };
  const stocks = join(folder, 'chain.xmile');
  writeFileSync(stocks, stockChain(500));
  const large = tanks(12);
  return [
    ...compare('Engine: the tree of 4 tanks', '8', () =>
      String(behavioursOf(simulate({ model }).nodes).length),
    ),
    ...compare('Command line: the tree of 4 tanks', '8', () => String(simulated(CASCADE).behaviours.length)),
    ...compare('Command line: 2,000 states of the tree of 12 tanks', '2000', () =>
      String(simulated(large).truncatedAt),
    ),
    ...compare('Command line: converting 500 XMILE stocks', '500', () =>
      String(telltale(['convert', stocks]).stdout.match(/^output /gm).length),
    ),
    ...goalOn(20),
    ...goalOn(60),
  ];
}
