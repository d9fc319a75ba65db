import { chromium } from '@playwright/test';
import { launchOptions } from '../support/browser.ts';
import { serve } from '../support/processes.ts';
import { CASES } from './cases.ts';
import { median, type Row } from './measure.ts';

const ROUNDS = 3;

/** From picking a file in an open workbench until its diagram and its test are both on the screen. */
export async function benchmarkPage(): Promise<Row[]> {
  const server = await serve();
  const browser = await chromium.launch(launchOptions);

  async function secondsToOpen(text: string): Promise<number> {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(`${server.address}#new`);
    await page.locator('.monaco-editor').first().waitFor();
    const start = performance.now();
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'model.tell', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await page.waitForFunction(
      () => document.querySelector('.steps [role=row]') && document.querySelector('.react-flow__node'),
    );
    const seconds = (performance.now() - start) / 1000;
    await page.close();
    return seconds;
  }

  try {
    const rows: Row[] = [];
    for (const { name, text } of CASES) {
      const times: number[] = [];
      while (times.length < ROUNDS) times.push(await secondsToOpen(text));
      rows.push({ name: `Page: ${name}`, seconds: median(times) });
    }
    return rows;
  } finally {
    await browser.close();
    server.stop();
  }
}
