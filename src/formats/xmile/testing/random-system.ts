import { excerpt } from '../../excerpt.ts';
import { aux, flow, gf, NON_NEGATIVE, stock, xmile } from './files.ts';

// Each equation is made twice over, as text and as a function, so that the numbers owe nothing to the importer.

const OPERATORS = [
  [(a, b) => `${a} + ${b}`, (a, b) => a + b],
  [(a, b) => `${a} - ${b}`, (a, b) => a - b],
  [(a, b) => `${a} * ${b}`, (a, b) => a * b],
  [(a, b) => `${a} * ${b}`, (a, b) => a * b],
  [(a, b) => `${a} / ${b}`, (a, b) => (b === 0 ? NaN : a / b)],
  [(a, b) => `MIN(${a}, ${b})`, Math.min],
  [(a, b) => `MAX(${a}, ${b})`, Math.max],
  [(a, b) => `SAFEDIV(${a}, ${b})`, (a, b) => (b === 0 ? 0 : a / b)],
  [(a, b) => `IF ${a} THEN ${b} ELSE 2`, (a, b) => (Number.isNaN(a) ? a : a ? b : 2)],
  [(a, b) => `${a} >= ${b}`, (a, b) => (Number.isNaN(a + b) ? NaN : Number(a >= b))],
  [(a) => `-${a}`, (a) => -a],
  [(a) => `ABS(${a})`, Math.abs],
  [(a) => `EXP(${a})`, Math.exp],
  [(a) => `LN(${a})`, (a) => (a > 0 ? Math.log(a) : NaN)],
  [(a) => `SQRT(${a})`, Math.sqrt],
  [(a) => `SIN(${a})`, Math.sin],
  [(a) => `0.5 ^ ${a}`, (a) => 0.5 ** a],
  ...[2, 3, -1, -2, 1.5].map((power) => [
    (a) => `${a} ^ ${power}`,
    (a) => (a === 0 && power < 0 ? NaN : a ** power),
  ]),
];
const NUMBERS = [0, 0.5, 1, 2, 3, -1];

function interpolate(xs, ys, extrapolates, x) {
  const within = extrapolates ? x : Math.min(Math.max(x, xs[0]), xs[3]);
  const i = [xs[1], xs[2]].filter((each) => each <= within).length;
  return ys[i] + ((within - xs[i]) / (xs[i + 1] - xs[i])) * (ys[i + 1] - ys[i]);
}

export function randomSystem(below) {
  const pick = (items) => items[below(items.length)];
  const xs = [0, 1, 2, 4].map(
    (
      (shift) => (x) =>
        x + shift
    )(below(3) - 1),
  );
  const heights = xs.map(() => pick(NUMBERS));
  const ys = pick([heights, heights.toSorted((a, b) => a - b), heights.toSorted((a, b) => b - a)]);
  const extrapolates = below(3) === 0;
  const lookup = [(a) => `curve(${a})`, (a) => interpolate(xs, ys, extrapolates, a)];

  const stocks = Array.from({ length: 1 + below(3) }, (_, i) => ({
    name: `s${i}`,
    start: pick([0, 0.25, 1, 3]),
    isNonNegative: below(2) === 0,
  }));
  const names = stocks.map(({ name }) => name);
  const parts = new Map();
  function equation(depth) {
    if (depth === 0 || below(5) === 0) {
      const leaf = below(3) === 0 ? pick(NUMBERS) : pick(names);
      return { text: String(leaf), at: (values) => values[leaf] ?? leaf };
    }
    const [write, work] = below(6) === 0 ? lookup : pick(OPERATORS);
    const [a, b] = [equation(depth - 1), equation(depth - 1)];
    const text = write(...[a, b].map((each) => (/[ -]/.test(each.text) ? `(${each.text})` : each.text)));
    parts.set(excerpt(text), (values) => work(a.at(values), b.at(values)));
    return { text, at: parts.get(excerpt(text)) };
  }

  const auxiliaries = Array.from({ length: below(3) }, (_, i) => {
    const made = { name: `a${i}`, ...equation(2) };
    names.push(made.name);
    return made;
  });
  const flows = Array.from({ length: 1 + below(3) }, (_, i) => {
    const from = pick([...stocks, undefined]);
    const to = pick([...stocks, undefined].filter((each) => each !== from));
    return { name: `f${i}`, from, to, isUniflow: below(2) === 0, ...equation(2) };
  });
  for (const { text, at } of flows) {
    parts.set(excerpt(`MAX(${text}, 0)`), (values) => Math.max(0, at(values)));
  }
  const tags = (tag, members) => members.map(({ name }) => `<${tag}>${name}</${tag}>`).join('');
  const file = xmile([
    ...stocks.map((each) => {
      const inflows = tags(
        'inflow',
        flows.filter(({ to }) => to === each),
      );
      const outflows = tags(
        'outflow',
        flows.filter(({ from }) => from === each),
      );
      return stock(
        each.name,
        String(each.start),
        inflows + outflows + (each.isNonNegative ? NON_NEGATIVE : ''),
      );
    }),
    ...auxiliaries.map(({ name, text }) => aux(name, text)),
    ...flows.map(({ name, text, isUniflow }) => flow(name, text, isUniflow ? NON_NEGATIVE : '')),
    gf(xs, ys, `name="curve" type="${extrapolates ? 'extrapolate' : 'continuous'}"`),
  ]);
  return { file, parts, stocks, auxiliaries, flows };
}

/** Euler's method, for as long as the numbers are defined and small. A step stops a stock that meets 0 there. */
export function integrate({ stocks, auxiliaries, flows }, steps, dt) {
  const samples = [];
  let levels = Object.fromEntries(stocks.map(({ name, start }) => [name, start]));
  while (samples.length < steps) {
    const values = { ...levels };
    for (const { name, at, isUniflow } of [...auxiliaries, ...flows]) {
      values[name] = isUniflow ? Math.max(0, at(values)) : at(values);
    }
    const rateOf = (each) =>
      flows.reduce(
        (total, { name, from, to }) => total + values[name] * ((to === each) - (from === each)),
        0,
      );
    for (const { name, from, to } of flows) {
      const isDry = from?.isNonNegative && values[from.name] === 0 && rateOf(from) < 0;
      if (isDry && to) values[name] = Math.min(0, values[name]);
    }
    if (!Object.values(values).every((value) => Math.abs(value) < 30)) break;
    const rates = Object.fromEntries(stocks.map((each) => [each.name, rateOf(each)]));
    samples.push({ values, rates });
    levels = {};
    for (const { name, isNonNegative } of stocks) {
      const next = values[name] + dt * rates[name];
      levels[name] = next * values[name] < 0 || (isNonNegative && next < 0) ? 0 : next;
    }
  }
  return samples;
}
