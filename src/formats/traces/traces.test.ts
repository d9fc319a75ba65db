import { describe, expect, it } from 'vitest';
import { modelOf } from '../../language/testing/models.ts';
import { readSmv } from '../smv/read.ts';
import { TRACE_FORMATS } from './formats.ts';
import { isWrittenTrace } from './mark.ts';
import { readTraces } from './read.ts';
import { codesIn } from './values.ts';

const DIAL = modelOf(`output n: -2..1\noutput mode: {off, \`on, at last\`}\nvar row: bool[1]
  operation Turn(by: 0..5) { do n := by - 2 }\noperation Wait {}\ninvariant Quiet: !called(Wait)`);
const [TURN, WAIT] = [
  { action: 0, args: [3] },
  { action: 1, args: [] },
];
const LASSO = {
  steps: [{ state: [-2, 0, 0, 0] }, { call: TURN, state: [1, 1, 0, 1] }],
  loop: 1,
  calls: [TURN, WAIT],
};

describe('writing', () => {
  it('gives VCD in two’s complement, with a legend for enums, and only what changes', () => {
    const text = TRACE_FORMATS.vcd.write(DIAL, LASSO, 'a $end\nb');
    expect(text).toContain('$comment a _end b $end');
    expect(text).toContain('$comment mode: 0 = off, 1 = on_at_last $end');
    expect(text.slice(text.indexOf('$scope')).split('\n')).toEqual([
      '$scope module main $end',
      '$var integer 32 % n $end',
      '$var reg 1 & mode $end',
      "$var reg 1 ' \\row[0] $end",
      '$var reg 1 ( call $end',
      '$var reg 3 ) Turn_by $end',
      '$upscope $end',
      '$enddefinitions $end',
      '#0',
      '$dumpvars',
      `b${'1'.repeat(31)}0 %`,
      '0&',
      "0'",
      '0(',
      'b11 )',
      '$end',
      '#1',
      'b1 %',
      '1&',
      '1(',
      'b0 )',
      '#2',
      'x(',
      'bx )',
      '#3',
      '',
    ]);
  });

  it('gives each instance a scope in VCD, and a wide word one variable', () => {
    const { model } = readSmv({ path: 'm.smv', text: 'MODULE m VAR w : word[64]; MODULE main VAR a : m;' });
    const text = TRACE_FORMATS.vcd.write(model, { steps: [{ state: [1, 2 ** 31] }] }, '');
    expect(text).toContain('$scope module a $end\n$var reg 64 % w $end\n$upscope $end');
    expect(text).toContain(`b1${'0'.repeat(62)}1 %`);
  });

  it('gives every variable in every state of ITF, with the call that led there', () => {
    const { vars, states, loop } = JSON.parse(TRACE_FORMATS.itf.write(DIAL, LASSO, 'title'));
    expect(vars).toEqual(['n', 'mode', 'row[0]', 'mbt::actionTaken', 'mbt::nondetPicks']);
    expect(states.map((state) => state['mbt::actionTaken'])).toEqual(['init', 'Turn', 'Wait']);
    expect(states.map((state) => state['mbt::nondetPicks'].Turn_by.tag)).toEqual(['None', 'Some', 'None']);
    expect(states[0]).toMatchObject({ n: { '#bigint': '-2' }, mode: 'off', 'row[0]': false });
    expect(loop).toBe(2);
  });

  it('leaves out a loop in which only some variables come round', () => {
    expect(TRACE_FORMATS.nusmv.write(DIAL, LASSO, '')).toContain('Loop starts here');
    expect(TRACE_FORMATS.nusmv.write(DIAL, { ...LASSO, isLoopPartial: true }, '')).not.toMatch(/Loop|1\.3/);
  });

  it.each(Object.values(TRACE_FORMATS))('marks $label as ours', ({ write }) => {
    expect(isWrittenTrace(write(DIAL, LASSO, 'x'.repeat(500)))).toBe(true);
  });

  it.each(['nusmv', 'xml'])('lets no title add to a trace in %s', (format) => {
    const title = '"> <counter-example > \n-> State: 1.1 <-';
    const { traces } = readTraces({ path: 't', text: TRACE_FORMATS[format].write(DIAL, LASSO, title) });
    expect(traces.map((trace) => [trace.title, trace.states.length])).toEqual([
      [title.replace(' \n', ' '), 3],
    ]);
  });
});

