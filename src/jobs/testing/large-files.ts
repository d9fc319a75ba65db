import { loops } from '../../formats/graphwalker/testing/files.ts';
import { aux, gf, stock, xmile } from '../../formats/xmile/testing/files.ts';

export const times = (n, item) => Array.from({ length: n }, (_, i) => item(i));
export const lines = (n, line) => times(n, line).join('\n');
export const nested = (n, open, core, close) => open.repeat(n) + core + close.repeat(n);

const TELL = 'input b: bool\n';
const SMV = 'MODULE main\nVAR b : boolean;\n';
const TANK = [stock('s', '1', '<inflow>k</inflow>'), aux('k', '1')];
const LOOP = 's -> s [label="a / b"]';

const tank = (variables, inFile) => xmile([...TANK, ...variables], { inFile });
const dot = (body) => `digraph {\n__start0 -> s\n${body}\n}`;
const mermaid = (body) => `stateDiagram-v2\n[*] --> s\n${body}`;
const json = (...models) => JSON.stringify({ models });
const guarded = (guard) => json(loops(['n = 0'], ['go', guard, 'n = 1']));

/**
 * By the section and the row of docs/limits.md. `text(most)` is accepted and `text(most + 1)` is not, unless the
 * sizes that fit and that pass the limit follow.
 */
