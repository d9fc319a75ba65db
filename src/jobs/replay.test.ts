import { describe, expect, it } from 'vitest';
import { examples, modelOf } from '../language/testing/models.ts';
import { convertToSmv, exportTraces } from './convert.ts';
import { replay } from './replay.ts';
import { checked, smvModelOf } from './testing/checked.ts';
import { randomCheckedModel } from './testing/random-checked-model.ts';

const MODELS = Number(process.env.MODELS ?? 30);

const COUNTER = `MODULE main
IVAR up : boolean;
VAR n : 0..3; mode : {idle, busy};
DEFINE full := n = 3;
ASSIGN
  init(n) := 0;
  next(n) := up ? (n + 1) mod 4 : n;
INVAR mode = busy <-> n > 0
INVARSPEC NAME Small := n < 2
LTLSPEC NAME Fills := F full`;

/** Each part is a state's settings, an input's after `>`, or `loop`. */
function textOf(...parts) {
  let state = 0;
  const lines = parts.flatMap((part) => {
    if (part === 'loop') return '-- Loop starts here';
    const heading = part.startsWith('>') ? `-> Input: 1.${state + 1} <-` : `-> State: 1.${++state} <-`;
    return [heading, ...part.replace('>', '').split(',').filter(Boolean)];
  });
  return lines.join('\n');
}

const onModel = (model, text, smvText) =>
  replay({ model, smvText, trace: { path: 'trace.txt', text } }).traces[0];
const onSmv = (smv, ...parts) => onModel(smvModelOf(smv), textOf(...parts), smv);
const onKeypad = (...parts) => onModel(modelOf(examples['keypad.tell']), textOf(...parts));
const namesOf = (items) => items.map(({ name }) => name);

function expectRoundTrips(model, smvText) {
  const lasting = ({ state }) => state.filter((_, id) => !model.variables[id]?.isTransient);
  const essence = ({ steps, loop, calls }) => ({
    states: steps.map(lasting),
    calls,
    loop,
  });
  const found = checked(model).verdicts.filter(({ evidence }) => evidence && !evidence.isLoopPartial);
  for (const { name, kind, evidence } of found) {
    for (const format of ['nusmv', 'xml']) {
      const [{ text }] = exportTraces(model, [{ title: name, trace: evidence }], format);
      const { title, run, broken, diagnostics } = onModel(model, text, smvText);
      expect(diagnostics.filter(({ code }) => kind !== 'ctl' || code !== 'unfair')).toEqual([]);
      expect([title, essence(run)]).toEqual([name, essence(evidence)]);
      if (kind !== 'ctl') expect(namesOf(broken)).toContain(name);
    }
  }
  return found.length;
}

describe('a written trace reads back the same', () => {
  it('for random models and their SMV forms', { timeout: 3000 * MODELS }, () => {
    let traces = 0;
    for (let seed = 1; seed <= MODELS; seed++) {
      const model = modelOf(randomCheckedModel(seed));
      const { text } = convertToSmv(model);
      traces += expectRoundTrips(model) + expectRoundTrips(smvModelOf(text), text);
    }
    expect(traces).toBeGreaterThan(2 * MODELS);
  });

  it('for processes, wide words, arrays and enums with numbers', () => {
    const text = `MODULE flip VAR on : boolean; ASSIGN init(on) := FALSE; next(on) := {on, !on}; FAIRNESS running
      MODULE main IVAR i : {a, 1};
      VAR p : process flip; w : signed word[70]; e : {2, 5}; row : array -1..0 of {a, 7};
      ASSIGN init(w) := -0sd70_590295810358705651711; next(w) := w;
      LTLSPEC F G p.on INVARSPEC !p.on | e = 2`;
    expect(expectRoundTrips(smvModelOf(text), text)).toBe(2);
  });

  it('for a model with quantities', () => {
    expect(expectRoundTrips(modelOf(`${examples['bathtub.tell']}\ninvariant Dry: amount == 0`))).toBe(1);
  });
});

