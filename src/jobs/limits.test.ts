import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BUNDLE_LIMITS } from '../formats/bundles/limits.ts';
import { MOST_VALUES } from '../engines/room.ts';
import { convertFiles } from '../formats/importers.ts';
import { readQdimacs } from '../formats/qdimacs/read.ts';
import { readSmv } from '../formats/smv/read.ts';
import { refusalOfSize } from '../language/decode.ts';
import { LIMITS } from '../language/limits.ts';
import { MOST_MUTANTS } from '../language/mutation/mutants.ts';
import { analysisOf } from '../language/testing/models.ts';
import { isError } from '../model/diagnostic.ts';
import { IMPORTED, LIMIT_CASES } from './testing/large-files.ts';

async function errorsIn(source) {
  const read = { 'large.smv': readSmv, 'large.qdimacs': readQdimacs }[source.path];
  const { text, diagnostics } = read?.(source) ??
    (await convertFiles([source])) ?? { ...source, diagnostics: [] };
  const found = text === undefined ? diagnostics : analysisOf(text, IMPORTED).diagnostics;
  return found.filter(isError).map(({ message }) => message);
}

test.each(LIMIT_CASES)('$path: $what', async ({ path, most, within, beyond }) => {
  expect(await errorsIn({ path, text: within() })).toEqual([]);
  expect((await errorsIn({ path, text: beyond() }))[0]).toContain(`This passes the limit of ${most} `);
});

test('a file too large to be worth reading is refused by its size', () => {
  expect(refusalOfSize(LIMITS.fileBytes)).toBeUndefined();
  expect(refusalOfSize(LIMITS.fileBytes + 1)).toContain('limit of 15,000,000 bytes');
});

test('the manual states each limit as it is', () => {
  const stated = readFileSync('docs/limits.md', 'utf8')
    .split('\n## ')
    .flatMap((section) =>
      Array.from(section.matchAll(/^\| (.*) \| ([\d,]+) \|$/gm), ([, what, most]) =>
        [section.split('\n')[0], what, most].join(': '),
      ),
    );
  const testedElsewhere = [
    ['Every file', 'Bytes in any file, suites and traces included', LIMITS.fileBytes],
    ['Every file', 'Errors reported', LIMITS.diagnostics],
    ['Links and archives', 'Characters in a share link, after `#share=`', BUNDLE_LIMITS.linkCharacters],
    ['Links and archives', 'Files in a zip archive', BUNDLE_LIMITS.archiveFiles],
    ['Links and archives', 'Bytes in a zip archive, unpacked', BUNDLE_LIMITS.archiveBytes],
    ['Memory', 'States times variables, in all the tests, traces or behaviours of one search', MOST_VALUES],
    ['Memory', 'Mutants of a model', MOST_MUTANTS],
  ].map(([section, what, most]) => ({ section, what, most: most.toLocaleString('en') }));
  const actual = [...LIMIT_CASES, ...testedElsewhere].map(({ section, what, most }) =>
    [section, what, most].join(': '),
  );
  expect(new Set(stated)).toEqual(new Set(actual));
});
