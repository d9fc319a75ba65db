import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { Desk } from './manual/examples.ts';
import { anchorsOf, linksOf, PAGES, readPage } from './manual/pages.ts';
import { telltale, writeInto } from './support/processes.ts';

test.describe.configure({ mode: 'parallel' });

function followPage(path, { hasPython = false } = {}) {
  const { blocks, prose } = readPage(path);
  expect(prose, `${path}: every code block has two fences`).not.toMatch(/```|~~~|<pre|\n\n( {4}|\t)/);
  const desk = new Desk(test.info().outputPath('desk'));
  for (const block of blocks) if (hasPython || !block.marks.python) desk.follow(block);
}

function brokenLinksOf(path) {
  return linksOf(path).filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
}

for (const path of PAGES) {
  test(`the examples and links of ${path} work`, () => {
    expect.soft(brokenLinksOf(path)).toEqual([]);
    followPage(path);
  });
  if (readPage(path).blocks.some(({ marks }) => marks.python)) {
    test(`the examples of ${path} work with Python`, { tag: '@pytest' }, () =>
      followPage(path, { hasPython: true }),
    );
  }
}

test('the README leads to every page', () => {
  const linked = new Set(['README.md', ...linksOf('README.md')]);
  expect(PAGES.filter((path) => !linked.has(path))).toEqual([]);
});

test('the page on the command line has every command and option, and no others', () => {
  const help = telltale(['--help']).stdout;
  const commands = [...help.split('Commands:')[1].matchAll(/^ {2}(?!help)([a-z]+)/gm)].map(
    ([, name]) => name,
  );
  const helps = commands.map((name) => telltale([name, '--help']).stdout);
  const optionsIn = (text) => new Set([...text.matchAll(/--[a-z][a-z-]*/g)].flat());
  const page = readFileSync('docs/command-line.md', 'utf8');

  expect(commands).toContain('generate');
  expect(commands.filter((name) => !page.includes(`\`telltale ${name}`))).toEqual([]);
  expect(optionsIn(page)).toEqual(optionsIn([help, ...helps].join('\n')));
});

test.describe('a page fails with', () => {
  const fenced = (info, text) => `\`\`\`${info}\n${text}\n\`\`\`\n`;
  const pageWith = (text) => {
    writeInto(test.info().outputPath(), { 'page.md': text });
    return test.info().outputPath('page.md');
  };

  for (const [mistake, text, message] of [
    ['a block without a mark', fenced('sh', 'telltale generate keypad.tell'), 'says how it is tested'],
    ['an indented block', 'Run:\n\n    telltale generate keypad.tell\n', 'two fences'],
    ['a wrong model', fenced('tell', 'goal G: missing'), 'is not declared'],
    ['a wrong fragment', fenced('tell fragment', 'goal G missing'), 'page.md:1'],
    ['wrong output', fenced('console', '$ telltale check crossing.smv\n…\nno such line'), 'no such line'],
    ['a wrong status', fenced('console', '$ telltale generate gone.tell'), 'gone.tell'],
    ['a wrong excerpt', fenced('text from=keypad.tell', 'machine Window {'), 'machine Window'],
    ['a patch that does not fit', fenced('diff patch=keypad.tell', '-gone\n+new'), 'no such lines'],
  ]) {
    test(mistake, () => expect(() => followPage(pageWith(text))).toThrow(message));
  }

  test('a broken link or anchor', () => {
    const page = pageWith('# A `title`\n[a](#a-title) [b](#other) [c](gone.md) [d](page.md#a-title)');
    expect(brokenLinksOf(page)).toEqual(['#other', 'gone.md']);
  });
});
