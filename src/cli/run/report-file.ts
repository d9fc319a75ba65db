import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { reasonFor, Refusal } from '../failure.ts';

/** Empties the file before the run, so that a bad path shows at once and an old report is never taken for the new. */
export function reserveFile(path: string, isOurs: (text: string) => boolean): (text: string) => void {
  const writing = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      throw new Refusal(`Cannot write to ${path}: ${reasonFor(error)}.`);
    }
  };
  writing(() => {
    const old = existsSync(path) ? readFileSync(path, 'utf8') : '';
    if (old !== '' && !isOurs(old)) throw new Error('it is not a report of an earlier run');
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '');
  });
  return (text) => writing(() => writeFileSync(path, `${text}\n`));
}
