// Each takes a text, other texts of its kind, and a seeded source of choices, and gives a damaged text.

const TOKEN = /[\p{L}\p{N}_]+|\s+|->|:=|\.\.|[^]/gu;
const LINE = /[^\n]*\n|[^\n]+/g;

const AWKWARD_WORDS = [
  '__proto__',
  'constructor',
  'toString',
  'hasOwnProperty',
  'true',
  'tick',
  'state',
  'init',
  '_',
  '0',
  '-1',
  '1.5',
  '1e999',
  '007',
  '2147483648',
  '9007199254740993',
  '9'.repeat(400),
  '`',
  '"',
  "'",
  '\\',
  '/*',
  '--',
  '<',
  '&',
  '$&',
  '\0',
  '\r',
  '\u2028',
  '́',
  '😀',
  'İ',
  ' ',
  '\n',
];

const AWKWARD_VALUES = [null, true, 0, -1, 0.5, 1e300, '', [], [[]], [null], {}, { toString: 0 }];

/** Removes, repeats, moves, inserts or replaces a few pieces, or cuts off the rest. */
function rearranged(pieces, fresh, { below }) {
  const at = below(pieces.length + 1);
  const few = pieces.slice(at, at + 1 + below(3));
  const rest = pieces.toSpliced(at, few.length);
  const ways = [
    () => rest,
    () => pieces.toSpliced(at, 0, ...few),
    () => rest.toSpliced(below(rest.length + 1), 0, ...few),
    () => pieces.toSpliced(at, 0, fresh),
    () => pieces.toSpliced(at, 1, fresh),
    () => (below(2) ? pieces.slice(0, at) : pieces.toSpliced(at, 0, ...Array(300).fill(few).flat())),
  ];
  return ways[below(ways.length)]();
}

function piecesOf(text, pattern) {
  return text.match(pattern) ?? [''];
}

/** Bytes that are no UTF-8 never reach a parser, so each stands for the character of that number. */
function inBytes(text, _, random) {
  return rearranged(text.split(''), String.fromCharCode(random.below(256)), random).join('');
}

function inTokens(text, others, random) {
  const words = random.chance(0.3) ? AWKWARD_WORDS : piecesOf(random.pick(others), TOKEN);
  return rearranged(piecesOf(text, TOKEN), random.pick(words), random).join('');
}

/** A word for a word, once or everywhere, so that the text is likely to parse still. */
function inWords(text, others, { pick, chance }) {
  const tokens = piecesOf(text, TOKEN);
  const at = pick([...tokens.keys()].filter((i) => /\w/.test(tokens[i])));
  const pattern = /^\d/.test(tokens[at]) ? /\b\d+/g : /\b[a-z]\w*/gi;
  const word = pick(chance(0.4) ? AWKWARD_WORDS : piecesOf(chance(0.7) ? text : pick(others), pattern));
  const isEverywhere = chance(0.5);
  return tokens
    .map((token, i) => (i === at || (isEverywhere && token === tokens[at]) ? word : token))
    .join('');
}

function inLines(text, others, random) {
  return rearranged(piecesOf(text, LINE), random.pick(piecesOf(random.pick(others), LINE)), random).join('');
}

function placesIn(holder) {
  return Object.entries(holder).flatMap(([key, value]) => [
    { holder, key },
    ...(typeof value === 'object' && value !== null ? placesIn(value) : []),
  ]);
}

function inValues(text, _, { pick, chance }) {
  const root = [JSON.parse(text)];
  const places = placesIn(root);
  const [{ holder, key }, other] = [pick(places), pick(places)];
  const value = chance(0.3) ? other.holder[other.key] : pick(chance(0.7) ? AWKWARD_VALUES : AWKWARD_WORDS);
  const isOtherKey = chance(0.2) && !Array.isArray(holder);
  holder[isOtherKey ? other.key : key] = chance(0.15) ? undefined : structuredClone(value);
  return JSON.stringify(root[0] ?? null, null, text.includes('\n') ? 1 : 0);
}

/** One of the samples, damaged in one to three places. */
export function damaged(samples, random) {
  let text = random.pick(samples);
  const isByValue = /^\{\s*"/.test(text) && !text.includes('NaN') && random.chance(0.7);
  const ways = isByValue ? [inValues] : [inBytes, inTokens, inTokens, inWords, inWords, inLines];
  for (let left = random.pick([1, 1, 1, 2, 3]); left > 0; left--) {
    text = random.pick(ways)(text, samples, random);
  }
  return text;
}
