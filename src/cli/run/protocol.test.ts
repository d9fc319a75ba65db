import { expect, test } from 'vitest';
import { generate } from '../../jobs/generate.ts';
import { Bench } from '../../jobs/run/bench.ts';
import { expectToWithstand } from '../../jobs/testing/damage/harness.ts';
import { playedOn } from '../../jobs/testing/damage/system.ts';
import { examples, modelOf } from '../../language/testing/models.ts';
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

test('whatever an adapter prints, it is no reply or the test comes to a verdict', () => {
  const model = modelOf(examples['booking.tell']);
  const bench = new Bench(model);
  const runnables = bench.runnablesOf(generate({ model }).suite);
  const replies = [
    '{"id":"a","result":{"status":"ok","id":9007199254740993,"rooms":[0,1]}}',
    '{"id":"a","result":[true,"1",NaN]}',
    'printed {"result":1,"id":"a"}',
    '{"id":"a","result":{"$opaque":1,"text":"Map"}}',
    '{"id":"a","error":"no","type":"Error"}',
  ];
  expectToWithstand(replies, 1000, (line, { pick, chance }) => {
    const { reply } = replyIn(line, 'a') ?? {};
    if (!reply) return false;
    const { finding } = playedOn(bench, pick(runnables).script, () => (chance(0.7) ? reply.result : 0));
    expect(finding?.message ?? '').not.toMatch(/undefined|\[object /);
    expect(writeQuestion({ id: 'b', method: 'm', args: [reply.result] })).toMatch(/^[^\n]*\n$/);
    return true;
  });
});
