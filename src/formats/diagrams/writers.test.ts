import { expect, test } from 'vitest';
import { analysisOf } from '../../language/testing/models.ts';
import { readGraph } from '../mealy/graph.ts';
import { imported } from './testing/imported.ts';
import { DIAGRAM_WRITERS } from './writers.ts';

const write = (format, text) => DIAGRAM_WRITERS[format].write(analysisOf(text));
const ODD = 'a "b": <i>c</i>; [*] --> #35; %% / \\n {direction LR} &amp;';
const MACHINE = `machine Machine {
  initial state Idle
  state Running {
    history
    entry locked := true
    exit locked := false
    initial state Fill
    state \`${ODD}\` {
      entry speed := fast
    }
  }

  Idle -> Running on \`${ODD}\`
  Fill -> \`${ODD}\` when full && !\`lid [up]\` for 500 ms
  Running -> Idle after 20 min do speed := slow
}`;
const WASHER = `input full, \`lid [up]\`: bool
output locked: bool
output speed: {slow, fast}
event \`${ODD}\`
${MACHINE}`;

test('a machine comes back from Mermaid as it was, whatever its names are', async () => {
  const { text, messages } = await imported('m.mmd', (await write('mermaid', WASHER)).text);
  expect(messages).toEqual([]);
  expect(text).toContain(MACHINE);
});

test('Mermaid sees no syntax or markup in a name', async () => {
  expect((await write('mermaid', WASHER)).text).toContain(
    'state "a #34;b#34;#58; #60;i#62;c#60;#47;i#62;#59; #91;#42;#93; --#62; #35;35#59; #37;#37; #47; #92;n',
  );
});

test('DOT has a cluster for a state that holds others, and names stay text', async () => {
  const { text } = await write('dot', WASHER);
  const { nodes, edges } = readGraph({ path: 'm.dot', text });
  const valuesOf = (items, name) => items.flatMap(({ attributes }) => attributes.get(name)?.text ?? []);
  const shown = ODD.replace('\\', '\\\\').replace('&', '&amp;');
  expect(valuesOf(nodes, 'label')).toEqual(['Idle', 'Fill', `${shown}\\nentry / speed := fast`]);
  expect([...valuesOf(edges, 'lhead'), ...valuesOf(edges, 'ltail')]).toEqual(['cluster_s2', 'cluster_s2']);
  expect(text).toContain('subgraph cluster_s2 {\n    label="Running\\nhistory');
});

test('several machines are drawn side by side', async () => {
  const two = 'machine A { initial state X\nX -> X }\nmachine B { initial state X }';
  expect((await write('mermaid', two)).text).toMatch(
    /"A" as \w+ \{[^]*s1 --> s1 : tick\s+\}\s+--\s+state "B"/,
  );
  expect((await write('dot', two)).text.match(/subgraph/g)).toHaveLength(2);
});

test('a model without a machine is refused', async () => {
  expect(await write('dot', 'input x: bool')).toMatchObject({
    diagnostics: [{ severity: 'error', message: 'This model has no state machine to draw.' }],
  });
});
