import { expect, test } from 'vitest';
import { meaningOf } from '../../language/testing/models.ts';
import { imported } from './testing/imported.ts';

const table = (text) => imported('t.csv', text);
const LIST = `State,Event,Next state,Action
Locked,coin,Open,unlock
Open,coin,Open,refund
Open,push,Locked,
`;

test('each column has its meaning', async () => {
  const { lines, messages } = await table(`ID,From,Trigger,Guard,To,Expected result,Requirement
T1,Locked,on/off,[paid],Open,"Green, steady","R-1, R-2"
T2,Open,after 5 s,,Locked,-,`);
  expect(messages).toEqual([]);
  expect(lines).toEqual(
    expect.arrayContaining([
      'initial state Locked',
      '@req("R-1", "R-2") Locked -> Open on `on/off` when paid do output := `Green, steady` // T1',
      'Open -> Locked after 5 s do output := none // T2',
    ]),
  );
});

test.each([
  ['a byte-order mark and CRLF', `\uFEFF${LIST.replaceAll('\n', '\r\n')}`],
  ['semicolons under a title', `Gate, east, v2\n;;;\n\n${LIST.replaceAll(',', ';')}`],
  ['tabs and an empty column', LIST.replaceAll(',', '\t').replace(/^(?=.)/gm, '\t')],
  ['other headers', LIST.replace(/.*/, 'CURRENT_STATE, input ,New State,effect')],
  ['mixed line ends', LIST.replace('\n', '\r\n')],
  ['merged cells', LIST.replace('Open,push', ',push')],
  ['Markdown', LIST.replace('\n', '\n---,---,---,---\n').replaceAll(',', ' | ').replace(/^.+/gm, '| $& |')],
  ['a matrix', 'Gate\n,coin,push\nLocked,Open / unlock,x\nOpen,same / refund,Locked'],
  ['a matrix with states across', 'Event \\ State;Locked;Open\ncoin;Open/unlock;Open/refund\npush;;Locked'],
])('%s give the same model', async (_, original) => {
  const { text, messages } = await table(original);
  expect(messages).toEqual([]);
  expect(meaningOf(text)).toBe(meaningOf((await table(LIST)).text));
});

test('an arrow marks the first state, and a star stands for every state without a row of its own', async () => {
  const { lines } = await table('From,Event,To\nA,go,B\n-> B,reset,B\n*,reset,A');
  expect(lines).toContain('initial state B');
  expect(lines.filter((line) => line.includes('on reset'))).toEqual(['B -> B on reset', 'A -> A on reset']);
});

test.each([
  [`${LIST}OPEN,kick,Open,`, 'warning 5: ‘OPEN’ is read as the state ‘Open’'],
  [`${LIST}Open,kick,,`, 'warning 5: ‘kick’ has no next state'],
  [`${LIST}Total: 3`, 'warning 5: The row ‘Total: 3’ has no event'],
  [`${LIST}Open,kick,Open,,loud`, 'warning 5: ‘loud’ is under no header'],
  [LIST.replace('Action', 'Colour'), 'warning 1: The column ‘Colour’ is not understood'],
  [`${LIST}Open.,kick,Open,`, 'warning 5: ‘Open.’ is read as the state ‘Open’'],
  [',a\nX,X\nBy Ada', 'warning 3: ‘By Ada’ is read as a state'],
  [',a,b\nX,Y,Z\nY,X,', 'warning 2: ‘Z’ has no row'],
  [LIST.replace('Next state', 'Goes'), 'error 1: No column is headed ‘Next state’'],
  [LIST.replace('Action', 'To'), 'error 1: ‘Next state’ and ‘To’ both name the target'],
  [`${LIST}Open,"kick,Open,`, 'error 5: A quotation mark'],
  ['name,age\nAda,36', 'error 1: There is no transition table'],
  ['', 'error 1: There is no transition table'],
])('what is not understood is reported with its place (%#)', async (original, message) => {
  expect((await table(original)).messages).toEqual([expect.stringContaining(message)]);
});

test('10,000 rows become as many transitions', async () => {
  const rows = Array.from(
    { length: 10_000 },
    (_, i) => `S${i % 1000},e${Math.floor(i / 1000)},S${(i * 7 + 1) % 1000}`,
  );
  expect((await table(`From,Event,To\n${rows.join('\n')}`)).model.rules).toHaveLength(10_000);
});
