import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export const launchOptions = { executablePath: onPath };

/** Playwright's global setup: it gets a browser where the machine has none. */
export default function ensureBrowser() {
  if (!onPath && !existsSync(chromium.executablePath())) {
    execSync('npx playwright install chromium', { stdio: 'inherit' });
  }
}
