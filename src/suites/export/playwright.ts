import type { Contract } from './contract.ts';
import type { ExportedFile } from './file.ts';
import type { Script, Statement } from './statements.ts';
import { type Framework, typeScriptFiles } from './typescript-tests.ts';
import { writeLiteral } from './typescript.ts';

/** Playwright's own limit for a test, in seconds. */
const USUAL_LIMIT = 30;

const SECONDS_PER_CALL = 1;

/** A timer in JavaScript holds no more milliseconds. */
const LONGEST_TIMER = 2 ** 31 - 1;

const PLAYWRIGHT: Framework = {
  suffix: '.spec.ts',
  imports: 'import { expect, test as base } from "@playwright/test";',
  preamble: [
    [
      'const test = base.extend<{ system: Contract }>({',
      '  system: async ({ page }, use) => {',
      '    const system = new Adapter(page);',
      '    await use(system);',
      '    await system.teardown();',
      '  },',
      '});',
    ],
  ],
  fixture: { name: 'page', type: 'Page', module: '@playwright/test' },
  opening: ({ name, statements }) => [
    `test(${writeLiteral(name)}, async ({ system }) => {`,
    ...timeLimit(statements),
  ],
  skip: (message, condition = 'true') => `test.skip(${condition}, ${message});`,
  expectFinite: (subject) => `expect(Number.isFinite(${subject})).toBe(true);`,
};

export function playwrightFiles(
  modelName: string,
  contract: Contract,
  scripts: readonly Script[],
): ExportedFile[] {
  return typeScriptFiles(PLAYWRIGHT, modelName, contract, withDistinctNames(scripts));
}

/** Playwright runs nothing of a file in which two tests have one title. */
function withDistinctNames(scripts: readonly Script[]): Script[] {
  const taken = new Set<string>();
  return scripts.map((script) => {
    let { name } = script;
    for (let count = 2; taken.has(name); count++) name = `${script.name} (${count})`;
    taken.add(name);
    return { ...script, name };
  });
}

/** A long test gets more time. With no limit at all, it would wait for ever for an element that is missing. */
function timeLimit(statements: readonly Statement[]): string[] {
  const seconds = Math.ceil(secondsFor(statements));
  if (seconds <= USUAL_LIMIT / 2) return [];
  const limit = 1000 * (USUAL_LIMIT + seconds);
  return [`  test.setTimeout(${limit > LONGEST_TIMER ? 0 : limit});`];
}

/** An upper bound: every branch counts, and every loop takes all the samples that it may. */
function secondsFor(statements: readonly Statement[]): number {
  let samples = 0;
  let seconds = 0;
  for (const statement of statements) {
    if (statement.kind === 'allow') {
      samples = statement.samples;
    } else if (statement.kind === 'wait') {
      seconds += statement.seconds;
    } else if (statement.kind === 'ramp') {
      const { rows, setters, every, body } = statement;
      seconds += rows.length * (setters.length * SECONDS_PER_CALL + every + secondsFor(body));
    } else if ('every' in statement) {
      seconds += (samples + 1) * (statement.every + secondsFor(statement.body));
    } else if ('body' in statement) {
      seconds += secondsFor(statement.body);
    } else if ('invocation' in statement && statement.invocation) {
      seconds += SECONDS_PER_CALL;
    }
  }
  return seconds;
}