const CONSOLE = `*** This is a banner
NuSMV > -- specification AG x  is true
-- specification  F y  is false
-- as demonstrated by the following execution sequence
Trace Description: LTL Counterexample 
Trace Type: Counterexample 
  -- Loop starts here
  -> State: 1.1 <-
    y = FALSE
    "a b" = -0sd4_8
  -> Input: 1.2 <-
    i = 1
  -> State: 1.2 <-
-- specification case
y = FALSE : y;
esac  is false
Trace Description: Simulation Trace 
  -> State: 2.1 <-
    y = TRUE
    set = 0, 1
system diameter: 3
NuSMV > quit
`;

const xmlOf = (inner) => `<?xml version="1.0"?>\n<counter-example desc="D">\n${inner}\n</counter-example>\n`;

describe('reading', () => {
  const pairs = (settings) => settings.map(({ name, value }) => `${name.text}=${value.text}`);
  const outline = (text) =>
    readTraces({ path: 't', text }).traces.map(({ title, loops, states }) => [
      title,
      loops,
      ...states.map(({ settings, inputs }) => [...pairs(settings), ...pairs(inputs)].join()),
    ]);

  it.each([CONSOLE, `\uFEFF${CONSOLE.replaceAll('\n', '\r\n')}`, CONSOLE.replaceAll(/^ +/gm, '\t')])(
    'finds the traces in all that NuSMV prints (%#)',
    (text) => {
      expect(outline(text)).toEqual([
        ['F y', [0], 'y=FALSE,"a b"=-0sd4_8,i=1', ''],
        ['case y = FALSE : y; esac', [], 'y=TRUE,set=0, 1'],
      ]);
    },
  );

  it('finds several XML documents among other output', () => {
    const node = '<node><state id="1"><value variable="x">1</value></state></node>';
    const text = `banner\n${xmlOf(node)}more\n${xmlOf(`${node}<node><state id="2"/></node><loops> 1 </loops>`)}`;
    expect(outline(text)).toEqual([
      ['D', [], 'x=1'],
      ['D', [0], 'x=1', ''],
    ]);
    expect(readTraces({ path: 't', text }).traces[1].span.line).toBe(8);
  });

  it.each([
    ['', 1, 'no trace here'],
    ['-- specification AG x  is true', 1, 'property that is true'],
    ['Name\tx\nS1\t0', 1, 'tables'],
    ['-> State: 1.1 <-\n-> State: 1.3 <-', 2, 'Expected state 2'],
    ['-> State: 1.1 <-\nx = 1 2', 2, 'a name and its value'],
    ['-> State: 1.1 <-\nx: 1\n-> State: 1.2 <-', 2, 'a name and its value'],
    ['-> State: 1.1 <-\n-> State: 1.', 2, 'heading'],
    [xmlOf('<node><state id="2"/></node>'), 3, 'Expected state 1'],
    [xmlOf('<node><state id="1"/></node><loops>7</loops>'), 3, 'no such state'],
    [xmlOf('<node>'), 4, 'well-formed'],
  ])('refuses %j', (text, line, words) => {
    expect(readTraces({ path: 't', text }).diagnostics).toMatchObject([
      { span: { line }, message: expect.stringContaining(words) },
    ]);
  });

  it.each([
    ['-0sd4_8', [-8]],
    ['0sb4_1111', [-1]],
    ['0sh4_7', [7]],
    ['0sd4_8', undefined],
    ['0ud4_1', undefined],
    ['0sd5_1', undefined],
    ['0sb4_12', undefined],
  ])('takes %s as a signed word of four bits to be %j', (text, codes) => {
    expect(codesIn(text, { type: { kind: 'word', width: 4, isSigned: true }, ids: [0] })).toEqual(codes);
  });
});
