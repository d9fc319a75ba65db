// Random SMV expressions. A type is 'boolean', 'integer', 'symbol', or a kind of word: 'u3' is unsigned word[3].

export const SYMBOLS = ['red', 'green', 'blue'];
export const WORDS = ['u3', 's3', 'u2', 'u1'];

export class RandomExpressions {
  /** `leaves` has a `text` and a `type` for each name that may be read. Risky expressions can lack a value. */
  constructor(random, leaves, isRisky) {
    Object.assign(this, { random, leaves, isRisky });
  }

  of(type, depth) {
    const { chance, pick } = this.random;
    if (depth <= 0 || chance(0.15)) return this.leaf(type);
    const part = (partType = type) => this.of(partType, depth - 1);
    const forms = [
      () => `(${part('boolean')} ? ${part()} : ${part()})`,
      () => this.caseOf(part, depth),
      ...this.formsOf(type, part, depth),
    ];
    return pick(forms)();
  }

  leaf(type) {
    const { chance, pick } = this.random;
    const leaves = this.leaves.filter((leaf) => leaf.type === type);
    return leaves.length > 0 && chance(0.8) ? pick(leaves).text : this.constant(type);
  }

  constant(type) {
    const { below, pick } = this.random;
    if (type === 'boolean') return pick(['TRUE', 'FALSE']);
    if (type === 'integer') return String(below(7) - 2);
    if (type === 'symbol') return pick(SYMBOLS);
    const [sign, width] = type;
    const value = below(2 ** width);
    return pick([
      `0${sign}b${width}_${value.toString(2)}`,
      `0${sign}h${width}_${value.toString(16)}`,
      sign === 's' ? `swconst(${value - 4}, ${width})` : `0ud${width}_${value}`,
    ]);
  }

  caseOf(result, depth) {
    const branch = () => `${this.of('boolean', depth - 1)} : ${result()};`;
    const last = this.takesRisk() ? branch() : `TRUE : ${result()};`;
    return `case ${branch()} ${this.random.chance(0.4) ? branch() : ''} ${last} esac`;
  }

  takesRisk() {
    return this.isRisky && this.random.chance(0.2);
  }

  formsOf(type, part, depth) {
    if (type === 'boolean') return this.booleanForms(part, depth);
    if (type === 'integer') return this.integerForms(part);
    return type === 'symbol' ? [] : [...this.wordForms(type, part), ...this.conversionsTo(type, part)];
  }

  /** Operators of one type need no brackets between them, which tests how they bind. */
  chain(part, operators) {
    const { chance, pick } = this.random;
    const link = () => ` ${pick(operators)} ${part()}`;
    return `(${part()}${link()}${chance(0.3) ? link() : ''})`;
  }

  booleanForms(part, depth) {
    const { pick } = this.random;
    const relation = (type, operators) => () => `(${part(type)} ${pick(operators)} ${part(type)})`;
    const order = ['=', '!=', '<', '<=', '>', '>='];
    const membership = (type) => `(${part(type)} in ${this.setOf(type, depth - 1)})`;
    return [
      () => `!${part()}`,
      () => this.chain(part, ['&', '|', '->']),
      () => this.chain(part, ['&', '|', '->', '<->', 'xor', 'xnor', '=', '!=']),
      relation('integer', order),
      relation('integer', order),
      relation('symbol', ['=', '!=']),
      relation(pick(WORDS), order),
      () => membership(pick(['integer', 'symbol', 'boolean'])),
      () => `bool(${part(pick(['u1', 'integer']))})`,
    ];
  }

  setOf(type, depth) {
    const { below, chance } = this.random;
    if (type === 'integer' && chance(0.3)) return `${below(3) - 2}..${below(3)}`;
    const pair = `{${this.of(type, depth)}, ${this.leaf(type)}}`;
    return chance(0.3) ? `${pair} union ${this.leaf(type)}` : pair;
  }

  integerForms(part) {
    const { pick } = this.random;
    const divisor = () => (this.takesRisk() ? part() : pick(['2', '3', '-2', `(abs(${part()}) + 1)`]));
    return [
      () => this.chain(part, ['+', '-', '*']),
      () => `(${part()} ${pick(['/', 'mod'])} ${divisor()})`,
      () => `(- ${part()})`,
      () => `${pick(['min', 'max'])}(${part()}, ${part()})`,
      () => `count(${part('boolean')}, ${part('boolean')})`,
      () => `toint(${part(pick(['boolean', ...WORDS]))})`,
    ];
  }

  wordForms(type, part) {
    const { below, pick } = this.random;
    const [sign, width] = type;
    const one = `0${sign}b${width}_1`;
    const places = () => (this.takesRisk() ? part('integer') : pick([below(Number(width) + 1), part('u1')]));
    return [
      () => this.chain(part, ['+', '-', '*']),
      () => this.chain(part, ['&', '|', 'xor', 'xnor', '->', '<->']),
      () => `(${pick(['!', '- '])}${part()})`,
      () => `(${part()} ${pick(['/', 'mod'])} (${part()} | ${one}))`,
      () => `(${part()} ${pick(['<<', '>>'])} ${places()})`,
    ];
  }

  conversionsTo(type, part) {
    const { pick } = this.random;
    return {
      u1: [() => `word1(${part('boolean')})`, () => `(${part(pick(['u3', 's3']))})[2:2]`],
      u2: [() => `(${part('s3')})[2:1]`, () => `resize(${part('u3')}, 2)`],
      u3: [
        () => `(${part('u1')} :: ${part('u2')})`,
        () => `extend(${part('u2')}, 1)`,
        () => `unsigned(${part('s3')})`,
      ],
      s3: [
        () => `signed(${part('u3')})`,
        () => `extend(signed(${part('u2')}), 1)`,
        () => `resize(signed(${part('u2')} :: ${part('s3')}), 3)`,
      ],
    }[type];
  }
}

const TEMPORAL = {
  ctl: {
    prefixes: ['EX', 'AX', 'EF', 'AF', 'EG', 'AG', 'EBF 1..2', 'ABF 0..2', 'EBG 0..1', 'ABG 1..3'],
    infixes: ['E [ # U # ]', 'A [ # U # ]', 'E [ # BU 1..2 # ]', 'A [ # BU 0..2 # ]'],
  },
  ltl: {
    prefixes: ['X', 'F', 'G', 'F', 'G', 'Y', 'Z', 'O', 'H', 'F [1,2]', 'G [0,2]', 'O [1,2]', 'H [1,1]'],
    infixes: ['(# U #)', '(# V #)', '(# S #)', '(# T #)', '(# U # U #)', '(# & # U #)'],
  },
};

export function randomFormula(expressions, logic, depth) {
  const { chance, pick } = expressions.random;
  if (depth === 0) return `(${expressions.of('boolean', 1)})`;
  const { prefixes, infixes } = TEMPORAL[logic];
  const connectives = ['(# & #)', '(# | #)', '(# -> #)', '(# <-> #)', '(# xor #)', '!#'];
  const pattern = chance(0.55) ? `${pick(prefixes)} #` : pick(chance(0.5) ? infixes : connectives);
  return pattern.replaceAll('#', () => randomFormula(expressions, logic, chance(0.3) ? 0 : depth - 1));
}
