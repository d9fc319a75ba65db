import { readdirSync, readFileSync } from 'node:fs';

export const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const FENCED = /^( *)(`{3,}|~{3,})(.*)\n([^]*?)^\1\2$/gm;
const MARK = /([\w-]+)(?:=(?:"([^"]*)"|(\S+)))?/g;

/** A page's code blocks, each with the marks that follow its language, and the text between them. */
export function readPage(path) {
  const source = readFileSync(path, 'utf8');
  const blocks = [...source.matchAll(FENCED)].map(({ 1: indent, 3: info, 4: body, index }) => {
    const [language, ...rest] = info.split(' ');
    const marks = [...rest.join(' ').matchAll(MARK)].map(([, name, quoted, bare]) => [
      name,
      quoted ?? bare ?? true,
    ]);
    return {
      place: `${path}:${source.slice(0, index).split('\n').length}`,
      language,
      marks: Object.fromEntries(marks),
      text: body.replace(new RegExp(`^${indent}`, 'gm'), ''),
    };
  });
  return { blocks, prose: source.replace(FENCED, '') };
}

/** As GitHub makes them: a heading that repeats gets a number. */
export function anchorsOf(path) {
  const slugs = [...readPage(path).prose.matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, i) => {
    const earlier = slugs.slice(0, i).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

/** The targets of the links that stay in the repository. */
export function linksOf(path) {
  const withoutCode = readPage(path).prose.replace(/(`+).*?\1/g, '');
  return [...withoutCode.matchAll(/\]\(([^)\s]+)\)/g)]
    .map(([, target]) => target)
    .filter((target) => !/^https?:/.test(target));
}

/** The file that a block writes, extends or changes. */
export function fileOf({ marks }) {
  return marks.file ?? marks.append ?? marks.patch;
}

/** The text of that file after the block. */
export function applied({ marks, text, place }, readBefore) {
  if (marks.file) return text;
  const before = readBefore();
  if (marks.append) return `${before}\n${text}`;
  const [removed, added] = ['-', '+'].map((sign) =>
    text
      .split('\n')
      .filter((line) => line.startsWith(sign))
      .map((line) => `${line.slice(1)}\n`)
      .join(''),
  );
  if (!removed || !before.includes(removed)) throw new Error(`${place}: the file has no such lines.`);
  return before.replace(removed, () => added);
}

/** Each version of a file, in the order of the page. */
export function versionsOf(path, name) {
  const versions = [];
  for (const block of readPage(path).blocks) {
    if (fileOf(block) === name) versions.push(applied(block, () => versions.at(-1)));
  }
  return versions;
}
