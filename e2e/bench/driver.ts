import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ElementHandle, Page } from '@playwright/test';
import { writeInto } from '../support/processes.ts';

export type Content = string | Uint8Array;

const WAITING = { polling: 10, timeout: 60_000 };
/** Longer than the pause before a job starts by itself. */
const SETTLING_MS = 300;

/** Works the page while it is timed. A query by role would walk the whole page, and be a long task itself. */
export class Driver {
  readonly page: Page;
  private readonly folder: string;

  constructor(page: Page, folder: string) {
    this.folder = folder;
    this.page = page;
  }

  /** Returns once the model's own first search is over. */
  async open(name: string, text: Content): Promise<void> {
    await this.pick(name, text);
    await this.page.waitForFunction(
      () => document.querySelector('.results .goals, .results .empty'),
      null,
      WAITING,
    );
    await this.page.waitForTimeout(SETTLING_MS);
    await this.finish();
  }

  async pick(name: string, text: Content): Promise<void> {
    await this.pickFile(name, text);
    await this.see('title', name.split('.')[0]);
  }

  /** From the disk, as a buffer would be decoded by a long task of the page. */
  pickFile(name: string, text: Content, within = '.toolbar'): Promise<void> {
    writeInto(this.folder, { [name]: text });
    return this.page.locator(`${within} input[type=file]`).last().setInputFiles(join(this.folder, name));
  }

  /** The last button, tab or menu item of that name, once it is enabled. */
  async control(name: string): Promise<ElementHandle> {
    const found = await this.page.waitForFunction(
      (wanted) =>
        [...document.querySelectorAll('button:enabled, [role=menuitem]')].findLast(
          (each) => (each.ariaLabel ?? each.textContent.trim().replace(/\d+$/, '')) === wanted,
        ),
      name,
      WAITING,
    );
    return found.asElement();
  }

  async press(...names: string[]): Promise<void> {
    for (const name of names) await (await this.control(name)).click({ force: true });
  }

  async choose(label: string, value: string): Promise<void> {
    await this.page.locator(`select[aria-label="${label}"]`).selectOption(value);
  }

  async see(selector: string, text = ''): Promise<void> {
    await this.page.waitForFunction(
      ([where, what]) =>
        [...document.querySelectorAll(where)].some((each) => each.textContent.includes(what)),
      [selector, text],
      WAITING,
    );
  }

  /** Waits for the job in view to end, and then for the text among the results. */
  async finish(text = ''): Promise<void> {
    await this.page.waitForFunction(() => !document.querySelector('.results .spinner'), null, WAITING);
    await this.see('.results', text);
  }

  async download(...names: string[]): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent('download', WAITING), this.press(...names)]);
    return readFileSync(await download.path());
  }

  /** The result gives the longest task of the main thread since. Browsers report none under 50 ms, which gives 0. */
  async watchTasks(): Promise<() => Promise<number>> {
    const watch = await this.page.evaluateHandle(() => {
      const tasks = [];
      const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
      observer.observe({ type: 'longtask' });
      return { tasks, observer };
    });
    return () =>
      watch.evaluate(({ tasks, observer }) =>
        Math.max(0, ...[...tasks, ...observer.takeRecords()].map(({ duration }) => duration)),
      );
  }
}
