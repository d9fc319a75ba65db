import { expect, test } from 'vitest';
import { analysisOf, meaningOf, modelOf } from '../../language/testing/models.ts';
import { evaluate } from '../../model/evaluate.ts';
import { stuckAtFaults } from '../../model/faults.ts';
import { convertNetlist } from './convert.ts';

const convert = (text) => convertNetlist({ path: 'a.bench', text });
const COUNTER = `# One bit
INPUT(1)
INPUT(Clock)
OUTPUT(q)
OUTPUT(1)
q = DFF(true)
true = XOR(q, 1)
`;

test('a netlist becomes readable text', () => {
  expect(convert(COUNTER).text).toBe(`// Imported from a.bench.

input \`1\`, Clock: bool

output q: bool

var \`true\`: bool

output \`1 out\`: bool reads \`1\`
constraint \`1 out\` == \`1\`

constraint \`true\` == (q != \`1\`)

init !q

machine \`Clock 2\` {
  initial state Running
  Running -> Running on tick do
    q := \`true\`
}
`);
});

test('each signal has two faults, and nothing else has any', () => {
  const names = stuckAtFaults(modelOf(convert(COUNTER).text)).map(({ name }) => name);
  expect(names).toEqual(['1', 'Clock', 'q', 'true'].flatMap((signal) => [`${signal}/0`, `${signal}/1`]));
});

test('letter case of keywords, spaces, comments and line ends change nothing', () => {
  const untidy = `\ufeff${COUNTER}`
    .replace(/INPUT|OUTPUT|DFF|XOR/g, (word) => word.toLowerCase())
    .replace(/[(),=]/g, ' $&\t')
    .replaceAll('\n', ' # note\r\n\r\n');
  expect(meaningOf(convert(untidy).text)).toBe(meaningOf(convert(COUNTER).text));
});

test.each([
  ['AND(a, b, c)', '00000001'],
  ['NAND(a, b, c)', '11111110'],
  ['OR(a, b, c)', '01111111'],
  ['NOR(a, b, c)', '10000000'],
  ['XOR(a, b, c)', '01101001'],
  ['XNOR(a, b, c)', '10010110'],
  ['NOT(a)', '10101010'],
  ['BUFF(a)', '01010101'],
  ['NAND(a)', '10101010'],
  ['vdd', '11111111'],
  ['gnd', '00000000'],
])('%s has the table %s', (gate, table) => {
  const [{ expr }] = modelOf(
    convert(`INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(y)\ny = ${gate}`).text,
  ).constraints;
  const rows = Array.from(table, (_, row) =>
    evaluate(expr, { state: [row & 1, (row >> 1) & 1, row >> 2, 1] }),
  );
  expect(rows.join('')).toBe(table);
});

test.each([
  ['y = NAMD(a, a)', '3:5', 'Did you mean ‘NAND’?'],
  ['y = NOT(a, a)', '3:5', 'takes 1 signal'],
  ['y = AND()', '3:5', 'at least 1 signal'],
  ['y = AND(a a)', '3:11', 'Expected ‘,’ or ‘)’'],
  ['y = AND(a,)', '3:11', 'Expected a signal'],
  ['y = AND(a, a', '3:8', 'not closed'],
  ['y = NOT(a) b', '3:12', 'end of the line'],
  ['y := NOT(a)', '3:1', 'or a gate'],
  ['y = NOT(b)', '3:9', '‘b’ is neither'],
  ['y = NOT(a)\ny = BUF(a)', '4:1', 'already has a source, on line 3'],
  ['y = AND(a, x)\nx = NOT(y)', '3:1', 'loop without a flip-flop, through ‘y’ and ‘x’'],
])('%s is refused at %s', (line, place, message) => {
  const { text, diagnostics } = convert(`INPUT(a)\nOUTPUT(y)\n${line}`);
  expect(text).toBeUndefined();
  expect(diagnostics.map(({ span }) => `${span.line}:${span.column}`)).toEqual([place]);
  expect(diagnostics[0].message).toContain(message);
});

test('a long chain is read in any order, up to the limit', () => {
  const chain = (length) => {
    const gates = Array.from({ length }, (_, i) => `s${i} = NOT(s${i + 1})`);
    return convert([`INPUT(s${length})`, 'OUTPUT(s0)', ...gates].join('\n'));
  };
  expect(modelOf(chain(19_998).text).variables).toHaveLength(19_999);
  expect(chain(19_999).diagnostics[0].message).toContain('limit of 19,999 signals');
});

test.each([
  ['var y: bool reads a', 'Only a single output'],
  ['output y: 0..1 reads a', 'must be an input of the type 0..1'],
  ['output y: bool reads y', 'must be an input'],
  ['output y: bool reads a\noutput z: bool reads a', 'already reads'],
])('%s is an error', (text, message) => {
  expect(analysisOf(`input a: bool\n${text}`).diagnostics[0].message).toContain(message);
});
