const TOLERANCE = 1e-9;

const numberOf = (landmark) => Number(landmark.replace('inf', 'Infinity'));

/** The sign of a - b, or 0 where rounding could explain it. */
function order(a, b) {
  const isClose = Number.isFinite(a - b) && Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(a));
  return a === b || isClose ? 0 : Math.sign(a - b);
}

/** Reads a qualitative model as claims about numbers. A sample has `values` and `rates` by name. */
export function brokenClaims(model, samples) {
  const nameOf = ({ id }) => model.variables[id].name;

  function valueOf(term, sample) {
    if (term.kind === 'quantity') return sample.values[nameOf(term)];
    if (term.kind === 'landmark') return numberOf(term.name);
    if (term.kind === 'rate') return sample.rates[nameOf(term.operands[0])];
    const [a, b] = term.operands.map((operand) => valueOf(operand, sample));
    if (term.kind === 'either') return holds(term.condition, sample, []) ? a : b;
    return { '+': a + b, '-': a - b, '*': a * b, negate: -a }[term.kind];
  }

  /** `earlier` gathers the points at which a relation has been in force. */
  function relates({ op, operands, through }, sample, earlier) {
    const [a, b] = operands.map((operand) => valueOf(operand, sample));
    if (op === '==') return order(a, b) === 0;
    if (/^[<>]/.test(op)) return { '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[op];
    earlier.push([a, b]);
    if (op === 'constant') return order(a, earlier[0][0]) === 0;
    const slope = op === 'M+' ? 1 : -1;
    const points = [...through.map((pair) => pair.map(numberOf)), ...earlier.slice(-2)];
    return points.every(([x, y]) => {
      // Floats can lose a small difference, and an exponential makes one of a large one.
      const isClear = Math.abs(a - x) > 1e-2 && Math.abs(b) > 1e-3;
      return isClear ? Math.sign(b - y) === slope * Math.sign(a - x) : order(b, y) * slope * order(a, x) >= 0;
    });
  }

  function holds(expr, sample, earlier) {
    const check = (operand) => holds(operand, sample, earlier);
    if (expr.kind === 'qualitative') return relates(expr, sample, earlier);
    if (expr.kind === 'shared') return check(expr.value);
    if (expr.kind === 'not') return !check(expr.operand);
    if (expr.kind === 'variable') return false;
    return expr.kind === 'and' ? expr.operands.every(check) : expr.operands.some(check);
  }

  const failing = (clauses, among) =>
    clauses.filter(({ expr }) => {
      const earlier = [];
      return !among.every((sample) => holds(expr, sample, earlier));
    });
  const outside = model.variables.filter(({ name, type }) => {
    if (type.kind !== 'quantity') return false;
    const [least, most] = [type.landmarks[0], type.landmarks.at(-1)].map(numberOf);
    return !samples.every(({ values }) => order(values[name], least) >= 0 && order(values[name], most) <= 0);
  });
  return [
    ...[...failing(model.initial, samples.slice(0, 1)), ...failing(model.constraints, samples)].map(
      ({ text }) => text,
    ),
    ...outside.map(({ name }) => `the type of ${name}`),
  ];
}

/** Adds the quantities that the importer made: numbers, and parts of equations, known by their comments. */
export function withParts(text, parts, samples) {
  const made = [...text.matchAll(/^\/\/ = (.*?)(?: = \S+)?\n(?:\/\/.*\n)*var (\w+_part\w*):/gm)];
  const numbers = [...text.matchAll(/^var `(.*)`:/gm)].map(([, number]) => [number, Number(number)]);
  const extended = samples.map(({ values, rates }) => {
    const own = made.map(([, equation, name]) => [name, parts.get(equation)(values)]);
    return { values: { ...values, ...Object.fromEntries([...own, ...numbers]) }, rates };
  });
  const end = extended.findIndex(({ values }) => !Object.values(values).every(Number.isFinite));
  return end < 0 ? extended : extended.slice(0, end);
}
