import { COUNTER, generateLongTour, LAST_STEP } from './support/long-trace.ts';
import { expect, test } from './support/workbench.ts';

const WIDEST_ELEMENT_AT_400_PERCENT = 2 ** 25 / 4;

test('the last of 100,000 steps is reached by scrolling, by keys and by the scrubber', async ({
  page,
  workbench,
}) => {
  test.slow();
  await workbench.open(COUNTER);
  await generateLongTour(page);
  const scrubber = page.getByRole('slider', { name: 'Step' });
  const last = String(LAST_STEP);

  async function reachTheEnd(scroller, lastItem, farEnd) {
    await scrubber.press('Home');
    await expect(lastItem).toBeHidden();
    // Rows are measured as they come into view, which moves the end a little.
    await expect(async () => {
      await scroller.evaluate((element, end) => element.scrollTo(end), farEnd);
      await expect(lastItem).toBeInViewport({ ratio: 0.9, timeout: 1000 });
    }).toPass({ timeout: 20_000 });
    await lastItem.click();
    await expect(scrubber).toHaveValue(last);

    await scroller.press('Home');
    await expect(lastItem).toBeHidden();
    await scroller.press('End');
    await expect(lastItem).toBeInViewport({ ratio: 0.9 });

    await scrubber.fill('54321');
    await expect(scroller.getByText('54321', { exact: true }).first()).toBeInViewport({ ratio: 0.9 });
    await scrubber.press('End');
    await expect(lastItem).toBeInViewport({ ratio: 0.9 });
  }

  const steps = page.getByRole('grid', { name: 'Steps of the test' });
  await reachTheEnd(steps, steps.getByText(`count = ${last}`), { top: 1e9 });

  await page.getByRole('tab', { name: 'Trace' }).click();
  const table = page.getByRole('grid', { name: 'Trace' });
  await reachTheEnd(table, table.getByText('Full', { exact: true }), { top: 1e9 });

  await page.getByRole('radio', { name: 'Waveform' }).click();
  const waveform = page.getByRole('img', { name: 'Waveform of the trace' });
  await reachTheEnd(waveform, waveform.getByText(last, { exact: true }), { left: 1e9 });
  expect(await waveform.evaluate(({ scrollWidth }) => scrollWidth)).toBeLessThan(
    WIDEST_ELEMENT_AT_400_PERCENT,
  );
});
