import { seeded } from './seeded.ts';

/** The text of a small model with one goal, which mixes every source of choice that the language has. */
export function randomModel(seed) {
  const { below, chance, pick } = seeded(seed);
  const sometimes = (probability, text) => (chance(probability) ? text() : '');
  const has = {
    input: chance(0.4),
    uncontrolled: chance(0.3),
    frozen: chance(0.4),
    derived: chance(0.5),
    machine: chance(0.5),
  };
  const numbers = ['x', 'y'];
  const flags = [has.input && 'i', has.uncontrolled && 'u', has.frozen && 'f', has.derived && 'd'].filter(
    Boolean,
  );

  function atom(extra = []) {
    if (has.machine && chance(0.15)) return `M == ${pick(['A', 'B'])}`;
    if (flags.length > 0 && chance(0.45)) return `${pick(['', '!'])}${pick(flags)}`;
    return `${pick([...numbers, ...extra])} ${pick(['==', '==', '!=', '<', '>='])} ${chance(0.25) ? pick([...numbers, ...extra]) : below(3)}`;
  }
  const condition = (extra) =>
    chance(0.6) ? atom(extra) : `(${atom(extra)} ${pick(['&&', '||'])} ${atom(extra)})`;

  function effect(extra) {
    const target = pick(numbers);
    const source = pick([...numbers, ...extra]);
    return pick([
      () => `do ${target} := (${source} + 1) % 3`,
      () => `do ${target} := min(${target} + 1, 2)`,
      () => `do ${target} := ${below(3)}`,
      () => `do ${target} := ${condition(extra)} ? ${below(3)} : ${source}`,
      () => `do y := ${flags.length > 0 ? pick(flags) : atom()} ? 1 : 0`,
      () => `ensures ${target}' >= ${source}`,
      () => `ensures ${target}' != ${source}`,
      () => (chance(0.2) ? `do ${target} := ${source} + 1` : `do x := y, y := x`),
    ])();
  }

  const operation = (name) => {
    const extra = chance(0.4) ? ['n'] : [];
    const requires = sometimes(0.5, () => `requires ${condition(extra)} `);
    return `operation ${name}${extra.length > 0 ? '(n: 0..2)' : ''} { ${requires}${effect(extra)} }`;
  };
  const transition = () =>
    `${pick(['A', 'B'])} -> ${pick(['A', 'B'])}${sometimes(0.7, () => ' on E')}${sometimes(0.5, () => ` when ${condition()}`)}${sometimes(0.6, () => ` ${effect([])}`)}`;

  // Chance alone seldom makes a model in which it pays to look first.
  const secret = flags.filter((flag) => flag !== 'i');
  const puzzle = () => {
    const flag = pick(secret);
    const guess = has.input && chance(0.5) ? 'i' : 'guess';
    return `operation Look { do y := ${flag} ? 1 : 0 }\noperation Try(guess: bool) { requires ${guess} == ${flag} do x := min(x + 1, 2) }`;
  };
  const isPuzzle = secret.length > 0 && chance(0.5);

  const lines = [
    `${pick(['output', 'var'])} x: 0..2`,
    `${pick(['output', 'output', 'var'])} y: 0..2`,
    has.input && `input i: bool${sometimes(0.5, () => ' default true')}`,
    has.uncontrolled && 'uncontrolled u: bool',
    has.frozen && 'frozen var f: bool',
    has.derived &&
      `${pick(['output', 'var'])} d: bool\nconstraint d ${pick(['==', '==', '->'])} (${condition()} || x == 2)`,
    has.input && sometimes(0.25, () => `constraint i -> ${atom()}`),
    'operation Both { requires x == 2 && y == 2 do x := 0, y := 0 }',
    operation('P'),
    isPuzzle ? puzzle() : `${operation('Q')}\n${operation('R')}`,
    has.machine &&
      `event E\nmachine M {\ninitial state A\nstate B\n${[transition(), transition(), transition()].join('\n')}\n}`,
    sometimes(0.7, () => 'init x == 0'),
    sometimes(0.8, () => 'init y == 0'),
    `goal G: x == ${1 + below(2)}${sometimes(0.6, () => ` && ${condition()}`)}${sometimes(0.1, () => ' && called(P)')}` +
      sometimes(0.2, () => ` assuming ${condition()} || y == 0`) +
      sometimes(0.2, () => ` via ${atom()}${sometimes(0.4, () => `, ${atom()}`)}`),
  ];
  return lines.filter(Boolean).join('\n');
}

/** Gives the operations of a random model one more guard, because chance alone seldom makes its runs end. */
export function withFinalStates(text) {
  return text.replace(
    /(operation \w+(?:\([^)]*\))? \{) (?:requires (.*?) (?=do |ensures ))?/g,
    (_, head, guard = 'true') => `${head} requires x != y + 1 && (${guard}) `,
  );
}