describe('a run', () => {
  it('carries values over, skips DEFINEs, and names what it breaks', () => {
    const { run, broken, diagnostics } = onSmv(
      COUNTER,
      'n = 0,mode = idle,full = FALSE',
      '>up = TRUE',
      'n = 1,mode = busy',
      '>',
      'n = 2',
    );
    expect(diagnostics).toEqual([]);
    expect(run.steps.map(({ state }) => state[1])).toEqual([0, 1, 2]);
    expect(broken).toMatchObject([{ name: 'Small', blame: { step: 2, truth: false, span: { line: 9 } } }]);
  });

  it('has what the file leaves out filled in, even where only a later state settles it', () => {
    const smv =
      'MODULE main FROZENVAR k : 0..7; VAR x : 0..7; ASSIGN init(x) := 0; next(x) := x = 0 ? 1 : k;';
    const { run, diagnostics } = onSmv(smv, 'x = 0', 'x = 1', 'x = 5');
    expect(run.steps.map(({ state }) => state[0])).toEqual([5, 5, 5]);
    expect(diagnostics).toMatchObject([{ severity: 'warning', message: expect.stringContaining('‘k’') }]);
  });

  it('breaks liveness only with a loop, and only with a fair one', () => {
    const [start, stay] = ['n = 0,mode = idle', '>up = FALSE'];
    expect(onSmv(COUNTER, start, stay, '').broken).toEqual([]);
    expect(namesOf(onSmv(COUNTER, 'loop', start, stay, '').broken)).toEqual(['Fills']);
    const unfair = onSmv(`${COUNTER} FAIRNESS up`, 'loop', start, stay, '');
    expect(unfair).toMatchObject({ broken: [], diagnostics: [{ code: 'unfair' }] });
  });

  it('takes the loop that is a counterexample, among those that NuSMV marks', () => {
    const smv = 'MODULE main VAR x : boolean; LTLSPEC NAME Often := G F x';
    const { run, broken } = onSmv(smv, 'loop', 'x = FALSE', 'x = TRUE', 'loop', 'x = FALSE', '');
    expect([run.loop, namesOf(broken)]).toEqual([2, ['Often']]);
  });
});

describe('a trace that is no run', () => {
  const locked = 'Door = Locked,attempts = 0';
  it.each([
    [onSmv(COUNTER, 'n = 0,mdoe = idle'), 3, /‘mdoe’ is not a variable.*Did you mean ‘mode’/],
    [onSmv(COUNTER, 'n = 4'), 2, /‘n’ cannot be ‘4’: it is a number in 0..3/],
    [onSmv(COUNTER, 'mode = bussy'), 2, /idle or busy. Did you mean ‘busy’/],
    [onSmv(COUNTER, 'up = TRUE'), 2, /‘up’ is an input/],
    [onSmv(COUNTER, 'n = 0,n = 1'), 3, /two values/],
    [onSmv(COUNTER, 'n = 1'), 2, /State 1 is not a first state.*‘n = 1’.*init\(n\) := 0/],
    [
      onSmv(COUNTER, 'n = 0', 'n = 1', 'n = 3'),
      6,
      /State 3 does not follow from state 2.*‘n = 3’.*next\(n\)/,
    ],
    [onSmv(COUNTER, 'n = 0,mode = idle', 'n = 1'), 5, /‘n = 1’ and ‘mode = idle’.*INVAR/],
    [onSmv(COUNTER, 'loop', 'n = 0', 'n = 1'), 4, /must repeat state 1/],
    [onSmv(COUNTER, 'loop', 'n = 0,mode = idle', 'n = 1,mode = busy'), 5, /must repeat state 1/],
    [onKeypad(locked, '>call = Close', ''), 5, /‘call = Close’.*Close needs an enabled transition/],
    [onKeypad(locked, '>call = Enter,Enter_code = 1', 'attempts = 2'), 8, /attempts := attempts \+ 1/],
    [
      onKeypad(locked, '>Enter_code = 4711', 'Door = Open', '>call = Close', 'Door = Locked,attempts = 1'),
      12,
      /only what it writes/,
    ],
  ])('is refused at the cause (%#)', ({ run, diagnostics }, line, message) => {
    expect(run).toBeUndefined();
    expect(diagnostics).toMatchObject([{ span: { line }, message: expect.stringMatching(message) }]);
  });
});
