import { unzipSync } from 'fflate';
import { expect, test } from './support/workbench.ts';

const DOWNLOADS = [
  ['Playwright', ['keypad.spec.ts', 'keypad.contract.ts'], 'keypad.adapter.ts'],
  ['JUnit', ['KeypadTest.java', 'KeypadContract.java'], 'KeypadAdapter.java'],
] as const;

test('the tests download as a zip, and the adapter by itself', async ({ page, workbench }) => {
  await workbench.openExample('keypad');
  await workbench.button('Export').click();
  const dialog = page.getByRole('dialog');
  const skeletonButton = workbench.button('Download the adapter skeleton');

  for (const [format, files, adapter] of DOWNLOADS) {
    await dialog.getByRole('radio', { name: format }).click();
    await expect(dialog.getByRole('tab')).toHaveText([...files, adapter]);
    const { bytes } = await workbench.download(() => workbench.button('Download the tests').click());
    expect(Object.keys(unzipSync(bytes))).toEqual(files);
    expect((await workbench.download(() => skeletonButton.click())).name).toBe(adapter);
  }

  await dialog.getByRole('radio', { name: 'List of calls' }).click();
  await expect(dialog.getByRole('tab')).toHaveText(['keypad.calls.txt']);
  await expect(skeletonButton).toBeHidden();

  await page.setViewportSize({ width: 480, height: 700 });
  for (const choice of await dialog.getByRole('radio').all()) {
    await expect(choice).toBeInViewport({ ratio: 1 });
  }
});