const ROWS = {
  'Every file': [
    ...Object.entries({
      tell: TELL,
      smv: SMV,
      xmile: tank([]),
      dot: dot(LOOP),
      bench: 'INPUT(a)\nOUTPUT(a)\n',
      json: guarded('n < 1'),
      mmd: mermaid(''),
      csv: 'State,Event,Next state\na,go,b\n',
      qdimacs: 'p cnf 1 1\n1 0\n',
    }).map(([ending, text]) => [
      'Characters in a model',
      5_000_000,
      ending,
      (n) => text.padEnd(n, `${' '.repeat(999)}\n`),
    ]),
    [
      'Nesting of JSON',
      1000,
      'json',
      (n) => `{"editor": ${nested(n - 1, '[', '', ']')}, ${guarded('n < 1').slice(1)}`,
    ],
    ['Nesting of XML', 150, 'xmile', (n) => tank([], nested(n - 1, '<a>', '', '</a>'))],
  ],
  'The language': [
    ['Imported files, which may form one chain', 200, 'tell', (n) => `import "${n}.tell"`],
    [
      'Nesting of expressions, types and states',
      200,
      'tell',
      (n) => `${TELL}goal G: ${nested(n - 1, '(', 'b', ')')}`,
    ],
    ['Nesting of expressions, types and states', 200, 'tell', (n) => `input a: bool${'[1]'.repeat(n)}`],
    [
      'Nesting of expressions, types and states',
      200,
      'tell',
      (n) => `machine M { ${lines(n - 1, (i) => `initial state s${i} {`)} ${'}'.repeat(n)}`,
    ],
    [
      'Nesting, with definitions written out',
      400,
      'tell',
      (n) => `${TELL}define d0 = b\n${lines(n / 2, (i) => `define d${i + 1} = !d${i}`)}`,
      390,
      402,
    ],
    [
      'Nesting, with definitions written out',
      400,
      'tell',
      (n) => `${lines(n, (i) => `operation O${i} { requires enabled(O${i + 1}) }`)}\noperation O${n} {}`,
      100,
      101,
    ],
    ['Variables and array elements', 20_000, 'tell', (n) => `input a: bool[${n}]`],
    [
      'Variables and array elements',
      20_000,
      'tell',
      (n) => `type T0 = bool\n${lines(n, (i) => `type T${i + 1} = record { a, b: T${i} }`)}\ninput a: T${n}`,
      10,
      150,
    ],
    ['Parts', 2000, 'tell', (n) => `component C { input b: bool }\n${lines(n, (i) => `part p${i} = C`)}`],
    [
      'Parts within each other',
      200,
      'tell',
      (n) =>
        `component C1 {}\n${lines(n - 1, (i) => `component C${i + 2} { part p = C${i + 1} }`)}\npart p = C${n}`,
    ],
    [
      'Declarations, with parts written out',
      200_000,
      'tell',
      (n) =>
        `component C {\n${lines(499, (i) => `event e${i}`)} }\n${lines(n / 500, (i) => `part p${i} = C`)}`,
      199_500,
      200_500,
    ],
    [
      'Terms, with everything written out',
      1_000_000,
      'tell',
      (n) =>
        `${TELL}define f0(a: bool) = a\n${lines(n, (i) => `define f${i + 1}(a: bool) = f${i}(a) == f${i}(!a)`)}`,
      15,
      100,
    ],
    [
      'Terms, with everything written out',
      1_000_000,
      'tell',
      (n) => `${TELL}define d0 = b\n${lines(n, (i) => `define d${i + 1} = [d${i}, d${i}]`)}`,
      10,
      100,
    ],
    [
      'Terms, with everything written out',
      1_000_000,
      'tell',
      (n) => `input d0: quantity(0, inf)\n${lines(n, (i) => `define d${i + 1} = d${i} + d${i}`)}`,
      10,
      100,
    ],
    [
      'Faults',
      2000,
      'tell',
      (n) => `${TELL}constraint c: b\n${lines(n, (i) => `fault F${i} { constraint c: !b }`)}`,
    ],
    ['Handles of one type', 100, 'tell', (n) => `type Id = handle(${n})`],
    ['Days in a duration', 3650, 'tell', (n) => `machine M { initial state a\n a -> a after ${n} d }`],
  ],
  SMV: [
    [
      'Variables and array elements, with the choices that sets make',
      40_000,
      'smv',
      (n) => `${SMV}a : array 2..${n} of boolean;`,
    ],
    [
      'Names, with modules written out',
      200_000,
      'smv',
      (n) => `MODULE m0\n${lines(n, (i) => `MODULE m${i + 1} VAR p : m${i}; q : m${i};`)}\n${SMV}p : m${n};`,
      14,
      100,
    ],
    [
      'Declarations, with modules written out',
      1_000_000,
      'smv',
      (n) => `MODULE m\n${'INIT TRUE\n'.repeat(1000)}${SMV}${lines(n, (i) => `p${i} : m;`)}`,
      50,
      1000,
    ],
    [
      'Modules within each other',
      200,
      'smv',
      (n) => `MODULE m1\n${lines(n - 1, (i) => `MODULE m${i + 2} VAR p : m${i + 1};`)}\n${SMV}p : m${n};`,
    ],
    ['Nesting in one expression', 600, 'smv', (n) => `${SMV}INIT ${nested(n - 1, '(', 'b', ')')}`, 595, 601],
    [
      'Sets or arrays that build on each other',
      200,
      'smv',
      (n) =>
        `${SMV}DEFINE s0 := TRUE; ${lines(n, (i) => `s${i + 1} := {s${i}, FALSE};`)} ASSIGN init(b) := s${n};`,
    ],
    [
      'Numbers in a range that mixes with names, or stands left of `in`',
      65_536,
      'smv',
      (n) => `${SMV}INIT (1..${n}) in (0..100000)`,
    ],
    ['Bits in a word', 4096, 'smv', (n) => `${SMV}w : word[${n}];`],
    ['Steps in a bound of LTL', 500, 'smv', (n) => `${SMV}LTLSPEC F [0, ${n}] b`],
  ],
  XMILE: [
    [
      'Variables, with modules and delays written out',
      5000,
      'xmile',
      (n) => tank(times(n - 2, (i) => aux(`a${i}`, '1'))),
    ],
    [
      'Quantities in the translation',
      15_000,
      'xmile',
      (n) =>
        tank(times(n / 50, (i) => aux(`a${i}`, times(49, (j) => `EXP(s * ${50 * i + j + 2})`).join(' + ')))),
      3000,
      15_050,
    ],
    [
      'Modules',
      1000,
      'xmile',
      (n) =>
        tank(
          times(n, (i) => `<module name="m${i}"/>`),
          lines(n, (i) => `<model name="m${i}"/>`),
        ),
    ],
    ['Characters in a name', 1000, 'xmile', (n) => tank([aux('a'.repeat(n), 's')])],
    [
      'Nesting of an equation or of modules, terms in one sum, flows of one stock',
      150,
      'xmile',
      (n) => tank([aux('a', times(n, () => 's').join(' + '))]),
      151,
      152,
    ],
    [
      'Terms in all equations and tables',
      200_000,
      'xmile',
      (n) => tank([aux('a', 's', gf(times(n, Number), times(n, Number)))]),
      90_000,
      200_001,
    ],
  ],
  GraphWalker: [
    ['Characters in a script', 10_000, 'json', (n) => guarded('n < 1 /*'.padEnd(n - 2) + '*/')],
    [
      'Terms in an expression, with earlier assignments put in',
      300,
      'json',
      (n) => guarded(`${times(n / 2 - 1, () => 'n').join(' + ')} < 1`),
      300,
      304,
    ],
    ['Characters in a text of a script', 300, 'json', (n) => guarded(`t == "${'a'.repeat(n)}"`)],
  ],
  'Diagrams and tables': [
    [
      'Transitions, with each way through a choice',
      100_000,
      'mmd',
      (n) =>
        mermaid(
          `s --> c0 : go\n${lines(n, (i) => `state c${i} <<choice>>\nc${i} --> c${i + 1} : [g${i}]\nc${i} --> c${i + 1} : [else]`)}`,
        ),
      8,
      17,
    ],
    ['Characters in a line or cell', 2000, 'mmd', (n) => mermaid('s --> t : '.padEnd(n, 'a'))],
    [
      'States within each other',
      150,
      'mmd',
      (n) => mermaid(`${lines(n, (i) => `state s${i} {`)}\na${'\n}'.repeat(n)}`),
    ],
    [
      'Choices in a row',
      200,
      'mmd',
      (n) => mermaid(`s --> c0 : go\n${lines(n, (i) => `state c${i} <<choice>>\nc${i} --> c${i + 1}`)}`),
    ],
    [
      'Terms in a guard or value, with earlier actions put in',
      2000,
      'mmd',
      (n) => mermaid(`s --> s : go / ${'n = n + n;'.repeat(n)}`),
      7,
      11,
    ],
  ],
  DOT: [
    [
      'Transitions',
      100_000,
      'dot',
      (n) => dot(`{${lines(n / 500, (i) => `a${i}`)}} -> {${lines(500, (i) => `b${i}`)}} [label="a / b"]`),
      5000,
      100_500,
    ],
    ['Edges in one chain', 1000, 'dot', (n) => dot(`${'s -> '.repeat(n)}s [label="a / b"]`), 1000, 1002],
    [
      'Nesting of subgraphs, or in an HTML label',
      100,
      'dot',
      (n) => dot(nested(n - 1, 'subgraph {', LOOP, '}')),
    ],
  ],
  Netlists: [
    [
      'Signals',
      19_999,
      'bench',
      (n) => `INPUT(g1)\nOUTPUT(g${n})\n${lines(n - 1, (i) => `g${i + 2} = NOT(g${i + 1})`)}`,
    ],
  ],
};

export const LIMIT_CASES = Object.entries(ROWS).flatMap(([section, rows]) =>
  rows.map(([what, most, ending, text, fits = most, passes = most + 1]) => ({
    section,
    what,
    most: most.toLocaleString('en'),
    path: `large.${String(ending)}`,
    within: () => text(fits),
    beyond: () => text(passes),
  })),
);

/** The files that the case of imports needs. Each imports the one before. */
export const IMPORTED = Object.fromEntries(
  times(201, (i) => [`${i + 1}.tell`, i === 0 ? TELL : `import "${i}.tell"`]),
);

/** Each goal and property is nested nearly as deeply as it may be. All are reached, or hold. */
export const DEEPEST = {
  'deep.tell': `input x: 0..1\n${TELL}input a: bool${'[1]'.repeat(190)}
    input r: ${nested(95, 'record { f: ', 'bool', ' }')}
    define d0 = b\n${lines(195, (i) => `define d${i + 1} = d${i} && d${i}`)}
    ${lines(95, (i) => `operation O${i} { requires enabled(O${i + 1}) }`)}\noperation O95 { requires b }
    component C0 { input on: bool }\n${lines(195, (i) => `component C${i + 1} { part p = C${i} }`)}\npart p = C195
    define f0(a: bool) = a\n${lines(390, (i) => `define f${i + 1}(a: bool) = f${i}(!a)`)}
    goal Functions: f390(b)
    goal Sum: ${times(195, () => 'x').join(' + ')} == 0
    goal Brackets: ${nested(195, '(b && ', 'b', ')')}
    goal Calls: ${nested(195, 'min(1, ', 'x', ')')} == 1
    goal Choices: ${'x == 1 ? b : '.repeat(95)}b
    goal Array: a${'[0]'.repeat(190)}
    goal Record: r${'.f'.repeat(95)}
    goal Defines: d195
    goal Enabled: enabled(O0)
    goal Parts: p${'.p'.repeat(195)}.on
    ltl Next: ${'X '.repeat(20)}(${'!'.repeat(170)}(b || !b))
    ctl Branches: ${'EX '.repeat(195)}b`,
  'deep.smv': `MODULE m0(a)\nDEFINE out := a;\n${lines(195, (i) => `MODULE m${i + 1}(a) VAR p : m${i}(a); DEFINE out := p.out;`)}
    ${SMV}x : 0..1; p : m195(b);
    DEFINE ${lines(5000, (i) => `d${i} := d${i + 1} & (d${i + 1} | x = 1);`)} d5000 := b;
    INVARSPEC ${times(590, () => 'x').join(' + ')} >= 0
    INVARSPEC ${times(590, () => 'b').join(' -> ')}
    INVARSPEC ${nested(290, '(b & ', 'b', ')')} = b
    INVARSPEC ${nested(290, 'case b : ', 'b', '; TRUE : TRUE; esac')}
    INVARSPEC p.out = b
    INVARSPEC d0 = b
    SPEC ${'EX '.repeat(590)}b`,
};
