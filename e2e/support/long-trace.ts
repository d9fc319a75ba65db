export const LAST_STEP = 100_000;

/** Its tour of every transition has that many steps. */
export const COUNTER = `output count: 0..${LAST_STEP}
output odd: bool
init count == 0 && !odd
event Tick
machine Counter {
  initial state Running
  state Full
  tick: Running -> Running on Tick when count < ${LAST_STEP - 1} do count := count + 1, odd := !odd
  stop: Running -> Full on Tick when count == ${LAST_STEP - 1} do count := count + 1
}
`;

export async function generateLongTour(page) {
  await page.getByLabel('Coverage', { exact: true }).selectOption({ label: 'Cover every transition' });
  await page.getByRole('button', { name: 'Generate', exact: true }).click();
  await page.getByText('The tour has 100,000 steps').waitFor({ timeout: 100_000 });
  await page.locator('.results .spinner').waitFor({ state: 'hidden', timeout: 100_000 });
}
