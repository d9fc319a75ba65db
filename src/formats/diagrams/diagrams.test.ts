import fc from 'fast-check';
import { expect, test } from 'vitest';
import { meaningOf } from '../../language/testing/models.ts';
import { nameForPasted } from './pasted.ts';
import { imported } from './testing/imported.ts';

const mermaid = (body) => imported('m.mmd', `stateDiagram-v2\n${body}`);
const plantUml = (body) => imported('m.puml', `@startuml\n${body}\n@enduml`);
const DOOR = '[*] --> Shut\nShut --> Open : push [!locked] / creak\nOpen --> Shut : after 2 s';

test('a diagram becomes readable text with outputs to assert', async () => {
  expect(await mermaid(DOOR)).toMatchObject({
    messages: [],
    text: `// Imported from m.mmd.

output state: {Shut, Open}
output action: {none, creak}
input locked: bool

event push

machine Machine {
  initial state Shut
  state Open

  Shut -> Open on push when !locked do action := creak
  Open -> Shut after 2 s do action := none
}

init action == none
constraint state == Machine
`,
  });
});

test.each([
  ['m.MMD', `\uFEFFSTATEDIAGRAM\r\n\r\n${DOOR.replaceAll('\n', ';\r\n')}`],
  [
    'm.mmd',
    `---\ntitle: Door\n---\nstateDiagram-v2\ndirection LR\nclassDef hot fill:red\n%% a\n${DOOR} %% b\nOpen:::hot`,
  ],
  [
    'm.md',
    `# Door\n\`\`\`mermaid\nflowchart\na --> b\n\`\`\`\n\`\`\`mermaid\nstateDiagram-v2\n${DOOR}\n\`\`\`\nA --> B`,
  ],
  [
    'm.puml',
    `@startuml\nskinparam state {\nColor red\n}\n/' a\nb '/\n' c\nstate "Shut" as s #pink\nstate o as "Open"\n[*]->s\n` +
      `o <-[#red]- s : push() [NOT locked]\\n/ creak()\no -up-> s : after(2 seconds)\nnote left of s\nx --> y\nend note\n@enduml`,
  ],
])('another spelling in %s gives the same model', async (path, original) => {
  const { text, messages } = await imported(path, original);
  expect(messages).toEqual([]);
  expect(meaningOf(text)).toBe(meaningOf((await mermaid(DOOR)).text));
});

test.each([
  ['', ['A -> B on `to B`']],
  ['GET /a / 200', ['A -> B on `GET /a` do action := `200`']],
  ['up, down', ['A -> B on up', 'A -> B on down']],
  ['[hot] for 50 ms', ['A -> B when hot for 50 ms']],
  ['go [n / 2 ≥ 20]', ['input n: 0..21', 'A -> B on go when n / 2 >= 20']],
  ["go [mode = 'eco' or mode == fast]", ['input mode: {other, eco, fast}']],
  ['go [door is shut and not paid]', ['A -> B on go when `door is shut` && !paid']],
  ['go / lit = true', ['output lit: bool', 'init lit == false']],
  ['go [n < 3] / n++', ['var n: 0..10', 'A -> B on go when n < 3 do n := min(n + 1, 10)']],
  ['go / a = 1; b = a', ['A -> B on go do a := 1, b := 1']],
  ['go / process.exit(1)', ['A -> B on go do action := `process.exit(1)`']],
  ['go [state]', ['constraint `state 2` == Machine']],
])('the label ‘%s’', async (label, expected) => {
  const { lines } = await mermaid(`[*] --> A\nA --> B${label && ` : ${label}`}`);
  expect(lines).toEqual(expect.arrayContaining(expected));
});

test('the branches of a choice see what the arrow into it assigned', async () => {
  const { lines } = await mermaid(
    'state c <<choice>>\n[*] --> A\nA --> c : try / n++\nc --> B : if n >= 3\nc --> A : [else]',
  );
  expect(lines).toContain('A -> B on try when min(n + 1, 10) >= 3 do n := min(n + 1, 10)');
  expect(lines).toContain('A -> A on try when !(min(n + 1, 10) >= 3) do n := min(n + 1, 10)');
});

test('the answers at a choice are the values of one input', async () => {
  const { lines } = await mermaid(
    'state paid <<choice>>\n[*] --> A\nA --> paid : go\npaid --> B : yes\npaid --> A : no',
  );
  expect(lines).toEqual(expect.arrayContaining(['input paid: {yes, no}', 'A -> B on go when paid == yes']));
});

