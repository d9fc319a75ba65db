import { expect, test } from 'vitest';
import { replyIn, writeQuestion } from './protocol.ts';

test('only an answer to the question is a reply', () => {
  const lines = [
    '{"id":"a"}',
    '{"id":"b","result":1}',
    '{"id":"a","method":"tick","args":[]}',
    '"a"',
    '{"id":"a","result":',
  ];
  expect(lines.filter((line) => replyIn(line, 'a'))).toEqual([]);
  expect(replyIn('x {{"result":{"id":1},"id":"a"}\r', 'a')).toEqual({
    reply: { id: 'a', result: { id: 1 } },
    printed: 'x {',
  });
});

test('a 64-bit handle goes back as it came, and a text that looks like one stays text', () => {
  const values = '[9007199254740993,-9007199254740995,"9007199254740993 \\" NaN",1.5,NaN]';
  const { reply } = replyIn(`{"id":"a","result":${values}}`, 'a');
  expect(writeQuestion({ id: 'b', method: 'm', args: reply.result })).toBe(
    `{"id":"b","method":"m","args":${values}}\n`,
  );
});
