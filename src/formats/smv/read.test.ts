import { expect, test } from 'vitest';
import { readSmv } from './read.ts';

test.each([
  ['VAR tür : boolean;', 'This is ‘ü’, U+00FC.'],
  ['VAR x : −1..1;', 'This is ‘−’, U+2212.'],
  ['VAR x\u200b : boolean;', 'This is an invisible character, U+200B.'],
  ['\u001b[32mVAR x : boolean;', 'This is an invisible character, U+001B.'],
])('names the character that SMV does not take in %j', (line, words) => {
  const { diagnostics } = readSmv({ path: 'model.smv', text: `MODULE main -- für\n${line}` });
  expect(diagnostics).toMatchObject([{ span: { line: 2 }, message: expect.stringContaining(words) }]);
});
