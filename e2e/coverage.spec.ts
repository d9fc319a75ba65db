import { telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

const GATE = `output coins: 0..2
init coins == 0
event Coin
event Push
machine Gate {
  initial state Locked
  state Open, Jammed
  pay: Locked -> Open on Coin when coins < 2 do coins := coins + 1
  pass: Open -> Locked on Push
  jam: Open -> Jammed on Coin when coins == 0
}
`;

function generated(...args) {
  writeInto(test.info().outputPath(), { 'gate.tell': GATE });
  return telltale(['generate', 'gate.tell', ...args], test.info().outputPath());
}

test('the command line gives a tour or short tests, whole or in shards', () => {
  const tour = generated('--cover', 'transitions');
  expect(tour.stdout).toContain(
    '2 of 3 goals covered, 1 unreachable. The tour has 2 steps. None is shorter.',
  );
  expect(tour.status).toBe(1);
  const short = JSON.parse(generated('--cover', 'refusals', '--tests', 'short', '--json').stdout);
  expect(short.tour).toBeUndefined();
  expect(short.tests.every(({ steps }) => steps.at(-1).refused)).toBe(true);
  const shards = ['1/2', '2/2'].map((shard) =>
    JSON.parse(generated('--cover', 'states', '--shard', shard, '--json').stdout),
  );
  expect(shards.map(({ goals }) => goals.map(({ name }) => name))).toEqual([
    ['Gate in Locked', 'Gate in Jammed'],
    ['Gate in Open'],
  ]);
  expect(generated('--cover', 'deadlines').stderr).toContain('This model has no durations');
});

test('coverage is painted on the diagram, and a goal opens at its step of the tour', async ({
  workbench,
  page,
}) => {
  await workbench.open(GATE);
  await page.getByLabel('Coverage', { exact: true }).selectOption({ label: 'Cover every transition' });
  await expect(page.getByRole('status', { name: 'Coverage so far' })).toContainText('The tour has 2 steps');
  await expect(page.locator('.react-flow__edge.is-covered')).toHaveCount(2);
  await expect(page.locator('.react-flow__edge.is-unreachable')).toHaveAccessibleName(
    /from Open to Jammed.*unreachable/,
  );
  await workbench.goals.filter({ hasText: 'Gate.pay' }).click();
  await expect(workbench.currentState).toHaveText(/Open/);
  await page.screenshot({ path: test.info().outputPath('coverage.png') });

  await page.getByLabel('Kind of tests').selectOption({ label: 'Short, independent tests' });
  await expect(workbench.goals.nth(1)).toContainText('2 calls');
  await page.getByLabel('Coverage', { exact: true }).selectOption({ label: 'Cover every state' });
  await expect(page.locator('.react-flow__node.is-unreachable')).toHaveText(/Jammed/);
});
