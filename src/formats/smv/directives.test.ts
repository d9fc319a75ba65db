import { expect, test } from 'vitest';
import { writeDirective } from './directives.ts';
import { readSmv } from './read.ts';

const MODEL = `MODULE main
IVAR go : boolean;
FROZENVAR mode : boolean;
VAR free : boolean; seeded : boolean; moved : boolean; lamp : array 0..1 of boolean; m : part;
ASSIGN init(seeded) := TRUE; next(lamp[0]) := go; lamp[1] := free;
TRANS next(moved) = go
MODULE part
VAR x : boolean;
`;

const read = (...comments) => readSmv({ path: 'model.smv', text: MODEL + comments.join('\n') });
const namesWith = ({ model }, role) =>
  model.variables.filter((each) => each.role === role).map(({ name }) => name);

test('IVARs and variables whose next value nothing gives are inputs', () => {
  expect(namesWith(read(), 'input')).toEqual(['go', 'free', 'seeded', 'm.x']);
  expect(namesWith(read(), 'output')).toEqual(['mode', 'moved', 'lamp[0]', 'lamp[1]']);
});

test('a role takes in elements and members, and a later one wins', () => {
  const file = read(
    '-- telltale: hidden lamp, m',
    '--Telltale: output lamp[1]',
    writeDirective('uncontrolled', 'go'),
  );
  expect(namesWith(file, 'hidden')).toEqual(['lamp[0]', 'm.x']);
  expect(namesWith(file, 'uncontrolled')).toEqual(['go']);
});

test('a mapping is a call, and may come before the role that it needs', () => {
  const { model } = read(
    writeDirective('map', 'mode', 'rig.set(-1, value)'),
    '-- telltale: input mode',
    '-- telltale: map tick -> rig.step()',
  );
  expect(model.mappings).toMatchObject([
    {
      subject: { kind: 'variable', name: 'mode' },
      callee: ['rig', 'set'],
      args: [{ value: -1 }, { kind: 'value' }],
    },
    { subject: { kind: 'action', name: 'tick' }, callee: ['rig', 'step'], args: [] },
  ]);
});

test.each([
  ['inptu go', 'Expected input, uncontrolled'],
  ['hidden lam', '‘lam’ is not a variable'],
  ['map go', 'Expected a name and a call'],
  ['map lam -> rig.read()', '‘lam’ is not a variable'],
  ['map lamp -> rig.read()', 'Map each of ‘lamp[0]’ and ‘lamp[1]’.'],
  ['map go -> rig.set(1)', 'must pass ‘value’'],
  ['map moved -> rig.read(value)', 'An argument here is a number'],
])('refuses the comment %s', (comment, words) => {
  const { model, diagnostics } = read(`-- telltale: ${comment}`);
  expect(model).toBeUndefined();
  expect(diagnostics).toMatchObject([{ span: { line: 9 }, message: expect.stringContaining(words) }]);
});

test('a wide word is mapped in the parts that the refusal of the whole names', () => {
  const wide = (name) =>
    readSmv({
      path: 'model.smv',
      text: `MODULE main FROZENVAR w : word[64];\n-- telltale: map ${name} -> rig.read()`,
    });
  expect(wide('w').diagnostics[0].message).toMatch(/too wide.*‘w\[31:0]’ and ‘w\[63:32]’/);
  expect(wide('w[63:32]').model.mappings).toMatchObject([{ subject: { name: 'w[63:32]' } }]);
});
