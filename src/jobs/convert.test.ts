import { describe, expect, it } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { checkedForm, convertToSmv, exportTraces } from './convert.ts';
import { checked, hasBookkeeping, smvModelOf } from './testing/checked.ts';
import { randomCheckedModel } from './testing/random-checked-model.ts';

const MODELS = Number(process.env.MODELS ?? 60);

const smvOf = (text) => convertToSmv(modelOf(text)).text;
const verdictsOf = ({ verdicts }) => Object.fromEntries(verdicts.map(({ name, verdict }) => [name, verdict]));

function expectSameMeaning(text) {
  const model = modelOf(text);
  const [before, after] = [checked(model), checked(smvModelOf(convertToSmv(model).text))];
  expect(verdictsOf(after), text).toMatchObject(verdictsOf(before));
  if (!hasBookkeeping(checkedForm(model))) expect(after.reachableStates, text).toBe(before.reachableStates);
  return after;
}

describe('a model written as SMV and read again', () => {
  it('has the same verdicts and states, for random models', { timeout: 2000 * MODELS }, () => {
    for (let seed = 1; seed <= MODELS; seed++) expectSameMeaning(randomCheckedModel(seed));
  });

  it.each(['keypad', 'lift', 'timing-link', 'jugs', 'circuit', 'bathtub'])('has them for %s', (name) => {
    expectSameMeaning(examples[`${name}.tell`]);
  });

  it('does not let two transitions of one machine share a step', () => {
    const { reachableStates } = expectSameMeaning(`
      var x, y: bool
      event E
      machine A { initial state S
        state T
        S -> T on E ensures x' == x' 
        S -> T on E ensures y' == y' }
      machine B { initial state S
        S -> S on E when false do x := true, y := true }
      init !x && !y`);
    expect(reachableStates).toBe('4');
  });

  it('keeps the order of an enum, and a relation on it', () => {
    const text = `input a: {p, q, r}\noutput b: {low, high}\nconstraint M+(a, b) through (q, high)
      invariant Kept: a == r -> b == high\ninvariant Broken: a == p -> b == high`;
    expect(verdictsOf(expectSameMeaning(text))).toEqual({ Kept: 'holds', Broken: 'fails' });
  });

  it('has a counterexample for each goal that can be reached', () => {
    const text = `output x: 0..3\ninput i: bool\ninit x == 0
      operation Up { requires x < 3 && i do x := x + 1 }
      goal Plain: x == 3\ngoal Hindered: x == 3 assuming !i
      goal InOrder: x == 3 via x == 1, x == 3\ngoal Backwards: x == 3 via x == 2, x == 1`;
    expect(verdictsOf(expectSameMeaning(text))).toEqual({
      never_Plain: 'fails',
      never_Hindered: 'holds',
      never_InOrder: 'fails',
      never_Backwards: 'holds',
    });
  });

  it('keeps roles and mappings', () => {
    const { variables, mappings } = smvModelOf(
      smvOf(`input keys: bool[2]\nuncontrolled u: bool\noutput o: bool\nvar h: bool\nconstraint o == u && h == u
        map keys -> rig.\`press key\`(index, value, "a \\"b\\"", -1.5)\nmap tick -> rig.step()`),
    );
    expect(variables.map(({ role }) => role)).toEqual(['input', 'input', 'uncontrolled', 'output', 'hidden']);
    expect(mappings.map(({ subject }) => subject.name)).toEqual(['keys[0]', 'keys[1]', 'tick']);
    expect(mappings[1].callee).toEqual(['rig', 'press key']);
    expect(mappings[1].args.map(({ kind, value }) => value ?? kind)).toEqual([1, 'value', 'a "b"', -1.5]);
  });

  it('survives a long chain of conditions that may be undefined', () => {
    expectSameMeaning('input x: 0..2\ninvariant Long: all i in 0..1500: (i + 1) / (x + i) >= 0');
  });
});

describe('the written file', () => {
  it('lets no name become code or a directive', () => {
    const model = modelOf(
      'output `x; INIT FALSE --`, `x INIT FALSE`, `case`: bool\ninvariant `a := b`: `case`',
    );
    const { text } = convertToSmv({ ...model, name: 'a\nINIT FALSE\u2028-- telltale: nonsense' });
    const again = smvModelOf(text);
    expect(again.variables.map(({ name }) => name)).toEqual(['x_INIT_FALSE', 'x_INIT_FALSE_', 'case_']);
    expect(checked(again).reachableStates).toBe('8');
  });

  it('does not list the arguments that `enabled` only compares', () => {
    const text = smvOf(`output balance: 0..1000000
      operation Take(amount: 1..1000000) { requires amount <= balance do balance := balance - amount }
      invariant Solvent: enabled(Take)`);
    expect(text.length).toBeLessThan(1000);
  });

  it('warns of each mapping that it leaves out', () => {
    const { diagnostics } = convertToSmv(modelOf(examples['lift.tell']));
    expect(diagnostics.map(({ message }) => /‘(\w+)’ is left out/.exec(message)[1])).toEqual([
      'Arrive',
      'tick',
    ]);
  });

  it.each([
    ['output a: bool\noutput n: int', 2, '‘n’ is an unbounded integer'],
    ['output n: 0..100000\n\ninvariant Big: n * n >= 0', 3, 'integers wrap'],
    ['output n: 0..5000000000', 1, 'integers wrap'],
    [
      'output x: 0..1\noperation P(n: 0..999999) { requires n % 7 == x }\ninvariant I: enabled(P)',
      2,
      'limit',
    ],
  ])('is refused for %j', (source, line, words) => {
    const { text, diagnostics } = convertToSmv(modelOf(source));
    expect(text).toBeUndefined();
    expect(diagnostics).toMatchObject([{ span: { line }, message: expect.stringContaining(words) }]);
  });
});

it('gives traces file names that are safe and differ', () => {
  const trace = { steps: [{ state: [0] }] };
  const traces = ['../up', 'Up', '温度', 'x'.repeat(500)].map((title) => ({ title, trace }));
  const paths = exportTraces(modelOf('output x: bool'), traces, 'vcd').map(({ path }) => path);
  expect(new Set(paths).size).toBe(4);
  for (const path of paths) expect(path).toMatch(/^\w{1,130}\.vcd$/);
});
