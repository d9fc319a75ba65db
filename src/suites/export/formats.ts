import type { Suite } from '../suite.ts';
import { callsFiles } from './calls.ts';
import { fileOf, GENERATED } from './file.ts';
import { type Format, rendering } from './format.ts';
import { junitFiles } from './junit.ts';
import { playwrightFiles } from './playwright.ts';
import { pytestFiles } from './pytest.ts';
import { READABLE_FORMATS } from './readable-formats.ts';
import { vitestFiles } from './vitest.ts';

const TABLE = {
  vitest: { label: 'Vitest', command: 'npx vitest run', files: rendering(vitestFiles) },
  playwright: { label: 'Playwright', command: 'npx playwright test', files: rendering(playwrightFiles) },
  pytest: { label: 'pytest', command: 'pytest', files: rendering(pytestFiles) },
  junit: { label: 'JUnit', command: 'mvn test', files: rendering(junitFiles) },
  ...READABLE_FORMATS,
  calls: { label: 'List of calls', files: rendering(callsFiles) },
  json: {
    label: 'JSON',
    files: (model, suite) => [fileOf(`${model.name}.suite.json`, [suiteAsJson(suite)])],
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof TABLE;

export const FORMATS: Record<FormatName, Format> = TABLE;

export function suiteAsJson(suite: Suite): string {
  return JSON.stringify(suite, null, 2);
}

/** Whether a file is one that an earlier export made, and so may be replaced. */
export function isGenerated(text: string): boolean {
  return text.split('\n', 1)[0].includes(GENERATED) || /^\s*\{\s*"generator": "telltale"/.test(text);
}
