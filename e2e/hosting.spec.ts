import { benchmarkFirstScreen } from './bench/first-screen.ts';
import { staticHost } from './support/static-host.ts';
import { expect, test } from './support/workbench.ts';

test.use({ serviceWorkers: 'allow' });

async function visit(page, { address }) {
  await page.goto(address);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

test('after one look at the first page, everything works without the host', async ({ page, workbench }) => {
  const host = await staticHost();
  await visit(page, host);
  host.stop();
  expect(host.asked.filter((url) => !url.startsWith('/tools/telltale/') || url.endsWith('.wasm'))).toEqual(
    [],
  );

  await page.goto(`${host.address}#example=keypad`);
  await expect(workbench.editor).toBeVisible();
  await workbench.button('Export').click();
  expect((await workbench.download(() => workbench.button('Download the tests').click())).name).toMatch(
    /^keypad/,
  );

  await page.goto(`${host.address}#example=crossing.smv`);
  await workbench.button('Check').click();
  await expect(workbench.verdicts.first()).toContainText(/holds|fails/);

  const diagram = Buffer.from('stateDiagram-v2\n[*] --> Idle\nIdle --> Busy: start');
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name: 'job.mmd', mimeType: 'text/plain', buffer: diagram });
  await expect(workbench.state('Busy')).toBeVisible();

  await page.goto(`${host.address}#example=account`);
  await expect(page.getByText(/need Z3.*connection/).first()).toBeVisible();
});

test('Z3 stays once a model has needed it', async ({ page, workbench }) => {
  const host = await staticHost();
  async function solve() {
    await workbench.button('Generate').click();
    await expect(workbench.goals.first()).toContainText('certain, 5 calls', { timeout: 60_000 });
  }
  try {
    await visit(page, host);
    await page.goto(`${host.address}#example=account`);
    await solve();
    await expect
      .poll(() => page.evaluate(async () => (await (await caches.open('telltale-z3')).keys()).length))
      .toBe(1);
  } finally {
    host.stop();
  }
  await page.reload();
  await solve();
});

test('a new release is offered, and keeps the models', async ({ page, workbench }) => {
  let isNew = false;
  const next = {
    'index.html': (text) => text.replace('<body>', '<body class="next">'),
    'sw.js': (text) => text.replace(/(url:"index.html",revision:")/, '$1next'),
  };
  const host = await staticHost((name, bytes) => (isNew && next[name] ? next[name](String(bytes)) : bytes));
  try {
    await visit(page, host);
    await page.goto(`${host.address}#new`);
    await workbench.append('// mine');
    await expect(page.getByText('Stored in this browser')).toBeVisible();
    isNew = true;
    await page.reload();
    await workbench.button('Reload').click();
    await expect(page.locator('body.next')).toBeAttached();
    expect(await workbench.text()).toBe('// mine');
  } finally {
    host.stop();
  }
});

test('the page’s own policy stops inline scripts, eval and requests to another origin', async ({ page }) => {
  const [host, other] = [await staticHost(), await staticHost()];
  try {
    await page.goto(host.address);
    const outcome = await page.evaluate(async (address) => {
      document.body.append(
        Object.assign(document.createElement('script'), { text: 'window.ran = "inline"' }),
      );
      // oxlint-disable-next-line no-implied-eval
      setTimeout('window.ran = "eval"');
      await fetch(address, { mode: 'no-cors' }).catch(() => {});
      await new Promise((resolve) => setTimeout(resolve));
      return window.ran;
    }, other.address);
    expect([outcome, other.asked]).toEqual([undefined, []]);
  } finally {
    [host, other].forEach(({ stop }) => stop());
  }
});

test('the first screen keeps to its size', async () => {
  const [{ value, atMost }] = await benchmarkFirstScreen();
  expect(value).toBeGreaterThan(100);
  expect(value).toBeLessThan(atMost);
});
