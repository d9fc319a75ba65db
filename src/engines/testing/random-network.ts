import { seeded } from './seeded.ts';

/** The text of a network of tables that may leave their results open, with a fault that replaces one of them. */
export function randomNetwork(seed) {
  const { chance, pick } = seeded(seed + 3_000_017);
  const LEVELS = ['L', 'H'];
  const tableFor = (effect, causes) => {
    const rows = LEVELS.flatMap((a) =>
      LEVELS.map((b) => `(${a}, ${b}, ${chance(0.2) ? '_' : pick(LEVELS)})`),
    );
    return `constraint of_${effect}: table (${causes.join(', ')}, ${effect}) { ${rows.join(' ')} }`;
  };
  const wiring = [
    ['u', ['x', 'y']],
    ['v', ['u', 'z']],
    ['w', ['u', pick(['x', 'v'])]],
  ];
  return [
    'type Level = {L, H}',
    `${pick(['input', 'uncontrolled', 'uncontrolled'])} x: Level`,
    'input y: Level',
    `${pick(['input', 'input', 'uncontrolled'])} z: Level`,
    'var u: Level',
    'output v: Level',
    `${pick(['output', 'var'])} w: Level`,
    ...wiring.map(([effect, causes]) => tableFor(effect, causes)),
    `fault F { ${tableFor(...pick(wiring))} }`,
  ].join('\n');
}
