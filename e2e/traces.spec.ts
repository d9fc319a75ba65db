import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { telltale, writeInto } from './support/processes.ts';

const LINK = resolve('src/examples/timing-link.tell');
const TWO_FAILURES = 'input x: bool\ninvariant On: x\ninvariant Off: !x';

function newFolder(files = {}) {
  const folder = test.info().outputPath();
  writeInto(folder, files);
  return folder;
}

test('a counterexample is written, replayed on the converted model, and written again', () => {
  const folder = newFolder();
  expect(telltale(['convert', LINK, '--to', 'smv', '--out', 'link.smv'], folder).status).toBe(0);
  expect(telltale(['check', LINK, '--format', 'xml', '--out', 'traces'], folder).status).toBe(1);
  expect(readdirSync(join(folder, 'traces'))).toEqual(['timing_link_stays_on_a.xml']);

  const replay = ['replay', 'link.smv', 'traces/timing_link_stays_on_a.xml'];
  const { status, stdout } = telltale([...replay, '--json'], folder);
  const [{ trace, broken }] = JSON.parse(stdout).traces;
  expect(status).toBe(1);
  expect(broken).toMatchObject([{ name: 'StaysOnA', blame: { text: '(source = link_a)', truth: false } }]);
  expect(JSON.parse(telltale([...replay, '--format', 'itf'], folder).stdout).states).toHaveLength(
    trace.length,
  );
});

test('traces replace earlier ones, but not a file of the user’s', () => {
  const folder = newFolder({ 'm.tell': TWO_FAILURES });
  const write = () => telltale(['check', 'm.tell', '--format', 'vcd', '--out', '.'], folder);
  expect([write().status, write().status]).toEqual([1, 1]);
  writeInto(folder, { 'm_on.vcd': 'mine' });
  expect(write()).toMatchObject({ status: 2, stderr: expect.stringContaining('not made by Telltale') });
  expect(readFileSync(join(folder, 'm_on.vcd'), 'utf8')).toBe('mine');
});

test('what cannot be done is refused with its cause', () => {
  const folder = newFolder({
    'm.tell': TWO_FAILURES,
    'm.smv': 'MODULE main',
    't.txt': '-> State: 1.1 <-\n  x = 7',
  });
  for (const [command, words] of [
    ['convert m.smv --to smv', 'm.smv:1:1: An SMV file is not converted'],
    ['check m.tell --format xml', 'each needs a file of its own'],
    ['check m.tell --out traces', '--out needs --format'],
    ['check m.tell --json --format vcd', 'both want standard output'],
    ['replay m.tell none.txt', 'no such file'],
    ['replay m.tell t.txt', 't.txt:2:7: ‘x’ cannot be ‘7’'],
  ]) {
    expect(telltale(command.split(' '), folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  }
});
