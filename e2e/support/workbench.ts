import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { serve } from './processes.ts';

/** The page in the words of its user. */
export class Workbench {
  constructor(page) {
    this.page = page;
    this.inspector = page.getByRole('complementary', { name: 'Inspector' });
    this.editor = page.locator('.monaco-editor').first();
    this.goals = page.getByRole('grid', { name: 'Goals' }).getByRole('row');
    this.verdicts = page.getByRole('grid', { name: 'Properties' }).getByRole('row');
    this.steps = page.getByRole('grid', { name: 'Steps of the test' }).getByRole('row');
    this.moves = page.getByRole('group', { name: 'Moves' });
    this.currentState = page.locator('.react-flow__node.active');
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  state(name) {
    return this.page.getByRole('group', { name: `state ${name}`, exact: true });
  }

  variable(name) {
    return this.page.getByRole('group', { name: new RegExp(`^(hidden|output|input) ${name}$`) });
  }

  section(title) {
    return this.inspector.getByRole('group', { name: title, exact: true });
  }

  async open(text, name = 'model.tell') {
    await this.page.goto('/');
    await this.page
      .locator('input[type=file]')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
    await expect(this.editor).toBeVisible();
  }

  async openExample(name) {
    await this.page.goto(`/#example=${name}`);
    await expect(this.editor).toBeVisible();
  }

  async download(click) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The whole text, as Save gives it. The editor shows only what is in view. */
  async text() {
    const { name, bytes } = await this.download(() => this.button('Save').click());
    return name.endsWith('.zip') ? strFromU8(Object.values(unzipSync(bytes))[0]) : String(bytes);
  }

  async append(text) {
    await this.editor.click();
    await this.page.keyboard.press('ControlOrMeta+End');
    await this.page.keyboard.insertText(text);
  }

  /** Runs the best match in the palette. */
  async command(words) {
    await this.page.keyboard.press('ControlOrMeta+K');
    await this.page.getByRole('combobox', { name: 'Command' }).fill(words);
    await this.page.keyboard.press('Enter');
  }

  /** Types over whatever the focused or given field has. */
  async enter(text, field) {
    await field?.click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
  }

  async drawState(name, x, y) {
    await this.page.locator('.react-flow__pane').dblclick({ position: { x, y } });
    await expect(this.page.getByLabel('State name')).toBeFocused();
    await this.enter(name);
    await expect(this.state(name)).toBeVisible();
  }

  async drag(from, to, detour = 40) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(from.x + 30, from.y + detour, { steps: 4 });
    await this.page.mouse.move(to.x, to.y, { steps: 4 });
    await this.page.mouse.up();
  }

  async centreOf(name) {
    const { x, y, width, height } = await this.state(name).or(this.variable(name)).boundingBox();
    return { x: x + width / 2, y: y + height / 2, width };
  }

  async drawQuantity(name, x, y, landmarks) {
    await this.page.locator('.react-flow__pane').dblclick({ position: { x, y } });
    await expect(this.inspector.getByRole('textbox', { name: 'Name' })).toBeFocused();
    await this.enter(name);
    await this.enter(landmarks, this.inspector.getByLabel('Landmarks', { exact: true }));
    await expect(this.variable(name)).toBeVisible();
  }

  async connect(source, target, detour) {
    const from = await this.centreOf(source);
    await this.drag({ x: from.x + from.width / 2 + 4, y: from.y }, await this.centreOf(target), detour);
  }

  async drawRelation(cause, effect, words) {
    await this.connect(cause, effect);
    await this.page.getByRole('menuitem', { name: words }).click();
    await expect(this.inspector.getByRole('heading')).toHaveText('Relation');
  }

  async drawTransition(source, target, detour) {
    await this.connect(source, target, detour);
    await expect(this.inspector.getByLabel('To', { exact: true })).toHaveValue(target);
  }

  /** Adds a condition or an effect to a section of the inspector, by picking alone. */
  async addPhrase(title, variable, relation, value) {
    const section = this.section(title);
    await section.getByRole('button', { name: /^Add/ }).click();
    const row = section.locator('.row').last();
    await row.getByLabel('Variable').selectOption({ label: variable });
    await row.getByLabel('Relation').selectOption({ label: relation });
    const field = row.getByLabel(/value/i);
    if (typeof value === 'number') await this.enter(String(value), field);
    else await field.selectOption({ label: value });
  }

  /** Puts the cursor in the text, just inside the first visible occurrence of a word. */
  async clickWord(word, line) {
    const { x, y } = await this.wordAt(word, line);
    await this.page.mouse.click(x, y);
  }

  async wordAt(word, line) {
    const element = this.editor.locator('.view-line', { hasText: line }).first();
    return element.evaluate((node, wanted) => {
      const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
      while (!texts.nextNode().textContent.includes(wanted));
      const range = document.createRange();
      const start = texts.currentNode.textContent.indexOf(wanted);
      range.setStart(texts.currentNode, start);
      range.setEnd(texts.currentNode, start + wanted.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, word);
  }
}

/** Every test fails on an uncaught error in the page, on a breach of its content policy, and on any request that is not a plain fetch of its own files. */
export const test = base.extend({
  server: [
    // oxlint-disable-next-line no-empty-pattern
    async ({}, provide) => {
      const server = await serve();
      await provide(server);
      server.stop();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ server }, provide) => provide(server.address),
  workbench: async ({ page, context }, provide) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    context.on('request', (request) => {
      const isOwnFile =
        request.method() === 'GET' && /^(blob:)?http:\/\/127\.0\.0\.1:\d+\/[\w./-]*$/.test(request.url());
      if (!isOwnFile) faults.push(`${request.method()} ${request.url()}`);
    });
    await provide(new Workbench(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
