import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { unzipSync } from 'fflate';
import { versionsOf } from './manual/pages.ts';
import { telltale, writeInto } from './support/processes.ts';
import { expect, test } from './support/workbench.ts';

/** A reader of a tutorial, who begins with a new model and pastes each version of the tutorial's own text. */
async function begin({ page, workbench }, tutorial, file) {
  const path = `docs/tutorials/${tutorial}.md`;
  const versions = versionsOf(path, file);
  await page.context().grantPermissions(['clipboard-write']);
  // The search that starts by itself may be cut short on a slow machine.
  await page.addLocatorHandler(workbench.button('Search without a time limit'), (button) => button.click());
  await page.goto('/');
  await page.getByRole('link', { name: 'New model' }).click();

  const reader = {
    versions,
    openTab: (name) => page.getByRole('tab', { name: new RegExp(`^${name}`) }).click(),
    choose: (name) => page.getByRole('radio', { name, exact: true }).click(),
    rowsOf: (name) => page.getByRole('grid', { name, exact: true }).getByRole('row'),

    async paste(text) {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await workbench.editor.click();
      await page.keyboard.press('ControlOrMeta+A');
      await page.keyboard.press('ControlOrMeta+V');
    },

    /** The page must give the files that the command line writes for the finished model. */
    async expectExport(label, command) {
      const folder = test.info().outputPath();
      writeInto(folder, { [file]: versions.at(-1) });
      const { stdout } = telltale([command, file, '--format', label.toLowerCase()], folder);

      await workbench.button('Export').click();
      await reader.choose(label);
      const zip = await workbench.download(() => workbench.button('Download the tests').click());
      expect(String(Buffer.from(Object.values(unzipSync(zip.bytes))[0]))).toBe(stdout);
      const adapter = await workbench.download(() =>
        workbench.button('Download the adapter skeleton').click(),
      );
      expect(readFileSync(path, 'utf8')).toContain(`Wrote tests/${adapter.name}`);
    },
  };
  await reader.paste(versions[0]);
  const name = basename(file, '.tell');
  await page.getByRole('link', { name: 'Models' }).click();
  await workbench.button('Rename untitled').click();
  await workbench.enter(name);
  await page.getByRole('region', { name: 'Your models' }).getByRole('link', { name }).click();
  return reader;
}

test('the tutorial on qualitative simulation works in the page', async ({ page, workbench }) => {
  const reader = await begin({ page, workbench }, 'qualitative-simulation', 'freezer.tell');
  const [, stronger, withGoals] = reader.versions;
  await reader.openTab('Behaviours');
  await expect(reader.rowsOf('Behaviours')).toHaveCount(5);
  await reader.paste(stronger);
  await expect(reader.rowsOf('Behaviours')).toHaveText([/quiescent/]);

  await reader.paste(withGoals);
  await reader.openTab('Tests');
  await expect(workbench.goals).toHaveText([/Freezes.*certain/, /Thaws.*can happen/]);
  await workbench.goals.last().click();
  await expect(workbench.steps.nth(5)).toContainText('set power = off; never temperature >= 0');
  await reader.expectExport('pytest', 'generate');
});

test('the tutorial on contracts works in the page', async ({ page, workbench }) => {
  const reader = await begin({ page, workbench }, 'contracts', 'blind.tell');
  await expect(workbench.goals).toHaveText([/HalfOpen.*certain, 4 calls/]);

  await reader.openTab('Derivation');
  const standing = page.locator('.derivation').getByRole('status');
  await expect(standing).toHaveText('Every line is proved: the test is certain.');
  await reader.choose('By hand');
  const choices = page.getByRole('group', { name: 'Next choice' });
  await workbench.enter('25', choices.getByLabel('cm').last());
  await choices.getByRole('button', { name: 'Raise' }).click();
  await expect(reader.rowsOf('Lines of the derivation').last()).toContainText('It fails where height is 76.');
  await reader.expectExport('Vitest', 'generate');
});

test('the tutorial on faults works in the page', async ({ page, workbench }) => {
  const reader = await begin({ page, workbench }, 'faults', 'stairs.tell');
  await reader.openTab('Faults');
  const faults = reader.rowsOf('Faults');
  await expect(faults).toHaveText([/DeadBulb.*definite/, /TopBridged.*definite/, /LooseBulb.*possible/]);
  await reader.choose('Diagnosis');
  await expect(reader.rowsOf('Diagnosis').last()).toContainText('DeadBulb or LooseBulb');

  await workbench.variable('top').click();
  await page.getByRole('menuitem', { name: 'Uncontrolled' }).click();
  await expect(faults.first()).toContainText('strategy, 2 branches');
  expect(await workbench.text()).toBe(reader.versions[1]);
  await reader.choose('Strategy');
  await expect(page.getByRole('group', { name: 'The strategy as a BDD' })).toBeVisible();
  await reader.expectExport('Vitest', 'distinguish');
});

test('the tutorial on model checking works in the page', async ({ page, workbench }) => {
  const reader = await begin({ page, workbench }, 'model-checking', 'oven.tell');
  const [, repaired, reworded, mapped] = reader.versions;
  await reader.openTab('Properties');
  await expect(workbench.verdicts).toHaveText([/Safe.*fails/, /Finishes.*fails/, /CanFinish.*holds/]);
  await workbench.verdicts.first().click();
  await expect(workbench.currentState).toHaveText('Cooking');
  await reader.paste(repaired);
  await expect(workbench.verdicts).toHaveText([/holds/, /fails/, /holds/]);
  await reader.paste(reworded);
  await expect(workbench.verdicts).toHaveText([/holds/, /holds/, /holds/]);

  await reader.paste(mapped);
  await reader.openTab('Tests');
  await expect(workbench.goals).toHaveText([/Safe.*1 call/, /Finishes.*2 calls/, /CanFinish.*no test/]);
  await reader.expectExport('Vitest', 'generate');
});
