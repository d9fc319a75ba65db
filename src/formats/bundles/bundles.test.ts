import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { analyse } from '../../language/analyse.ts';
import { bundlesOf, readerOf } from '../../language/bundle.ts';
import { readArchive, writeArchive } from './archive.ts';
import { fragmentFor, sharedBundle } from './link.ts';

const filesOf = (texts) => Object.entries(texts).map(([path, text]) => ({ path, text }));
const zip = (contents) =>
  zipSync(
    Object.fromEntries(
      Object.entries(contents).map(([name, content]) => [
        name,
        typeof content === 'string' ? strToU8(content) : content,
      ]),
    ),
  );
const textsOf = (bundle) => analyse(bundle, readerOf(bundle)).files.map(({ text }) => text);

const LAYOUTS = {
  'above the entry': { 'a/b/top.tell': 'import "../../x.tell"', 'x.tell': '// x' },
  namesakes: { 'top.tell': 'import "a/x.tell"\nimport "b/x.tell"', 'a/x.tell': '// a', 'b/x.tell': '// b' },
  'the same words in two folders': {
    'top.tell': 'import "a/m.tell"\nimport "b/n.tell"',
    'a/m.tell': 'import "x.tell" // m',
    'a/x.tell': '// a',
    'b/n.tell': 'import "x.tell" // n',
    'b/x.tell': '// b',
  },
  'one file by two ways': {
    'top.tell': 'import "a/m.tell"\nimport "x.tell"',
    'a/m.tell': 'import "../x.tell"',
    'x.tell': '// x',
  },
  'a cycle': { 'top.tell': 'import "x.tell"', 'x.tell': 'import "top.tell"' },
  'an absolute path': { 'top.tell': 'import "/srv/x.tell"', 'x.tell': '// x' },
};

describe.each(Object.entries(LAYOUTS))('imports: %s', (_, texts) => {
  const [bundle] = bundlesOf(filesOf(texts));

  test('come back from an archive', () => {
    const [back] = readArchive(writeArchive(bundle));
    expect([back.path, textsOf(back)]).toEqual(['top.tell', Object.values(texts)]);
  });

  test('come back from a link', async () => {
    expect(await sharedBundle((await fragmentFor(bundle)).replace('#share=', ''))).toEqual(bundle);
  });
});

test('an archive that was packed by hand is read', () => {
  const packed = zip({
    'My models/': '',
    'My models\\Top.TELL': '\uFEFFimport "x.tell"\r\n',
    'My models/x.tell': '// x',
    '__MACOSX/My models/._x.tell': new Uint8Array([0xff]),
    'My models/photo.jpg': new Uint8Array([0xff, 0xd8]),
  });
  expect(readArchive(packed).map(textsOf)).toEqual([['import "x.tell"\r\n', '// x']]);
});

test.each([
  ['no zip archive', () => strToU8('output x: bool')],
  ['no .tell file', () => zip({ 'a.txt': 'a' })],
  ['holds a.tell, and it is not UTF-8', () => zip({ 'a.tell': new Uint8Array([0xff]) })],
  [
    'more than 1,000 files',
    () => zip(Object.fromEntries(Array.from({ length: 1001 }, (_, i) => [`${i}.tell`, '']))),
  ],
  ['more than 50,000,000 bytes', () => zip({ 'a.tell': new Uint8Array(50_000_001) })],
])('an archive is refused: %s', (words, bytes) => {
  expect(() => readArchive(bytes())).toThrow(words);
});

const FIRST_LINK =
  '1.eJyrVipILMlQslIqyS_QK0nNyVHSUSpJrSgBimTmFuQXlSjEKFWAJWKUFPT1FQ7vASqAyBQrWUVXQ9mpRahGlCfmlaSmAMUqYCJpmTmpSlbVMOsq0CwDGl2hVFsbWwsA0q4vvw';

test('a link of format 1 opens whole, even at the end of a sentence', async () => {
  expect(textsOf(await sharedBundle(`${FIRST_LINK}).`))).toEqual(['import "x.tell" // ü', '// x']);
});

test('a link that is cut anywhere, or is from a later release, is refused', async () => {
  for (let end = 0; end < FIRST_LINK.length; end++) {
    await expect(sharedBundle(FIRST_LINK.slice(0, end))).rejects.toThrow('damaged');
  }
  await expect(sharedBundle('2.AAAA')).rejects.toThrow('later release');
  const strange = await fragmentFor({ path: 'a.tell', text: 7, imports: [] });
  await expect(sharedBundle(strange.replace('#share=', ''))).rejects.toThrow('damaged');
});
