import { expect, test } from 'vitest';
import { smvCompletionsAt, smvDefinitionAt } from './services.ts';

/** `§` marks the offset that is asked about, and `¤` the start of the answer. */
function marked(text) {
  const source = { path: 'model.smv', text: text.replace(/[§¤]/g, '') };
  return { source, offset: text.replace('¤', '').indexOf('§'), answer: text.replace('§', '').indexOf('¤') };
}

function namesAt(text) {
  const { source, offset } = marked(text);
  return smvCompletionsAt(source, offset).flatMap(({ text: name, sort }) =>
    sort === 'keyword' ? [] : `${sort} ${name}`,
  );
}

test.each([
  ['a variable of its own module', 'MODULE k VAR x : boolean; MODULE main VAR ¤x : boolean; SPEC x§'],
  ['a later define', 'MODULE main SPEC §d DEFINE e := TRUE ? d : d; ¤d := TRUE;'],
  ['a parameter', 'MODULE k(p, ¤q) ASSIGN next(§q) := p;'],
  ['a module', 'MODULE main VAR k : process §k(1); MODULE ¤k(p)'],
  ['an instance named as its module', 'MODULE main VAR ¤k : k; SPEC §k.x MODULE k'],
  ['a declaration itself', 'MODULE main VAR ¤§x : boolean;'],
  ['a constant', 'MODULE main SPEC x = §on VAR x : array 0..1 of {off, ¤on};'],
  [
    'a member',
    'MODULE main VAR m[0] : k; x : boolean; SPEC m[a[0]].n.§x MODULE k VAR n : j; MODULE j VAR ¤x : 0..1;',
  ],
  [
    'a member of a parameter',
    'MODULE main VAR m : k(max(1, 2), self); ¤x : boolean; MODULE k(n, up) SPEC up.§x',
  ],
  ['a name that ISA takes in', 'MODULE main ISA k SPEC §x MODULE k ISA main VAR ¤x : boolean;'],
  ['a variable after a missing semicolon', 'MODULE main VAR y : 0..\n¤x : boolean; SPEC ((§x'],
])('finds the definition of %s', (_, text) => {
  const { source, offset, answer } = marked(text);
  expect(smvDefinitionAt(source, offset)?.start).toBe(answer);
});

test.each([
  'MODULE main SPEC §x MODULE k VAR x : boolean;',
  'MODULE main VAR x : boolean; -- §x',
  'MODULE main VAR x : boolean; SPEC y.§x',
  'MODULE k(p) VAR m : k(p); SPEC p.§x',
  '§',
])('finds no definition in %s', (text) => {
  const { source, offset } = marked(text);
  expect(smvDefinitionAt(source, offset)).toBeUndefined();
});

const PART = 'MODULE part(p) VAR x : {on, off}; DEFINE d := x = on;';

test('offers the names of the module, all constants and the keywords', () => {
  const text = `MODULE main VAR m : part(y); y : boolean; SPEC AG (y & y§ ${PART}`;
  expect(namesAt(text)).toEqual(['instance m', 'variable y', 'constant on', 'constant off']);
  const { source, offset } = marked(text);
  expect(smvCompletionsAt(source, offset)).toContainEqual({ text: 'esac', sort: 'keyword' });
});

test.each(['m.§', 'm.x§', 'self.m.§ & TRUE'])('offers only members after the dot in %s', (path) => {
  expect(namesAt(`${PART} MODULE main VAR m : part(1); SPEC ${path}`)).toEqual([
    'parameter p',
    'variable x',
    'define d',
  ]);
});

test('offers modules where a type stands', () => {
  expect(namesAt(`MODULE main VAR m : § ${PART}`)).toContain('module part');
  expect(namesAt(`MODULE main SPEC case TRUE : § ${PART}`)).not.toContain('module part');
});

test('offers nothing within a comment', () => {
  expect(namesAt(`${PART} -- §\nSPEC d`)).toEqual([]);
  expect(namesAt(`${PART} /-- a\n § --/`)).toEqual([]);
  expect(namesAt(`${PART} /-- a --/ -- b\n§`)).toContain('define d');
});

test('answers at the end of every beginning of a file', () => {
  const whole = `MODULE main VAR a : array 0..1 of boolean; m : process part(a[0]); SPEC m.d ${PART}`;
  for (let end = 0; end <= whole.length; end++) {
    const source = { path: 'model.smv', text: whole.slice(0, end) };
    expect(() => [smvDefinitionAt(source, end), smvCompletionsAt(source, end)]).not.toThrow();
  }
});
