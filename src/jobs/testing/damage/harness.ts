import { mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect } from 'vitest';
import { seeded } from '../../../engines/testing/seeded.ts';
import { damaged } from './mutations.ts';

/** MUTATIONS multiplies the number of texts, SEED picks others, and SAMPLES names a folder of further files to damage. */
const { MUTATIONS = '1', SEED = '1', SAMPLES } = process.env;

export const IS_LONG_RUN = Number(MUTATIONS) > 1;

const HANG_MS = 30_000;
const LARGEST_SAMPLE = 30_000;
const LONGEST_MESSAGE = 1000;
const PROGRAMMERS_WORDS =
  /undefined|NaN|Infinity|\[object |Cannot read|is not a function|iterable|call stack/;

export function samplesEndingIn(extension) {
  const names = SAMPLES ? readdirSync(SAMPLES, { recursive: true }) : [];
  return names
    .map((name) => join(SAMPLES, name))
    .filter((path) => path.endsWith(extension) && statSync(path).size <= LARGEST_SAMPLE)
    .map((path) => readFileSync(path, 'utf8'));
}

/** Each points into the text, and is a sentence for the user. */
export function expectPlaced(diagnostics, { path, text }) {
  for (const { span, message, severity } of diagnostics.filter((each) => each.span.file === path)) {
    const lines = text.slice(0, span.start).split(/\r\n?|\n/);
    const { line, column, start, end } = span;
    expect({ line, column }, message).toEqual({ line: lines.length, column: lines.at(-1).length + 1 });
    expect(start >= 0 && start <= end && end <= text.length, message).toBe(true);
    if (severity === 'error') expect(message.length, message.slice(0, 200)).toBeLessThan(LONGEST_MESSAGE);
    expect(message).toMatch(/^\S[^]*[.?]$/);
    const [word] = PROGRAMMERS_WORDS.exec(message) ?? [];
    expect(word === undefined || text.includes(word), message).toBe(true);
  }
}

/**
 * `read` makes its own assertions on a text, and says whether it was accepted.
 * The first text of each kind of failure is kept in a file.
 */
export function expectToWithstand(samples, count, read) {
  const failures = new Map();
  const answers = new Set();
  const random = seeded(Number(SEED));
  for (let i = 0; i < count * Number(MUTATIONS); i++) {
    const text = damaged(samples, random);
    try {
      // A test's own time limit cannot end a loop that never yields.
      answers.add(runInNewContext('work()', { work: () => read(text, random) }, { timeout: HANG_MS }));
    } catch (error) {
      const stack = String(error.stack).split('\n');
      const frames = stack.filter((line) => /^\s+at .*\/src\//.test(line)).slice(0, 3);
      const kind = `${error.message.replace(/‘.*’|\d+/g, '').slice(0, 30)}${frames[0]}`;
      if (failures.has(kind)) continue;
      const path = join(mkdtempSync(join(tmpdir(), 'damaged-')), 'input');
      writeFileSync(path, text);
      failures.set(kind, [path, error.message.slice(0, 400), ...frames].join('\n'));
    }
  }
  expect([...failures.values()]).toEqual([]);
  // Otherwise the damage is too slight, or too great, to show anything.
  expect(answers).toEqual(new Set([true, false]));
}
