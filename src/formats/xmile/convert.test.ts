import { describe, expect, test } from 'vitest';
import { DECLARATION_KEYWORDS } from '../../language/syntax/keywords.ts';
import { importerFor } from '../importers.ts';
import { aux, flow, gf, imported, NON_NEGATIVE, stock, xmile } from './testing/files.ts';

/** `x` takes either sign, and `p` only grows. */
const STOCKS = [
  stock('x', '1', '<outflow>k</outflow>'),
  stock('p', '2', '<inflow>k</inflow>'),
  aux('k', '3'),
];
const withY = (equation, more) => imported(xmile([aux('y', equation, more), ...STOCKS]));

test('a draining tank', () => {
  const views =
    '<views><view><stock name="Water\\nLevel" x="10" y="20" width="40" height="20"/></view></views>';
  const variables = [
    aux('drain time', '4'),
    stock('Water\\nLevel', '100', `<outflow>"out flow"</outflow>${NON_NEGATIVE}`),
    flow('out_flow', 'WATER__level {litres} / "Drain Time"', NON_NEGATIVE),
  ];
  const { text, messages } = imported(xmile(variables, { inModel: views }));
  expect(messages).toEqual([]);
  expect(text).toBe(`// Imported from m.xmile.

// Starts at 100
output Water_Level: quantity(0, inf)
constraint rate(Water_Level) == -out_flow
init Water_Level > 0 && rate(Water_Level) < 0

// = MAX(WATER__level {litres} / "Drain Time", 0)
var out_flow: quantity(0, inf)
constraint out_flow * drain_time == Water_Level
init out_flow > 0

// = 4
var drain_time: quantity(0, inf)
constraint constant(drain_time)
init drain_time > 0

layout {
  Water_Level at (30, 30)
}
`);
});

test('importers are found by extension, in any letter case', () => {
  expect(importerFor('A.STMX')).toBe(importerFor('a.xmile'));
  expect(importerFor('a.xml')).toBeDefined();
  expect(importerFor('a.xmile.tell')).toBeUndefined();
});

describe('what has a clear sign', () => {
  test.each([
    ['x - (p - k)', 'y == x - (p - k)'],
    ['x / p * 2', 'y * p == x * `2`'],
    ['(1 - k) * x', '// = 1 - k = -2'],
    ['-2 ^ 2', 'init y < 0'],
    ['2 ^ 3 ^ 0 - 2', 'init y == 0'],
    ['x ^ 2', 'y == x * x'],
    ['p ^ -0.5', 'M-(p, y) through (0, inf), (inf, 0)'],
    ['LN(p)', 'M+(p, y) through (0, -inf), (1, 0), (inf, inf)'],
    ['MIN(x, p)', 'y == (x < p ? x : p)'],
    ['ABS(x)', 'y == (x > 0 ? x : -x)'],
    ['ABS(p)', 'y == p'],
    ['IF k > 2 AND NOT 0 THEN x ELSE TIME', 'y == x'],
    ['INIT(x)', 'constant(y)'],
    ['x * DT * PI', 'y == x * `0.25` * `3.141592653589793`'],
    ['SMTH1(x, k)', 'y_change * k == x - y_smoothed'],
    ['DELAY3(p, k)', 'rate(y_in_transit_3) == y_delayed_2 - y_delayed_3'],
  ])('%s', (equation, expected) => {
    expect(withY(equation)).toMatchObject({ text: expect.stringContaining(expected), messages: [] });
  });

  test('a table is level beyond its ends', () => {
    expect(withY('x', gf([0, 1, 4], [2, 1, -2])).text).toContain(
      [
        'when x <= 0 { constraint y == 2 }',
        'when x > 0 && x < 4 { constraint M-(x, y) through (0, 2), (2, 0), (4, -2) }',
        'when x >= 4 { constraint y == -2 }',
      ].join('\n'),
    );
  });

  test('a table with a scale, a separator and tiny numbers', () => {
    const table = '<gf><xscale min="0" max="0.3"/><ypts sep=";">1e-9;2;3;3</ypts></gf>';
    expect(withY('p', table).text).toContain(
      'when p < 0.2 { constraint M+(p, y) through (0, `1e-9`), (0.2, 3) }',
    );
  });
});

