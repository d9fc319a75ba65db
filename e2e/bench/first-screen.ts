import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { launchOptions } from '../support/browser.ts';
import { staticHost } from '../support/static-host.ts';
import type { Row } from './measure.ts';

/** All that a first visit fetches until each example has its picture. The offline cache is filled after that. */
export async function benchmarkFirstScreen(): Promise<Row[]> {
  let bytes = 0;
  const host = await staticHost((_name, content) => {
    bytes += gzipSync(content).length;
    return content;
  });
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ serviceWorkers: 'block' });
    await page.goto(host.address);
    await page.waitForFunction(
      () => document.querySelector('.thumbnail') && !document.querySelector('.thumbnail:empty'),
    );
    return [{ name: 'The first screen, gzipped', value: bytes / 1000, unit: 'kB', atMost: 250 }];
  } finally {
    await browser.close();
    host.stop();
  }
}
