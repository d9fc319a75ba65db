import { random } from '../../src/solvers/qbf/testing/families.ts';
import { Driver } from './driver.ts';
import { smvClimb } from './growth/inputs.ts';
import { reportingFailure, type Row } from './measure.ts';
import { cascade, largeMachine, range } from './models.ts';
import { withPages } from './pages.ts';

const TARGET_MS = 100;
const WORKING_MS = 1500;

/** No solver of ours shows soon that the call is never permitted. */
const PRIME_AS_PRODUCT = `output open: bool
init !open
operation Unlock(a, b: 2..1000000000) { requires a * b == 9007199254740881  do open := true }`;

/** These give large partial results. */
const MANY_GOALS = [largeMachine(500), ...range(500).map((i) => `goal At${i}: M == S${i} && last == 3`)].join(
  '\n',
);

/** Each starts a job that is still at work when it is cancelled. */
const CASES: Record<string, (page: Driver) => Promise<void>> = {
  async generate(page) {
    await page.open('goals.tell', `${MANY_GOALS}\n${PRIME_AS_PRODUCT}\ngoal Opened: open`);
    await page.press('Generate');
  },
  async check(page) {
    await page.open('climb.smv', smvClimb(100_000_000));
    await page.press('Check');
  },
  async distinguish(page) {
    await page.open('machine.tell', largeMachine(1000));
    await page.press('Distinguish');
  },
  async mutate(page) {
    await page.open('machine.tell', largeMachine(1000));
    await page.press('Mutation', 'Score 1 test');
  },
  async simulate(page) {
    await page.open('tanks.tell', cascade(60));
    await page.press('Behaviours');
  },
  async replay(page) {
    await page.pick('product.tell', PRIME_AS_PRODUCT);
    await page.press('Properties');
    await page.pickFile(
      'trace.txt',
      '-> State: 1.1 <-\nopen = FALSE\n-> State: 1.2 <-\nopen = TRUE',
      '.results',
    );
  },
  solve: (page) => page.pickFile('hard.qdimacs', random(2, 300, 1500, 1)),
};

/** From the press of the button to the frame after it has gone. */
async function millisecondsToCancel(page: Driver, name: string): Promise<number> {
  const button = await page.control(name);
  const watch = await button.evaluateHandle((element) => ({
    elapsed: new Promise((resolve) => {
      element.addEventListener('pointerdown', ({ timeStamp }) => {
        const { textContent } = element;
        const isGone = () => !element.isConnected || element.textContent !== textContent;
        const look = () =>
          isGone() ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look);
        requestAnimationFrame(look);
      });
    }),
  }));
  await button.click({ force: true });
  return watch.evaluate(({ elapsed }) => elapsed);
}

export function benchmarkCancel(folder: string, only: RegExp): Promise<Row[]> {
  return withPages(async (inNewPage) => {
    const rows: Row[] = [];
    for (const [job, start] of Object.entries(CASES).filter(([name]) => only.test(name))) {
      const measure = async (page) => {
        const driver = new Driver(page, folder);
        const button = job === 'solve' ? 'Stop' : 'Cancel';
        await start(driver);
        await driver.control(button);
        const longestTask = await driver.watchTasks();
        await page.waitForTimeout(WORKING_MS);
        const target = { unit: 'ms', atMost: TARGET_MS };
        rows.push(
          { name: `Longest task during ${job}`, value: await longestTask(), ...target },
          { name: `Cancel of ${job}`, value: await millisecondsToCancel(driver, button), ...target },
        );
      };
      await reportingFailure(job, () => inNewPage(measure));
    }
    return rows;
  });
}
