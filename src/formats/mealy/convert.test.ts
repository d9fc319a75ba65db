import { expect, test } from 'vitest';
import { meaningOf, modelOf } from '../../language/testing/models.ts';
import { convertMealy } from './convert.ts';

const convert = (text) => convertMealy({ path: 'm.dot', text });
const graph = (body) => `digraph g {\n${body}\n}`;
const SWITCH = graph(`a -> b [label="go/on"]
b -> a [label="go/off"]
b -> a [label="stop/off"]
__start0 -> a`);

test('a machine becomes readable text', () => {
  expect(convert(SWITCH)).toEqual({
    diagnostics: [],
    text: `// Imported from m.dot.

output output: {
  \`(start)\`, on, off
}
init output == \`(start)\`

event go
event stop

machine Mealy {
  initial state a
  state b

  a -> b on go do output := on
  b -> a on go do output := off
  b -> a on stop do output := off
}
`,
  });
});

test.each([
  [
    'spaces',
    'a -> b [label=" go / on "]; b -> a [label="go / off"]; b -> a [label="stop / off"]; __start0 -> a',
  ],
  [
    'HTML',
    'a -> b [label=<go<br />on>]; b -> a [label=<go | stop<BR/>off>]; __start0 -> a [label=<go<br />on>]',
  ],
  [
    'a table',
    'a -> b [label="go/on"]; b -> a [label=<<table><tr><td>go</td><td>/</td><td>off</td></tr><tr><td>stop</td><td>/</td><td>off</td></tr></table>>]; __start0 -> a',
  ],
  [
    'lines and a red start',
    String.raw`a [color="red"]; a -> b [label="go/on"]; b -> a [label="go/off\nstop/off"]`,
  ],
  ['a point', 'i [shape=point]; i -> a; a -> b [label="go/on"]; b -> a [label="go/off\r\nstop/off"]'],
  [
    'defaults',
    'edge [LABEL="go/off"]; subgraph { edge [label="go/on"]; a -> b } b -> a; b:n -> {a} [label="stop/off"]; b -> a; __start0 -> a',
  ],
])('%s give the same machine', (_, body) => {
  const { text, diagnostics } = convert(graph(body));
  expect(diagnostics).toEqual([]);
  expect(meaningOf(text)).toBe(meaningOf(convert(SWITCH).text));
});

test.each([
  ['"ACK+RST(V,0)/Alert / Closed"', 'ACK+RST(V,0)', 'Alert / Closed', '"x/y"'],
  ['"GET /a / 200"', 'GET /a', '200', '"x / y"'],
  ['<a &amp; b<br/>&lt;c&#62; / d>', 'a & b', '<c> / d', '"x/y"'],
  [String.raw`"say \"hi\"/back\\slash"`, 'say "hi"', 'back\\slash', '"x/y"'],
  ['"true/output"', 'true', 'output', '"x/y"'],
  ['"tick/`"', 'tick', '`', '"x/y"'],
  ['"do/"', 'do', '(empty)', '"x/y"'],
])('the label %s keeps its spelling', (label, input, output, other) => {
  const model = modelOf(convert(graph(`state -> state [label=${label}]; state -> 7 [label=${other}]`)).text);
  const [{ action }] = model.rules;
  expect(model.actions[action].name).toBe(input);
  expect(model.variables[0]).toMatchObject({ name: 'output', type: { values: ['(start)', output, 'y'] } });
});

test('the first output is none of the machine’s own', () => {
  const [{ type }] = modelOf(convert(graph('a -> a [label="x/(start)"]')).text).variables;
  expect(type).toMatchObject({ values: ['(start) 2', '(start)'] });
});

test.each([
  [graph('a -> b [label="x/y"]'), 'warning 2:1', '‘a’ is taken'],
  [graph('__start0 -> a\na -> b [label="tick/y"]'), 'warning 3:1', 'permitted in every state'],
  [graph('__start0 -> a\na -> b [label="x"]'), 'error 3:15', 'has the label ‘x’'],
  [graph('__start0 -> a\na -> b'), 'error 3:1', 'has no label'],
  [graph('a -> ]'), 'error 2:6', 'cannot be read as DOT'],
  [graph('a'), 'error 1:1', 'no transition'],
  ['graph { a -- b }', 'error 1:1', '‘digraph’'],
  ['', 'error 1:1', 'cannot be read as DOT'],
  [graph('subgraph {'.repeat(5000)), expect.stringContaining('error'), 'limit of 100 levels'],
])('what is not understood is reported with its place (%#)', (dot, place, message) => {
  const { diagnostics } = convert(dot);
  expect(diagnostics.map(({ severity, span }) => `${severity} ${span.line}:${span.column}`)).toEqual([place]);
  expect(diagnostics[0].message).toContain(message);
});
