import { seededRandom } from '../../random.ts';

// Formulas with known answers, as QDIMACS text.

class Writer {
  variables = 0;
  prefix = [];
  clauses = [];
  gates = [];

  block(quantifier, count) {
    const block = Array.from({ length: count }, () => ++this.variables);
    this.prefix.push([quantifier, ...block]);
    return block;
  }

  and(a, b) {
    const g = ++this.variables;
    this.gates.push(g);
    this.clauses.push([-g, a], [-g, b], [g, -a, -b]);
    return g;
  }

  or(a, b) {
    return -this.and(-a, -b);
  }

  xor(a, b) {
    const g = ++this.variables;
    this.gates.push(g);
    this.clauses.push([-g, a, b], [-g, -a, -b], [g, -a, b], [g, a, -b]);
    return g;
  }

  /** Lowest bit first, and without the last carry. */
  add(xs, ys) {
    let carry;
    return xs.map((x, i) => {
      const half = this.xor(x, ys[i]);
      const sum = carry ? this.xor(half, carry) : half;
      carry = carry ? this.or(this.and(x, ys[i]), this.and(half, carry)) : this.and(x, ys[i]);
      return sum;
    });
  }

  equate(xs, ys) {
    xs.forEach((x, i) => this.clauses.push([x, -ys[i]], [-x, ys[i]]));
  }

  toString() {
    const prefix = this.gates.length > 0 ? [...this.prefix, ['e', ...this.gates]] : this.prefix;
    const lines = [...prefix, ...this.clauses].map((line) => `${line.join(' ')} 0\n`);
    return `p cnf ${this.variables} ${this.clauses.length}\n${lines.join('')}`;
  }
}

/** True: for all x and z there is a y with x + y = z. */
export function subtraction(bits) {
  const writer = new Writer();
  const given = writer.block('a', 2 * bits);
  writer.equate(writer.add(given.slice(0, bits), writer.block('e', bits)), given.slice(bits));
  return String(writer);
}

/** False: no bits have a parity that differs from a bit chosen after them. Q-resolution needs 2^bits steps. */
export function parity(bits) {
  const writer = new Writer();
  const chosen = writer.block('e', bits);
  const [last] = writer.block('a', 1);
  writer.equate([chosen.reduce((a, b) => writer.xor(a, b))], [-last]);
  return String(writer);
}

/** False: the formulas of Kleine Büning, Karpinski and Flögel, with two blocks for each round. */
export function kbkf(rounds) {
  const writer = new Writer();
  const moves = Array.from({ length: rounds }, () => [...writer.block('e', 2), ...writer.block('a', 1)]);
  const ends = writer.block('e', rounds);
  writer.clauses.push([-moves[0][0], -moves[0][1]]);
  moves.forEach(([d, e, x], i) => {
    const next = (moves[i + 1]?.slice(0, 2) ?? ends).map((variable) => -variable);
    writer.clauses.push([d, x, ...next], [e, -x, ...next], [x, ends[i]], [-x, ends[i]]);
  });
  return String(writer);
}

/** False: there are more pigeons than holes. Clause learning and small BDDs both need long for many. */
export function pigeons(holes) {
  const writer = new Writer();
  const rows = Array.from({ length: holes + 1 }, () => writer.block('e', holes));
  rows.forEach((row, i) => {
    writer.clauses.push(row);
    for (const other of rows.slice(0, i)) {
      row.forEach((seat, hole) => writer.clauses.push([-seat, -other[hole]]));
    }
  });
  return String(writer);
}

/** Clauses of two universal and three existential literals, over alternating blocks that end with 'e'. */
export function random(blocks, width, clauses, seed) {
  const below = seededRandom(seed);
  const writer = new Writer();
  const owned = { a: [], e: [] };
  for (let left = blocks; left > 0; left--) {
    const quantifier = left % 2 === 1 ? 'e' : 'a';
    owned[quantifier].push(...writer.block(quantifier, width));
  }
  function draw(variables, count) {
    const drawn = new Set<number>();
    while (drawn.size < count) drawn.add(variables[below(variables.length)]);
    return [...drawn].map((variable) => (below(2) === 0 ? variable : -variable));
  }
  for (let i = 0; i < clauses; i++) writer.clauses.push([...draw(owned.a, 2), ...draw(owned.e, 3)]);
  return String(writer);
}