describe('what has none is reported and left unconstrained', () => {
  test.each([
    ['IF x > 1 THEN 1 ELSE p', 'it switches between two equations'],
    ['STEP(1, 5)', 'it depends on the time'],
    ['TIME', 'it depends on the time'],
    ['SIN(x)', 'it both rises and falls'],
    ['p / x', 'its divisor can be 0 or change sign'],
    ['NORMAL(0, 1)', 'it is random'],
    ['DELAY(x, 2)', '‘DELAY’ is not translated'],
    ['x[1]', 'arrays are not imported'],
    ['gone', 'it is not declared'],
    ['y + 1', 'it depends on itself with no stock in between'],
    ['{to do}', 'it has no equation'],
    ['x +', 'its equation ends too soon'],
    ['x # 2', 'its equation cannot be read at ‘# 2’'],
    ['x', 'its graphical function both rises and falls', gf([0, 1, 2], [0, 1, 0])],
    ['x', 'its graphical function has steps', gf([0, 1, 2], [0, 1, 1], 'type="discrete"')],
    ['x', 'its graphical function lacks a number for each point, in ascending order of x', gf([0, 1], [0])],
  ])('%s: %s', (equation, reason, more?) => {
    const { text, messages } = withY(equation, more);
    expect(messages).toEqual([
      `m.xmile:2:15: ‘y’ has no clear sign, because ${reason}. It is left unconstrained.`,
    ]);
    expect(text).toContain(`// No clear sign, because ${reason}.\nvar y:`);
    expect(text).not.toMatch(/constraint.*\by\b/);
    expect(text).toContain('uncontrolled jump: bool');
  });

  test('the rest of its equation stands', () => {
    const { text, messages } = withY('p * STEP(1, 5)');
    expect(text).toContain('y == p * y_part');
    expect(messages).toEqual([expect.stringContaining('In ‘y’, ‘STEP(1, 5)’ has no clear sign')]);
  });

  test('arrays and conveyors', () => {
    const { text, messages } = imported(
      xmile([
        aux('list', '1', '<dimensions><dim name="d"/></dimensions>'),
        stock('belt', '0', '<outflow>leak</outflow><conveyor><len>2</len></conveyor>'),
        flow('leak', '0.1'),
      ]),
    );
    expect(messages.map((message) => /‘(\w+)’/.exec(message)[1])).toEqual(['list', 'belt', 'leak']);
    expect(text).toContain('‘list’ is left out');
    expect(text).not.toContain('constraint');
  });
});

describe('non-negative stocks', () => {
  const inFile = `<behavior><stock>${NON_NEGATIVE}</stock></behavior>`;
  const tank = (more = '') => [stock('tank', '5', `<outflow>pump</outflow>${more}`), flow('pump', '1')];

  test('saturate, unless they opt out of the default', () => {
    expect(imported(xmile(tank(), { inFile })).text).toContain('tank: quantity(0, inf) saturating');
    const free = tank('<non_negative> False </non_negative>');
    expect(imported(xmile(free, { inFile })).text).toContain('tank: quantity(-inf, 0, inf)\n');
  });

  test('hold back a flow that something else reads', () => {
    const { text, messages } = imported(
      xmile([...tank(), stock('pool', '0', '<inflow>pump</inflow>')], { inFile }),
    );
    expect(text).toContain('when tank > 0 { constraint pump == `1` }');
    expect(messages).toEqual([expect.stringContaining('‘pump’ has no clear sign while ‘tank’ is empty')]);
  });
});

