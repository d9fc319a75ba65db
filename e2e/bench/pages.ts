import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../support/browser.ts';
import { serve } from '../support/processes.ts';

/** Gives a workbench with an empty model and empty storage, and closes it afterwards. */
export type InNewPage = <T>(use: (page: Page) => Promise<T>) => Promise<T>;

export async function withPages<T>(measure: (inNewPage: InNewPage) => Promise<T>): Promise<T> {
  const server = await serve();
  const browser = await chromium.launch(launchOptions);
  try {
    return await measure(async (use) => {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
      await page.goto(`${server.address}#new`);
      await page.locator('.monaco-editor').first().waitFor();
      return use(page).finally(() => page.close());
    });
  } finally {
    await browser.close();
    server.stop();
  }
}

export function pickFile(page: Page, name: string, text: string): Promise<void> {
  return page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}
