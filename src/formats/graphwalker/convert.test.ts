import { expect, test } from 'vitest';
import { modelOf } from '../../language/testing/models.ts';
import { convertGraphWalker } from './convert.ts';
import { convertJson, drawing, edge, loops, model, textOf } from './testing/files.ts';

const messagesOf = ({ diagnostics }) => diagnostics.map(({ message }) => message);
const placesOf = ({ diagnostics }) => diagnostics.map(({ span }) => `${span.line}:${span.column}`);
const convertText = (text, path = 'm.json') => convertGraphWalker([{ path, text }]);

const DOOR = model(
  [
    { id: 'shut', name: 'v_Shut', properties: { x: -10.4, y: 5 } },
    { id: 'open', name: 'v_Open', requirements: ['R "1"'], properties: { x: 200, y: 5 } },
  ],
  [
    edge('', 'shut', 'e_Fit', { actions: ['locked = true;'] }),
    edge('shut', 'shut', 'e_Turn', { actions: ['locked = !locked'], requirements: ['R2'] }),
    edge('shut', 'open', 'e_Push', { guard: '!locked' }),
    edge('open', 'shut', ''),
  ],
  { name: 'Door', startElementId: 'e0' },
);

test('a model becomes readable text', () => {
  expect(convertJson(DOOR)).toEqual({
    diagnostics: [],
    text: `// Imported from m.json.

output vertex: {
  Start, v_Shut, v_Open
}
init vertex == Start

var locked: bool
init locked == true

event e_Fit
event e_Turn
event e_Push
event unnamed // An edge without a name.

machine Door {
  initial state Start { entry vertex := Start }
  state v_Shut { entry vertex := v_Shut }
  state v_Open { entry vertex := v_Open }

  Start -> v_Shut on e_Fit do locked := true
  @req("R2")
  v_Shut -> v_Shut on e_Turn do locked := !locked
  @req("R \\"1\\"")
  v_Shut -> v_Open on e_Push when !locked
  v_Open -> v_Shut on unnamed
}

layout {
  Door.v_Shut at (0, 120)
  Door.v_Open at (210, 120)
  Door.Start at (0, 0)
}
`,
  });
});

test('letter case of keys, line ends and blank lines make no difference', () => {
  const text = JSON.stringify({ models: [DOOR] }, null, 1).replace(/"\w+":/g, (key) => key.toUpperCase());
  expect(convertText(`\r\n${text.replaceAll('\n', '\r\n\r\n')}`)).toEqual(convertJson(DOOR));
});

test('shared states are one state, and each model keeps its own variables', () => {
  const half = (name, vertex) =>
    model(
      [{ id: 'a', name: vertex, sharedState: 'Hall' }],
      [
        edge('a', 'a', 'go', { guard: 'on', actions: ['on = false', 'global.n++'] }),
        edge('a', 'a', 'end', { guard: 'global.n > 1' }),
      ],
      { name, actions: ['on = true', 'global.n = 0'] },
    );
  const text = textOf(half('A', 'left'), half('B', 'right'));
  expect(text).toContain('Hall -> Hall on go when A_on do A_on := false, n := n + 1, vertex := left');
  expect(text).toContain('Hall -> Hall on go_2 when B_on do B_on := false, n := n + 1, vertex := right');
  expect(text).toContain('var n: 0..2\n');
});

test('the tester chooses between edges of one name, unless their guards do', () => {
  const text = textOf(
    loops(
      ['x = true'],
      ['go'],
      ['go'],
      ['go_2'],
      ['flip', 'x', 'x = false'],
      ['flip', '!x', 'x = true'],
      ['tick'],
    ),
  );
  expect(text.match(/(?<= on )\w+/g)).toEqual(['go', 'go_3', 'go_2', 'flip', 'flip', 'tick_2']);
});

test('a start edge with a source is the first call, and one transition', () => {
  const text = textOf(
    model(['a', 'b'], [edge('a', 'a', 'wait'), edge('a', 'b', 'go'), edge('b', 'a', 'back')], {
      startElementId: 'e1',
    }),
  );
  expect(text).toContain('a -> a on wait when started\n  a -> b on go do started := true\n');
  expect(text).toContain('init started == false');
});

test('what is blocked is left out with its edges, and listed', () => {
  const blocked = { properties: { blocked: true } };
  const text = textOf(
    model(
      ['a', { id: 'b', name: 'b', ...blocked }],
      [edge('a', 'b', 'in'), edge('a', 'a', 'no', blocked), edge('a', 'a', 'yes')],
    ),
  );
  expect(text).toContain('// Blocked: b, in, no\n');
  expect(modelOf(text).rules).toHaveLength(1);
});

test('any text can be a name', () => {
  const names = [
    'state',
    'on',
    'true',
    'a`b',
    'x\ny */',
    'vertex',
    'M',
    'count',
    'all',
    '__proto__',
    'Start',
    '1',
  ];
  const edges = names.map((name, i) =>
    edge(names.at(i - 1), name, name, { guard: 'count < 2 || all', actions: ['count++, all = !all'] }),
  );
  const text = textOf(model(names, edges, { actions: ['count = 0; all = false'] }));
  expect(modelOf(text).rules).toHaveLength(names.length);
});