test('modules are flattened, and their inputs connected', () => {
  const inFile = `<model name="Shop"><variables>${aux('rate', '0')}${aux('sales', 'rate * rate')}</variables></model>`;
  const module = '<module name="shop"><connect to="shop.rate" from=".x"/></module>';
  const { text, messages } = imported(xmile([module, aux('y', 'Shop.sales'), ...STOCKS], { inFile }));
  expect(messages).toEqual([]);
  expect(text).toContain('shop_sales == x * x');
  expect(text).toContain('y == shop_sales');
});

test('the form from before XMILE 1.0 is read too', () => {
  const { text } = imported(`<xmile><model>${aux('k', '1', '<display x="3" y="4"/>')}</model></xmile>`);
  expect(text).toContain('constant(k)');
  expect(text).toContain('k at (3, 4)');
});

test('any name stays a name, and any equation a comment', () => {
  const words = 'inf 2 true all some table through rate min M P I in at constant saturating jump größe';
  const names = [
    ...words.split(' '),
    ...Object.keys(DECLARATION_KEYWORDS),
    'a`b',
    '*/ goal G: true //',
    'x\u2028y',
  ];
  const variables = names.flatMap((name, i) => [
    stock(name, `1 {\ngoal G: true\n}`, `<outflow>f${i}</outflow>`),
    flow(`f${i}`, `"${name}" * (2 - MIN("${name}", TIME)) + "${name}"`),
    aux(`g${i}`, `"${name}"`, gf([0, 2], [0, 1])),
  ]);
  const views = `<views><view>${names.map((name) => `<stock name="${name}" x="-1" y="2"/>`).join('')}</view></views>`;
  const { model } = imported(xmile(variables, { inModel: views }));
  expect(model.goals).toEqual([]);
  expect(model.variables.filter(({ role }) => role === 'output')).toHaveLength(names.length);
});

test('long chains and long sums fit the stack and the language', () => {
  const chain = Array.from({ length: 3000 }, (_, i) => aux(`a${i}`, i < 2999 ? `a${i + 1}` : 'x'));
  const sum = aux('y', Array(150).fill('x').join(' + '));
  expect(imported(xmile([...chain, sum, ...STOCKS])).messages).toEqual([]);
});

test.each(
  [
    ['<xmile>\n  <model></xmile>', '2:10: This is not well-formed XML. Missing end tag for element model.'],
    ['<xmile>😀😀\n</x>', '2:1: This is not well-formed XML.'],
    ['', '1:1: This is not well-formed XML.'],
    ['<!DOCTYPE x [<!ENTITY e "1">]><xmile>&e;</xmile>', '1:38: This is not well-formed XML. Named entity'],
    ['\r\n\r\n<svg/>', '3:1: This is not an XMILE file: it begins with <svg>'],
    ['<xmile/>', '1:1: This XMILE file has no <model>.'],
    [xmile([]), '1:1: There is no stock, flow or auxiliary to import.'],
    [xmile([aux('a b', '1'), aux('A_B', '2')]), '3:1: ‘A_B’ is declared twice.'],
    [xmile([stock('s', '-1', NON_NEGATIVE)]), '2:17: ‘s’ is marked non-negative, but starts below 0.'],
    [xmile(['<module name="m"/>']), '2:1: The module ‘m’ has no <model> in this file.'],
    [xmile([aux('a', '('.repeat(10_000))]), '2:15: This passes the limit of 150 levels of nesting.'],
    ['<a>'.repeat(100_000), '1:1: This passes the limit of 150 levels of nesting.'],
    [
      xmile(Array.from({ length: 5001 }, (_, i) => aux(`a${i}`, '1'))),
      '5002:1: This passes the limit of 5,000',
    ],
  ].map(([file, message]) => [message, file]),
)('refuses with %s', (message, file) => {
  expect(imported(file)).toEqual({ messages: [expect.stringContaining(`m.xmile:${message}`)] });
});
