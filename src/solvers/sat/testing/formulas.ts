import { seededRandom } from '../../random.ts';
import { literal, negate, type Lit } from '../index.ts';

export interface Formula {
  variables: number;
  clauses: Lit[][];
}

const range = (length: number) => Array.from({ length }, (_, index) => index);

/** At the ratio of clauses to variables where about half are satisfiable. */
export function random3Sat(variables: number, seed: number): Formula {
  const random = seededRandom(seed);
  const clauses = range(Math.round(4.26 * variables)).map(() => range(3).map(() => random(2 * variables)));
  return { variables, clauses };
}

/** One pigeon too many: unsatisfiable. The first clauses say that each pigeon has a hole. */
export function pigeonhole(holes: number): Formula {
  const sits = (pigeon: number, hole: number) => literal(pigeon * holes + hole);
  const clauses = range(holes + 1).map((pigeon) => range(holes).map((hole) => sits(pigeon, hole)));
  for (const hole of range(holes)) {
    for (const pigeon of range(holes + 1)) {
      for (const other of range(pigeon)) {
        clauses.push([negate(sits(pigeon, hole)), negate(sits(other, hole))]);
      }
    }
  }
  return { variables: holes * (holes + 1), clauses };
}

/** A hashed and-inverter circuit as clauses. Words have their lowest bit first. */
export class Circuit implements Formula {
  readonly true = literal(0);
  readonly false = negate(this.true);
  variables = 1;
  clauses = [[this.true]];
  private readonly gates = new Map<string, Lit>();

  word(width: number): Lit[] {
    return range(width).map(() => literal(this.variables++));
  }

  constant(value: number, width: number): Lit[] {
    return range(width).map((bit) => (Math.floor(value / 2 ** bit) % 2 === 1 ? this.true : this.false));
  }

  and(a: Lit, b: Lit): Lit {
    if (a > b) return this.and(b, a);
    if (a === this.false || a === negate(b)) return this.false;
    if (a === this.true || a === b) return b;
    const key = `${a} ${b}`;
    if (!this.gates.has(key)) {
      const [gate] = this.word(1);
      this.clauses.push([negate(gate), a], [negate(gate), b], [gate, negate(a), negate(b)]);
      this.gates.set(key, gate);
    }
    return this.gates.get(key)!;
  }

  or(a: Lit, b: Lit): Lit {
    return negate(this.and(negate(a), negate(b)));
  }

  xor(a: Lit, b: Lit): Lit {
    return this.and(this.or(a, b), negate(this.and(a, b)));
  }

  /** As wide as `a`. */
  add(a: Lit[], b: Lit[]): Lit[] {
    let carry = this.false;
    return a.map((bit, i) => {
      const other = b[i] ?? this.false;
      const half = this.xor(bit, other);
      const sum = this.xor(half, carry);
      carry = this.or(this.and(bit, other), this.and(half, carry));
      return sum;
    });
  }

  multiply(a: Lit[], b: Lit[], width: number): Lit[] {
    return b.reduce(
      (sum, bit, shift) => this.add(sum, [...this.constant(0, shift), ...a.map((own) => this.and(own, bit))]),
      this.constant(0, width),
    );
  }

  differ(a: Lit[], b: Lit[]): Lit {
    return a.reduce((any, bit, i) => this.or(any, this.xor(bit, b[i])), this.false);
  }
}

/** Satisfiable when `product` is the product of two numbers of `width` bits. */
export function factoring(product: number, width: number): Formula {
  const circuit = new Circuit();
  const computed = circuit.multiply(circuit.word(width), circuit.word(width), 2 * width);
  circuit.clauses.push([negate(circuit.differ(computed, circuit.constant(product, 2 * width)))]);
  return circuit;
}

/** Asks for numbers with a·b ≠ b·a: unsatisfiable. */
export function multiplierMiter(width: number): Formula {
  const circuit = new Circuit();
  const [a, b] = [circuit.word(width), circuit.word(width)];
  circuit.clauses.push([circuit.differ(circuit.multiply(a, b, width), circuit.multiply(b, a, width))]);
  return circuit;
}

/** Asks for terms whose sum depends on the direction of adding: unsatisfiable. */
export function adderMiter(terms: number, width: number): Formula {
  const circuit = new Circuit();
  const words = range(terms).map(() => circuit.word(width));
  const add = (a: Lit[], b: Lit[]) => circuit.add(a, b);
  circuit.clauses.push([circuit.differ(words.reduce(add), words.reduceRight(add))]);
  return circuit;
}
