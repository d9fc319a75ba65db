import { randomModel, withFinalStates } from '../../engines/testing/random-model.ts';
import { randomProperties } from '../../engines/testing/random-properties.ts';
import { seeded } from '../../engines/testing/seeded.ts';

/** Has what SMV lacks or spells otherwise: undefined values, ordered enums, `enabled`, `called` and awkward names. */
function awkwardModel(random) {
  const { below, chance, pick } = random;
  const recalls = chance(0.25);
  const either = (...options) => pick(options.filter(Boolean))();

  const number = (scope, depth = 2) =>
    either(
      () => pick(['x', '`next`', ...scope.numbers]),
      () => String(below(4) - 1),
      depth > 0 &&
        (() => `(${number(scope, depth - 1)} ${pick('+-*'.split(''))} ${number(scope, depth - 1)})`),
      depth > 0 &&
        (() =>
          `(${number(scope, depth - 1)} ${pick('/%'.split(''))} ${pick(['x', '`next`', '2', '(x - 1)'])})`),
      depth > 0 && (() => `row[${pick(['x', '`next`', '(x + 1) % 2', ...scope.numbers])}]`),
      depth > 0 && (() => `${pick(['min', 'max'])}(x, abs(${number(scope, depth - 1)}))`),
      depth > 0 && (() => `(${condition(scope, 0)} ? ${number(scope, depth - 1)} : x)`),
    );
  const level = (scope) =>
    either(
      () => pick(['温度', 'other']),
      () => pick(['温度', 'min(温度, other)', 'max(other, `G`)', `(${condition(scope, 0)} ? low : other)`]),
    );
  const condition = (scope, depth = 1) =>
    either(
      () => `${number(scope, depth + 1)} ${pick(['==', '!=', '<', '>='])} ${number(scope, depth)}`,
      () =>
        `${pick(['x', ...scope.numbers])} ${pick(['==', '!=', '<', '>'])} ${number({ numbers: [] }, depth)}`,
      depth > 0 &&
        (() => `${level(scope)} ${pick(['==', '!=', '<', '>='])} ${pick(['low', '`G`', '`a, b`', 'other'])}`),
      () => pick(['flag', '!flag', 'side == low', 'One == Idle', 'Two != Idle', 'flag == (x > 0)']),
      scope.asks && (() => pick(['enabled(Set)', '!enabled(Go)', 'ready'])),
      scope.asks && recalls && (() => pick(['called(Go)', 'Set.n > 0', 'called(Set) && Set.pair[1]'])),
      depth > 0 && (() => `!(${condition(scope, depth - 1)})`),
      depth > 0 && (() => `(${condition(scope, 0)} ${pick(['&&', '||', '->'])} ${condition(scope, 0)})`),
    );
  const effect = (scope) =>
    either(
      () => `do ${pick(['x', '`next`'])} := ${number(scope)}`,
      () => `do x := (x + 1) % 3${chance(0.5) ? ', `next` := 0' : ''}`,
      () => `do \`next\` := ${below(3) - 1}`,
      () => `do row[${pick(['x', '0', ...scope.numbers])}] := ${below(2)}`,
      () => `do 温度 := ${level(scope)}`,
      () => `ensures x' != x && (\`next\`' > x' || ${condition(scope, 0)})`,
      () => `ensures 温度' > 温度 || row[x'] == 1`,
    );
  const [plain, asking, setting] = [{ numbers: [] }, { numbers: [], asks: true }, { numbers: ['n', 'm'] }];
  const transition = () =>
    `${pick(['Idle', 'Idle', 'Busy'])} -> ${pick(['Idle', 'Busy'])}${chance(0.7) ? ' on Go' : ''}` +
    `${chance(0.4) ? ` when ${condition(plain)}` : ''} ${effect(plain)}`;
  const machine = (name) =>
    `machine ${name} {\ninitial state Idle\nstate Busy\n${[1, 2, 3].map(transition).join('\n')}\n}`;

  const lines = [
    'type Level = {low, `G`, `a, b`}',
    'output x: 0..2\nvar `next`: -1..1\nvar row: (0..1)[2]\noutput 温度: Level',
    `${pick(['input', 'uncontrolled', 'frozen var'])} other: Level`,
    'input flag: bool\nvar side: {high, low}\nevent Go',
    `define ready = ${condition(plain)}`,
    `operation Set(n: -1..6, m: 0..1, pair: bool[2]) { requires ${condition(setting)} && ${condition(setting)} ${effect(setting)} }`,
    `operation Rest { requires ${condition(asking)} ${effect(plain)} }`,
    machine('One'),
    machine('Two'),
    'init x == 0 && `next` == 1 && row[0] == 0 && row[1] == 0 && 温度 == low',
    `constraint (side == high) ${pick(['==', '->'])} (${condition(plain)})`,
  ];
  return { text: lines.join('\n'), condition: () => condition(asking) };
}

/** The text of a small model with properties of every kind. */
export function randomCheckedModel(seed) {
  const plain = seed % 2 === 0 ? randomModel(seed) : withFinalStates(randomModel(seed));
  const { text, condition } = seed % 3 === 0 ? { text: plain } : awkwardModel(seeded(seed));
  return `${text}\n${randomProperties(seed, condition)}`;
}
