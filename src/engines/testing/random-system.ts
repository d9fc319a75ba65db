import { seeded } from './seeded.ts';

const MARK = 1;

/** Strictly rising through the origin, and without bounds. */
const SHAPES = [(x) => x, (x) => x ** 3 + x / 4, Math.asinh, (x) => (x < 0 ? x / 3 : 2 * x)];

/**
 * A random system of differential equations, as a qualitative model and as numbers. Each quantity has its
 * landmarks and a function of the stocks and the mode; each stock also has its first value and its slope.
 */
export function randomSystem(seed) {
  const { below, chance, pick } = seeded(seed);
  const scale = () => 0.3 + below(200) / 100;
  const lines = [];
  const quantities = [];
  const declare = (name, landmarks, value, suffix = '') => {
    lines.push(`output ${name}: quantity(${Object.keys(landmarks).map(bare).join(', ')})${suffix}`);
    quantities.push({ name, landmarks: Object.values(landmarks), value });
    return quantities.at(-1);
  };
  const bare = (key) => key.trim();
  const signed = { '-inf': -Infinity, ' 0': 0, inf: Infinity };

  const stocks = Array.from({ length: pick([1, 1, 2, 2, 3]) }, (_, i) => {
    const saturates = chance(0.2);
    const landmarks = saturates ? { ' 0': 0, MARK } : { '-inf': -Infinity, ' 0': 0, MARK, inf: Infinity };
    const stock = declare(`x${i}`, landmarks, (values) => values[i], saturates ? ' saturating' : '');
    const first = pick([0, MARK, 0.4, ...(saturates ? [] : [-0.7, 1.6])]);
    const start = { 0: '== 0', [MARK]: '== MARK', 0.4: `> 0 && x${i} < MARK`, 1.6: '> MARK' }[first];
    lines.push(`init x${i} ${start ?? '< 0'}`);
    return { ...stock, first, saturates };
  });

  const relations = {
    constant(name) {
      const number = pick([1, -1]) * scale();
      lines.push(`constraint constant(${name})`, `init ${name} ${number > 0 ? '>' : '<'} 0`);
      return () => number;
    },
    monotone(name, a) {
      const [sign, shape, factor] = [pick([1, -1]), pick(SHAPES), scale()];
      const [mark, origin] = a.name.startsWith('x') && chance(0.5) ? ['MARK', MARK] : ['0', 0];
      const through = chance(0.85) ? ` through (${mark}, 0)` : '';
      lines.push(`constraint M${sign > 0 ? '+' : '-'}(${a.name}, ${name})${through}`);
      return (values) => sign * factor * shape(a.value(values) - origin);
    },
    arithmetic(name, a, b) {
      const op = pick(['+', '-', '*']);
      lines.push(`constraint ${name} == ${a.name} ${op} ${b.name}`);
      const apply = { '+': (x, y) => x + y, '-': (x, y) => x - y, '*': (x, y) => x * y }[op];
      return (values) => apply(a.value(values), b.value(values));
    },
    piecewise(name, a, b) {
      const [op, other] = [
        pick(['>', '>=', '<']),
        a === b || chance(0.5) ? { name: '0', value: () => 0 } : b,
      ];
      lines.push(`constraint ${name} == (${a.name} ${op} ${other.name} ? ${a.name} : ${other.name})`);
      return (values) => Math[op === '<' ? 'min' : 'max'](a.value(values), other.value(values));
    },
    proportional(name, a, b) {
      const causes = [...new Set([a, b])].map((cause) => ({ cause, weight: pick([1, -1]) * scale() }));
      const offset = scale() - 1;
      lines.push(
        ...causes.map(({ cause, weight }) => `constraint P${weight > 0 ? '+' : '-'}(${cause.name}, ${name})`),
      );
      return (values) =>
        causes.reduce((sum, { cause, weight }) => sum + weight * cause.value(values), offset);
    },
  };
  for (let i = 0, count = 1 + below(3); i < count; i++) {
    const kind = pick([
      'constant',
      'monotone',
      'monotone',
      'arithmetic',
      'arithmetic',
      'piecewise',
      'proportional',
    ]);
    declare(`y${i}`, signed, relations[kind](`y${i}`, pick(quantities), pick(quantities)));
  }

  const slopeOf = ({ name }, wrap = (line) => line) => {
    const causes = [...new Set([pick(quantities), pick(quantities)])].slice(0, 1 + below(2));
    const signs = causes.map(() => pick(['+', '-']));
    const sum = causes.map((cause, i) => `${signs[i]} ${cause.name}`).join(' ');
    const laws = chance(0.5)
      ? causes.map((cause, i) => `I${signs[i]}(${cause.name}, ${name})`)
      : [`rate(${name}) == ${sum.replace(/^\+ /, '')}`];
    return {
      laws: laws.map((law) => wrap(`constraint ${law}`)),
      at: (values) =>
        causes.reduce((total, cause, i) => total + Number(`${signs[i]}1`) * cause.value(values), 0),
    };
  };
  const hasMachine = chance(0.3);
  if (hasMachine) {
    lines.push('machine Mode {', 'initial state Low', 'state High');
    lines.push('Low -> High when x0 >= MARK', 'High -> Low when x0 <= 0', '}');
  }
  for (const stock of stocks) {
    const modes = hasMachine && stock === stocks[0] ? ['Low', 'High'] : [undefined];
    let slopes;
    // Influences in one mode would say that the rate is zero in the other.
    do {
      slopes = modes.map((mode) =>
        slopeOf(stock, (line) => (mode ? `when Mode == ${mode} { ${line} }` : line)),
      );
    } while (new Set(slopes.map(({ laws }) => laws[0].includes('rate('))).size > 1);
    lines.push(...slopes.flatMap(({ laws }) => laws));
    stock.slope = (values, isHigh) => slopes[isHigh ? slopes.length - 1 : 0].at(values);
  }

  const comparison = () => `${pick(quantities).name} ${pick(['==', '<', '>'])} 0`;
  const goals = [comparison(), `${comparison()} && ${comparison()}`, `x0 == MARK && ${comparison()}`];
  lines.push(...goals.map((goal, i) => `goal G${i}: ${goal}`));
  return { text: lines.join('\n'), quantities, stocks, hasMachine };
}

const STEP = 0.002;

/** Samples of every quantity, by the midpoint method. A sample says whether a jump came before it. */
export function trajectoryOf({ quantities, stocks, hasMachine }, samples) {
  let values = stocks.map(({ first }) => first);
  let isHigh = false;
  const clamped = (numbers) =>
    numbers.map((x, i) => (stocks[i].saturates ? Math.min(Math.max(x, 0), MARK) : x));
  const moved = (at, length) => clamped(values.map((x, i) => x + length * stocks[i].slope(at, isHigh)));
  const isAtBound = (numbers, i) => stocks[i].saturates && numbers[i] % MARK === 0;
  const trajectory = [];
  let hasJumped = false;
  while (trajectory.length < samples && values.every((x) => Math.abs(x) < 20)) {
    const switches = hasMachine && (isHigh ? values[0] <= 0 : values[0] >= MARK);
    if (switches && trajectory.length > 0) values[0] = isHigh ? 0 : MARK;
    if (switches) isHigh = !isHigh;
    trajectory.push({
      numbers: quantities.map(({ value }) => value(values)),
      hasJumped: hasJumped || switches,
    });
    const next = moved(moved(values, STEP / 2), STEP);
    hasJumped = next.some((_, i) => isAtBound(next, i) && next[i] !== values[i]);
    values = next;
  }
  return trajectory;
}