test.each([
  [
    model(['a'], [edge('a', 'z', 'go')]),
    'The edge ‘go’ is left out, because its target ‘z’ is no vertex of its model.',
  ],
  [
    model(['a'], [edge('', 'a', 'go')]),
    'The edge ‘go’ is left out, because it has no source, and tests start elsewhere.',
  ],
  [model(['a'], [], { startElementId: 'z' }), 'No element has the start id ‘z’, so tests start at ‘a’.'],
  [
    model(['a'], [edge('a', 'a', 'go', { gaurd: 'x' })]),
    'The key ‘gaurd’ is not known here, and is left out. Did you mean ‘guard’?',
  ],
  [model(['a', 'a'], []), 'Another vertex of this model has the id ‘a’.'],
  [model([], []), 'This file has no model with a vertex.'],
  [model([{ id: 'a', name: {} }], []), 'Expected text in quotes for ‘name’.'],
])('a flaw is reported: %#', (flawed, message) => {
  expect(messagesOf(convertJson(flawed))).toEqual([message]);
});

test('a message has the place of its cause', () => {
  const result = convertText(`{"models": [{"startElementId": "a", "vertices": [{"id": "a"}],
  "edges": [{"sourceVertexId": "a", "targetVertexId": "a",
    "Actions": ["", "launch()"]}]}]}`);
  expect(placesOf(result)).toEqual(['3:21']);
  expect(result.text).toContain('// The action ‘launch()’ is not understood, and is left out.');
});

test.each([
  ['{"generator": "telltale"}', '1:1', 'a suite or a run result'],
  ['[]', '1:1', 'not a GraphWalker or AltWalker file'],
  ['{"models": [\n', '2:1', 'It ends too soon'],
  ['{"models": [1,\n]}', '1:14', 'No comma may follow'],
  ['{\n// note\n}', '2:1', 'no comments'],
  ["{'models': []}", '1:2', 'double quotes'],
  ['{"a": 1 "b": 2}', '1:9', 'Expected ‘,’ or ‘}’'],
])('%j is refused', (text, place, reason) => {
  const result = convertText(text);
  expect([result.text, placesOf(result), messagesOf(result)]).toEqual([
    undefined,
    [place],
    [expect.stringContaining(reason)],
  ]);
});

const LAMP = drawing(
  ['Start', 'v_Off\nINIT: uses = 0; weight = 1;\nSHARED: Dark', 'v_On\nREQTAG=R 1, R2', 'v_Broken BLOCKED'],
  [
    [0, 1, ''],
    [1, 2, 'e_On [uses < weight] / uses++;\nweight=0.3\nREQTAG=R3'],
    [2, 1, 'e_Off // by hand\n/uses = 0;\n[uses > 0]'],
    [2, 3, 'e_Drop'],
  ],
);

test('the labels of a yEd drawing are read', () => {
  const { text, diagnostics } = convertText(LAMP, 'lamp.graphml');
  expect(diagnostics).toEqual([]);
  expect(text).toContain(`
  Start -> v_Off on start
  @req("R3", "R 1", "R2")
  v_Off -> v_On on e_On when uses < weight do uses := uses + 1
  v_On -> v_Off on e_Off when uses > 0 do uses := 0
}`);
  expect(text).toContain('// Blocked: v_Broken, e_Drop');
  expect(text).toContain('lamp.v_On at (200, 120)');
  const retyped = LAMP.replace(/INIT|SHARED|REQTAG|BLOCKED|Start/g, (word) => word.toLowerCase());
  expect(convertText(retyped.replaceAll('\n', '\r\n\r\n'), 'lamp.GraphML').text).toBe(
    text.replace('graphml', 'GraphML'),
  );
});

test('files of both kinds are joined at their shared states', () => {
  const cellar = {
    path: 'cellar.json',
    text: JSON.stringify({
      models: [
        model([{ id: 'a', name: 'v_Off', sharedState: 'Dark' }], [edge('a', 'a', 'e_Grope')], {
          startElementId: '',
        }),
      ],
    }),
  };
  const { text, diagnostics } = convertGraphWalker([cellar, { path: 'lamp.graphml', text: LAMP }]);
  expect(diagnostics).toEqual([]);
  expect(text).toContain('v_Off -> v_Off on e_Grope');
  expect(text).toContain('initial state Start');
  expect(messagesOf(convertJson(DOOR, model(['a'], [])))).toEqual([
    'No test can enter the model ‘M’, because it shares no state with another.',
  ]);
});

test('a label or a node that is not understood is reported', () => {
  const convert = (text) => messagesOf(convertText(text, 'm.graphml'));
  expect(convert(drawing(['Start', 'a'], [[0, 1, 'go [x']]))).toEqual([
    '‘[x’ is not understood in the label of this edge, and is left out.',
  ]);
  expect(convert('<graphml><graph><node id="a"/></graph></graphml>')[0]).toContain(
    'no shape or label from yEd',
  );
});
