import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../src/solvers/random.ts';
import { telltale } from '../support/processes.ts';
import { compare, type Row } from './measure.ts';

/** Three layers of gates, each of which reads nearby nodes of the layer before. Some causes are constrained. */
export function layeredGraph(causeCount: number): string {
  const random = seededRandom(causeCount);
  const causes = Array.from({ length: causeCount }, (_, i) => `c${i}`);
  const lines = [`input ${causes.join(', ')}: bool`];
  let layer = causes;
  for (const [stem, keyword] of [
    ['m', 'var'],
    ['n', 'var'],
    ['e', 'output'],
  ]) {
    const before = layer;
    layer = Array.from({ length: Math.ceil(before.length / 2) }, (_, i) => `${stem}${i}`);
    lines.push(`${keyword} ${layer.join(', ')}: bool`);
    layer.forEach((name, i) => {
      const operands = [2 * i, 2 * i + 1, 2 * i + 2 + random(8)].map(
        (position) => (random(4) === 0 ? '!' : '') + before[position % before.length],
      );
      lines.push(`constraint ${name} == (${operands.join(random(2) === 0 ? ' && ' : ' || ')})`);
    });
  }
  for (let first = 0; first + 3 <= causeCount; first += 10) {
    const [a, b, c] = causes.slice(first);
    const kinds = [
      `count(${a}, ${b}, ${c}) <= 1`,
      `count(${a}, ${b}, ${c}) == 1`,
      `${a} || ${c}`,
      `${a} -> ${c}`,
    ];
    lines.push(`constraint ${kinds[random(kinds.length)]}`);
  }
  return lines.join('\n');
}

export function benchmarkCauseEffect(folder: string): Row[] {
  const file = join(folder, 'graph.tell');
  const undecided = () => {
    const { stdout } = telltale(['generate', file, '--cover', 'causes']);
    return /\d+ columns for .* pairs: .*/.exec(stdout)[0].includes('undecided') ? 'some' : 'none';
  };
  return [100, 300].flatMap((causes) => {
    writeFileSync(file, layeredGraph(causes));
    return compare(`Command line: the decision table of ${causes} causes`, 'none', undecided);
  });
}
