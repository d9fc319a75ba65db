import type { Page } from '@playwright/test';
import { gates, localMachine, nestedMachine, operations, tangledMachine, tanks } from './editing-models.ts';
import { median, type Row } from './measure.ts';
import { type InNewPage, pickFile, withPages } from './pages.ts';

const TYPED = {
  'a machine': localMachine(165),
  'nested states': nestedMachine(220),
  gates: gates(166),
  quantities: tanks(71),
  operations: operations(83),
};
const OPENED = { local: localMachine, tangled: tangledMachine, nested: nestedMachine };

const KEYSTROKE_ROUNDS = 7;
const OPENING_ROUNDS = 3;
const TYPING_PAUSE_MS = 120;
const PAN_FRAMES = 90;

/** From the next event of a type until the end of the first frame that shows an element, or no longer does. */
async function timeUntil(
  page: Page,
  type: string,
  selector: string,
  isThere: boolean,
  act: () => Promise<void>,
) {
  const timer = await page.evaluateHandle(
    (wanted) => ({
      done: new Promise<number>((resolve) => {
        const look = (start) =>
          requestAnimationFrame(() => {
            if ((document.querySelector(wanted.selector) !== null) !== wanted.isThere) return look(start);
            // A task runs once the frame has been laid out and painted.
            void scheduler.postTask(() => resolve(performance.now() - start), { priority: 'user-blocking' });
          });
        addEventListener(wanted.type, ({ timeStamp }) => look(timeStamp), { once: true, capture: true });
      }),
    }),
    { type, selector, isThere },
  );
  await act();
  return timer.evaluate(({ done }) => done);
}

function open(page: Page, text: string): Promise<number> {
  return timeUntil(page, 'change', '.react-flow__node', true, () => pickFile(page, 'model.tell', text));
}

/** The median of the slowest kind of keystroke: one that changes a node, makes an error, or mends it. */
async function keystroke(page: Page, text: string): Promise<number> {
  await open(page, text);
  await page.locator('.monaco-editor .view-line', { hasText: 'probe' }).click();
  await page.keyboard.press('End');
  const [node, error] = ['.react-flow__node[aria-label$="probe2"]', '.banner'];
  const strokes = [
    ['2', node, true],
    ['?', error, true],
    ['Backspace', error, false],
    ['Backspace', node, false],
  ] as const;
  const times = strokes.map((): number[] => []);
  for (let round = 0; round < KEYSTROKE_ROUNDS; round++) {
    for (const [i, [key, selector, isThere]] of strokes.entries()) {
      times[i].push(await timeUntil(page, 'keydown', selector, isThere, () => page.keyboard.press(key)));
      await page.waitForTimeout(TYPING_PAUSE_MS);
    }
  }
  return Math.max(...times.map(median));
}

/** The time that nine frames in ten keep to, while the view is dragged round in a circle. */
async function panning(page: Page): Promise<number> {
  const times = await page.locator('.react-flow__pane').evaluate(async (pane, frames) => {
    const { x, y, width, height } = pane.getBoundingClientRect();
    const fire = (type, turn) => {
      const [clientX, clientY] = [
        x + width / 2 + 300 * Math.sin(turn),
        y + height / 2 + 200 * (1 - Math.cos(turn)),
      ];
      pane.dispatchEvent(new MouseEvent(type, { clientX, clientY, bubbles: true, view: window }));
    };
    const viewport = pane.querySelector<HTMLElement>('.react-flow__viewport');
    const [stamps, views] = [[], new Set()];
    fire('mousedown', 0);
    for (let frame = 0; frame <= frames; frame++) {
      fire('mousemove', (2 * Math.PI * frame) / frames);
      stamps.push(await new Promise(requestAnimationFrame));
      views.add(viewport.style.transform);
    }
    fire('mouseup', 0);
    if (views.size < frames / 2) throw new Error('The view did not follow the drag.');
    return stamps.slice(1).map((stamp, i) => stamp - stamps[i]);
  }, PAN_FRAMES);
  return times.sort((a, b) => a - b)[Math.floor(0.9 * times.length)];
}

async function medianOpening(inNewPage: InNewPage, text: string): Promise<number> {
  const times: number[] = [];
  while (times.length < OPENING_ROUNDS) times.push(await inNewPage((page) => open(page, text)));
  return median(times);
}

async function largeMachineRows(
  inNewPage: InNewPage,
  kind: string,
  make: (states: number) => string,
): Promise<Row[]> {
  const opening = await medianOpening(inNewPage, make(1000));
  const tenfold = await inNewPage((page) => open(page, make(10_000)));
  const [close, afar] = await inNewPage(async (page) => {
    await open(page, make(1000));
    await page.locator('.monaco-editor .view-line').first().waitFor();
    const first = await panning(page);
    await page.getByRole('button', { name: 'Show everything' }).click();
    await page.locator('.sketch.afar').waitFor({ state: 'attached' });
    return [first, await panning(page)];
  });
  return [
    { name: `Open 1,000 states, ${kind}`, value: opening, unit: 'ms', atMost: 2000 },
    { name: `Open 10,000 states against 1,000, ${kind}`, value: tenfold / opening, unit: '×', atMost: 12 },
    { name: `A frame while panning 1,000 states, ${kind}`, value: close, unit: 'ms', atMost: 34 },
    { name: `A frame while panning 1,000 states, ${kind}, all in view`, value: afar, unit: 'ms', atMost: 34 },
  ];
}

export function benchmarkEditing(): Promise<Row[]> {
  return withPages(async (inNewPage) => {
    const rows: Row[] = [];
    for (const [kind, text] of Object.entries(TYPED)) {
      const value = await inNewPage((page) => keystroke(page, text));
      rows.push({
        name: `Keystroke to errors and canvas, 500 lines of ${kind}`,
        value,
        unit: 'ms',
        atMost: 50,
      });
    }
    for (const [kind, make] of Object.entries(OPENED)) {
      rows.push(...(await largeMachineRows(inNewPage, kind, make)));
    }
    return rows;
  });
}