test('only an arrow to the history mark resumes, and reaching the inner end leaves the state', async () => {
  const { lines, messages } = await plantUml(`[*] --> Idle
state Run {
  [*] --> Fill
  Fill --> Spin : full
  Spin --> [*] : dry
}
Run : entry / locked = true
Idle --> Run : start
Idle --> Run[H] : resume
Run --> Idle`);
  expect(messages).toEqual([]);
  expect(lines).toEqual(
    expect.arrayContaining([
      'history',
      'entry locked := true',
      'Idle -> Fill on start',
      'Idle -> Run on resume',
      'Spin -> Idle on dry',
    ]),
  );
});

test.each([
  ['A --> B', 'warning 2: No state is marked as the first'],
  ['[*] --> A\nA => B', 'warning 3: ‘A => B’ is not understood'],
  ['[*] --> A : boot', 'warning 2: ‘A’ is a first state, so its arrow is read without ‘boot’'],
  ['[*] --> A\nA : do / spin', 'warning 3: ‘do / spin’ in ‘A’ is left out'],
  ['[*] --> A\nA --> A : after a while', 'warning 3: ‘after a while’ is read as an event'],
  ['[*] --> A\nA --> A : go [t > 1.5]', 'warning 3: The guard ‘t > 1.5’ is not a formula'],
  ['[*] --> A\nstateDiagram\nB', 'warning 3: Only the first diagram'],
  ['[*] --> A\nA --> A : go [hot', 'warning 3: ‘go [hot’ is read as an event'],
  ['[*] --> A\nA --> A : go / t = now(1)', 'warning 3: ‘t = now(1)’ cannot be calculated'],
  ['[*] --> A\nA --> B : go / x = true\nB : entry / y = x', 'warning 3: ‘x’ is assigned on this arrow’s way'],
  ['state A {\nB\n--\nC\n}', 'error 4: Concurrent regions'],
  ['state f <<fork>>', 'error 2: A fork cannot be imported'],
  ['state A {\nB', 'error 2: The ‘{’ of ‘A’ is never closed'],
  ['A\nnote left of A\nx', 'error 3: What begins here is never ended'],
  ['A --> B : x [n]\nB --> A : y / n = 2', 'error 2: ‘n’ is used both as'],
  ['state c <<choice>>\nA --> c\nc --> c', 'error 4: This leads through ‘c’ again'],
  ['state c <<choice>>\nA --> c', 'error 2: No arrow leaves ‘c’'],
  [`A --> B : go / ${'n = n + n;'.repeat(50)}`, 'error 2: This passes the limit of 2,000 terms'],
  ['', 'error 1: There is no state'],
])('what is not understood is reported with its place (%#)', async (body, message) => {
  expect((await mermaid(body)).messages).toEqual([expect.stringContaining(message)]);
});

test('a sequence diagram is refused', async () => {
  expect((await plantUml('Alice -> Bob : hello')).messages).toEqual([
    expect.stringContaining('There is no state diagram here'),
  ]);
});

test('any diagram is either refused with a place or becomes a model that checks', async () => {
  const pick = (words) => fc.constantFrom(...words.split('~'));
  const end = pick('A~B~P~Q~c~[*]~[*]~P[H]~state~on~x~Final');
  const label = fc.tuple(
    pick('~go~tick~on~after 1 s~yes~else~x'),
    pick('~~[x]~[else]~[n > 2]~[m == A]~[m != x]~[it rains]~[none]~[beep]~[a == b == true]~[m == k]~[when]'),
    pick(
      '~~/ beep~/ n++~/ m = B~/ x = !x~/ k = m~/ m = "x"~/ state = 3~/ action = on~/ n = 1 - n~/ k = 2 < n',
    ),
  );
  const line = fc.oneof(
    {
      weight: 4,
      arbitrary: fc
        .tuple(end, end, label)
        .map(([from, to, parts]) => `${from} --> ${to} : ${parts.join(' ')}`),
    },
    pick(
      'state P {\n[*] --> A\nA --> [*]\n}~state Q {\nP\nB\n}~state c <<choice>>\nc --> B~A : entry / beep~P : exit / n = 0~B : entry / x = true',
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 7 }), async (lines) => {
      const { model, messages } = await mermaid(lines.join('\n'));
      expect(model === undefined).toBe(messages.some((message) => message.startsWith('error')));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [`stateDiagram-v2\r\n${DOOR}`, 'pasted.mmd'],
  ['@startuml\n[*] --> A', 'pasted.puml'],
  ['digraph { a -> b }', 'pasted.dot'],
  ['From\tTo\nA\tB\n', 'pasted.csv'],
  ['Hello, world', undefined],
])('pasted text is told by its look (%#)', (text, name) => {
  expect(nameForPasted(text)).toBe(name);
});
