const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** The same numbers on every run. */
function randomBelow() {
  let seed = 1;
  return (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
}

// Each model for typing has the name `probe` at the end of its second line, and draws it in its first view.

function chart(states, targetOf, keyword = 'machine') {
  const arrows = (i) => [
    `  S${i} -> S${(i + 1) % states} on Next when n < 9 do n := n + 1`,
    `  S${i} -> S${targetOf(i)} on Jump do n := 0`,
  ];
  return [
    `${keyword} M {`,
    '  initial state probe',
    '  initial state S0',
    ...times(states - 1, (i) => `  state S${i + 1}`),
    ...times(states, arrows).flat(),
    '}',
    'event Next\nevent Jump\noutput n: 0..9\ninit n == 0',
  ].join('\n');
}

/** Its arrows go to states nearby. */
export function localMachine(states) {
  const below = randomBelow();
  return chart(states, (i) => Math.max(0, i - below(8)));
}

/** Half of its arrows go anywhere. */
export function tangledMachine(states) {
  const below = randomBelow();
  return chart(states, () => below(states), 'ordered machine');
}

/** In groups of ten. */
export function nestedMachine(states) {
  const groups = states / 10;
  const group = (g) => [
    `  state G${g} {`,
    ...times(10, (i) => `    ${i === 0 ? 'initial ' : ''}state S${g}_${i}`),
    ...times(10, (i) => `    S${g}_${i} -> S${g}_${(i + 1) % 10} on Next`),
    '  }',
    `  G${g} -> G${(g + 1) % groups} on Jump`,
  ];
  return [
    'machine M {',
    '  initial state probe',
    ...times(groups, group).flat(),
    '}',
    'event Next\nevent Jump',
  ].join('\n');
}

export function gates(count) {
  const below = randomBelow();
  const input = (i) =>
    i < 8 || below(3) === 0 ? `c${Math.min(count - 1, i + below(4))}` : `g${i - 1 - below(8)}`;
  return [
    '\ninput probe\n  : bool',
    ...times(count, (i) => `input c${i}: bool`),
    ...times(count, (i) => `${i % 8 === 7 ? 'output' : 'var'} g${i}: bool`),
    ...times(count, (i) => `constraint g${i} == (c${i} ${i % 2 ? '&&' : '||'} !${input(i)})`),
  ].join('\n');
}

export function tanks(count) {
  const tank = (i) => [
    `output amount${i}: quantity(0, inf)`,
    `var out${i + 1}: quantity(0, inf)`,
    `var net${i}: quantity(-inf, 0, inf)`,
    `constraint M+(amount${i}, out${i + 1}) through (0, 0)`,
    `constraint net${i} + out${i + 1} == out${i}`,
    `constraint rate(amount${i}) == net${i}`,
    `init amount${i} == 0`,
  ];
  return ['\ninput probe\n  : bool', 'var out0: quantity(0, inf)', ...times(count, tank).flat()].join('\n');
}

export function operations(count) {
  const operation = (i) => [
    `output level${i}: 0..100`,
    `init level${i} == 0`,
    `operation Fill${i}(by: 1..9) {`,
    `  requires level${i} <= 90 && level${Math.max(0, i - 1)} >= 0`,
    `  do level${i} := level${i} + by`,
    '}',
  ];
  return ['\ninput probe\n  : bool', ...times(count, operation).flat()].join('\n');
}
