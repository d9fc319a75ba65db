import { seeded } from './seeded.ts';

const OPERATORS = {
  ltl: {
    unary: ['G', 'F', 'X', 'G', 'F', 'H', 'O', 'Y', 'Z'],
    binary: ['(a) U (b)', '(a) R (b)', '(a) S (b)'],
  },
  ctl: { unary: ['AG', 'AF', 'AX', 'EG', 'EF', 'EX'], binary: ['A[(a) U (b)]', 'E[(a) U (b)]'] },
};

/** The text of properties of every kind, by default over the variables that each random model has. */
export function randomProperties(seed, given) {
  const { below, chance, pick } = seeded(seed + 1_000_003);
  const atom = () => `${pick(['x', 'y'])} ${pick(['==', '!=', '<=', '>='])} ${chance(0.2) ? 'y' : below(3)}`;
  const usual = () => (chance(0.6) ? atom() : `${atom()} ${pick(['&&', '||', '->'])} ${atom()}`);
  const condition = given ?? usual;

  /** With so many temporal operators. */
  function formula(logic, size) {
    if (size === 0) return condition();
    const { unary, binary } = OPERATORS[logic];
    const joined = (template, total) => {
      const left = below(total + 1);
      return template.replace(
        /\(([ab])\)/g,
        (_, side) => `(${formula(logic, side === 'a' ? left : total - left)})`,
      );
    };
    if (chance(0.25)) return joined(`(a) ${pick(['&&', '||', '->', '->', '==', '!='])} (b)`, size);
    if (chance(0.1)) return `!(${formula(logic, size)})`;
    return chance(0.75) ? `${pick(unary)} (${formula(logic, size - 1)})` : joined(pick(binary), size - 1);
  }

  return [
    `invariant I: ${condition()}`,
    ...[1, 2, 3].map((size) => `ltl L${size}: ${formula('ltl', size)}`),
    ...[1, 2, 3].map((size) => `ctl C${size}: ${formula('ctl', size)}`),
    ...Array.from({ length: pick([0, 0, 1, 2]) }, () => `fair ${condition()}`),
  ].join('\n');
}
