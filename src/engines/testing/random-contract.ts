import { seeded } from './seeded.ts';

/** The text of a few contracts with arithmetic and loose post-conditions over two small numbers, and one goal. */
export function randomContract(seed) {
  const { below, chance, pick } = seeded(seed + 2_000_003);
  const number = (names) =>
    pick([
      () => pick(names),
      () => String(below(7) - 2),
      () => `${pick(names)} ${pick(['+', '-'])} ${pick([...names, '1', '2'])}`,
      () => `${pick(['2', '3', '-1'])} * ${pick(names)}`,
      () => `${pick(names)} ${pick(['/', '%'])} ${pick(['2', '3'])}`,
      () => (chance(0.3) ? `${pick(names)} * ${pick(names)}` : `abs(${pick(names)})`),
    ])();
  const condition = (names) => `${number(names)} ${pick(['==', '!=', '<', '<=', '>'])} ${number(names)}`;
  const clamped = (value) => (chance(0.97) ? `max(-2, min(4, ${value}))` : value);

  function operation(name) {
    const names = chance(0.6) ? ['x', 'y', 'n'] : ['x', 'y'];
    const [target, value] = [pick(['x', 'y']), number(names)];
    const effect = pick([
      () => `ensures ${target}' == ${clamped(value)}`,
      () => `ensures ${target}' == ${clamped(`${target} + ${pick([...names, '1'])}`)}`,
      () => `ensures ${clamped(`${value} - 1`)} <= ${target}' && ${target}' <= ${clamped(value)}`,
      () => `ensures (${condition(names)} -> ${target}' == ${below(4)}) && ${target}' != ${target} - 1`,
      () => `do y := x`,
    ])();
    const requires = chance(0.5) ? `requires ${condition(names)} ` : '';
    return `operation ${name}${names.includes('n') ? '(n: -1..2)' : ''} { ${requires}${effect} }`;
  }

  return [
    `${pick(['output', 'var'])} x: -2..4`,
    'output y: -2..4',
    ...['P', 'Q', 'R'].map(operation),
    `init y == 0 && ${pick(['x == 0', 'x == 0', 'x >= 0 && x <= 1'])}`,
    `goal G: x ${pick(['==', '>='])} ${2 + below(3)}${chance(0.5) ? ` && ${condition(['x', 'y'])}` : ''}`,
  ].join('\n');
}
