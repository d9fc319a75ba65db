import type { Locator } from '@playwright/test';
import { COUNTER, generateLongTour } from '../support/long-trace.ts';
import { median, type Row } from './measure.ts';
import { pickFile, withPages } from './pages.ts';

const FRAMES = 120;

/** Until the frame after the click has been painted. */
function millisecondsToShow(control: Locator): Promise<number> {
  return control.evaluate(async (element: HTMLElement) => {
    const start = performance.now();
    // A tab opens as it gets the focus.
    element.focus();
    element.click();
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
}

/** The time of each frame, while each scrolls on by a share of the whole, so that all in view is new. */
function frameTimes(scroller: Locator, side: 'top' | 'left'): Promise<number[]> {
  return scroller.evaluate(
    async (element, [edge, frames]) => {
      const whole = edge === 'top' ? element.scrollHeight : element.scrollWidth;
      const times: number[] = [];
      for (let frame = 1; frame <= frames; frame++) {
        const start = performance.now();
        element.scrollTo({ [edge]: (whole * frame) / frames });
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - start);
      }
      return times;
    },
    [side, FRAMES] as const,
  );
}

export function benchmarkLongTrace(): Promise<Row[]> {
  return withPages((inNewPage) =>
    inNewPage(async (page) => {
      await pickFile(page, 'counter.tell', COUNTER);
      await page.getByRole('tab', { name: 'Counter' }).waitFor();
      const start = performance.now();
      await generateLongTour(page);
      const rows: Row[] = [
        { name: '100,000 steps: find the tour and show it', value: performance.now() - start, unit: 'ms' },
      ];
      const views = [
        ['table', page.getByRole('tab', { name: 'Trace' }), '.trace-table', 'top'],
        ['waveform', page.getByRole('radio', { name: 'Waveform' }), '.waveform', 'left'],
        ['step list', page.getByRole('tab', { name: 'Tests' }), '.steps', 'top'],
      ] as const;
      for (const [view, opener, scroller, side] of views) {
        const opening = await millisecondsToShow(opener);
        const times = await frameTimes(page.locator(scroller), side);
        const name = `100,000 steps, ${view}`;
        rows.push(
          { name: `${name}: open`, value: opening, unit: 'ms' },
          { name: `${name}: median frame of scrolling`, value: median(times), unit: 'ms', atMost: 1000 / 30 },
          { name: `${name}: slowest frame`, value: Math.max(...times), unit: 'ms' },
        );
      }
      return rows;
    }),
  );
}
