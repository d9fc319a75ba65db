import { expect, test } from 'vitest';
import { modelOf } from '../language/testing/models.ts';
import { exportTraces } from './convert.ts';
import { checked } from './testing/checked.ts';

function written(text, format) {
  const model = modelOf(text);
  const [{ evidence }] = checked(model).verdicts;
  return exportTraces(model, [{ title: 'T', trace: evidence }], format)[0].text;
}

const signalsIn = (vcd) => [...vcd.matchAll(/^\$var \w+ \d+ \S+ (\S+)/gm)].map(([, name]) => name);

test('with durations, VCD has the model’s time and only the model’s signals', () => {
  const vcd = written(
    `input go: bool default false  init !go
    machine M { initial state A  state B, C  A -> B when go for 30 s  B -> C after 1 min }
    invariant Early: M != C`,
    'vcd',
  );
  expect(signalsIn(vcd)).toEqual(['go', 'M']);
  expect(vcd).toContain('$timescale 1 us $end');
  expect(vcd.match(/(?<=^#)\d+$/gm).map(Number)).toEqual([0, 1, 30e6, 30e6 + 1, 90e6, 90e6 + 1, 90e6 + 2]);
});

test('an element is named by its index in the model, and staying is no call', () => {
  const text = `type Id = handle(2)  var live: bool[Id]  init all i in Id: !live[i]
    operation Make returns (id: fresh Id) { do live[id] := true }
    ltl Goes: G F enabled(Make)`;
  const vcd = written(text, 'vcd');
  expect(signalsIn(vcd)).toEqual(['\\live[id1]', '\\live[id2]', 'call']);
  expect(vcd).toContain('$comment call: 0 = Make $end');
  expect(vcd).toMatch(/#2\n1&\nx'\n/);
  expect(JSON.parse(written(text, 'itf')).vars.slice(0, 2)).toEqual(['live[id1]', 'live[id2]']);
});
