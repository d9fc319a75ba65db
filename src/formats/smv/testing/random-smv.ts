import { RandomExpressions, randomFormula, SYMBOLS, WORDS } from './random-expressions.ts';

const DOMAINS = [
  { declared: 'boolean', type: 'boolean' },
  { declared: 'boolean', type: 'boolean' },
  { declared: '0..2', type: 'integer', values: [0, 1, 2] },
  { declared: '-2..1', type: 'integer', values: [-2, -1, 0, 1] },
  { declared: '{4, 0, 1}', type: 'integer', values: [4, 0, 1] },
  { declared: '{red, green, blue}', type: 'symbol', values: SYMBOLS },
  { declared: '{blue, red}', type: 'symbol', values: ['blue', 'red'] },
  { declared: 'unsigned word[3]', type: 'u3' },
  { declared: 'signed word[3]', type: 's3' },
  { declared: 'word[2]', type: 'u2' },
];

/** A small SMV file whose properties are all in `main`. Some have an expression without a value, on purpose. */
export function randomSmv(random) {
  return new RandomFile(random).text();
}

function nextOf(variable) {
  return { ...variable, text: `next(${variable.text})` };
}

class RandomFile {
  modules = [];

  constructor(random) {
    this.random = random;
    this.isRisky = random.chance(0.2);
    this.hasProcesses = random.chance(0.25);
  }

  text() {
    const { chance } = this.random;
    const scope = { lines: [`CONSTANTS ${SYMBOLS.join(', ')};`], state: [], inputs: [] };
    const own = this.some(1, 3, (i) => this.declare(scope, 'VAR', `v${i}`));
    if (chance(0.3)) own.push(...this.declareArray(scope));
    if (chance(0.35)) this.declare(scope, 'IVAR', 'i');
    if (chance(0.2)) this.assign(scope, 'init', this.declare(scope, 'FROZENVAR', 'k'), []);
    this.some(Number(this.hasProcesses), 2, (i) => this.instantiate(scope, `m${i}`, own[0]));
    this.behave(scope, own);
    this.specify(scope);
    return ['MODULE main', ...scope.lines, ...this.modules, ''].join('\n');
  }

  some(least, most, make) {
    return Array.from({ length: least + this.random.below(most - least + 1) }, (_, i) => make(i));
  }

  over(leaves) {
    return new RandomExpressions(this.random, leaves, this.isRisky);
  }

  declare(scope, section, text) {
    const variable = { ...this.random.pick(DOMAINS), text };
    scope.lines.push(`${section} ${text} : ${variable.declared};`);
    scope[section === 'IVAR' ? 'inputs' : 'state'].push(variable);
    return variable;
  }

  declareArray(scope) {
    const domain = this.random.pick(DOMAINS.slice(0, 7));
    const expressions = this.over(scope.state);
    const index = expressions.takesRisk()
      ? expressions.of('integer', 1)
      : `${expressions.of('boolean', 1)} ? 1 : 2`;
    const elements = [1, 2].map((i) => ({ ...domain, text: `a[${i}]` }));
    scope.lines.push(`VAR a : array 1..2 of ${domain.declared};`);
    scope.state.push(...elements, { ...domain, text: `a[${index}]` });
    return elements;
  }

  /** A process may assign the variable that it is passed. */
  instantiate(parent, name, shared) {
    const { chance } = this.random;
    const isProcess = this.hasProcesses && chance(0.8);
    const reference = { ...shared, text: 'p' };
    const scope = { lines: [], state: [reference, { type: 'boolean', text: 'q' }], inputs: [] };
    const variable = this.declare(scope, 'VAR', 'x');
    if (isProcess && chance(0.5)) this.assign(scope, 'next', reference, scope.state);
    if (isProcess && chance(0.6)) scope.lines.push('FAIRNESS running');
    this.behave(scope, [variable]);
    this.modules.push(`MODULE ${name}_kind(p, q)`, ...scope.lines);
    const args = `${shared.text}, ${this.over(parent.state).of('boolean', 1)}`;
    parent.lines.push(`VAR ${name} : ${isProcess ? 'process ' : ''}${name}_kind(${args});`);
    parent.state.push({ ...variable, text: `${name}.x` });
  }

  behave(scope, own) {
    const { chance, pick } = this.random;
    const { lines, state, inputs } = scope;
    const derived = own.length > 1 && chance(0.25) ? own.at(-1) : undefined;
    // Reading its next value may close a circle, which NuSMV allows.
    const stepped = derived && chance(0.5) ? [nextOf(derived)] : [];
    for (const [i, variable] of own.entries()) {
      const earlier = own.slice(0, i);
      if (variable === derived) this.assign(scope, 'always', variable, earlier);
      else {
        if (chance(0.8)) this.assign(scope, 'init', variable, chance(0.3) ? earlier : []);
        if (chance(0.85)) this.assign(scope, 'next', variable, [...state, ...inputs, ...stepped]);
      }
      if (chance(0.5)) stepped.push(nextOf(variable));
    }
    if (chance(0.5)) {
      const { type } = pick(DOMAINS);
      lines.push(`DEFINE d := ${this.over(state).of(type, 2)};`);
      state.push({ type, text: 'd' });
    }
    const condition = (leaves) => this.over(leaves).of('boolean', 2);
    const loose = (leaves) => `${condition(leaves)} | ${condition(leaves)}`;
    if (chance(0.12)) lines.push(`INIT ${loose(state)}`);
    if (chance(0.12)) lines.push(`INVAR ${loose(state)}`);
    if (chance(0.25)) lines.push(`TRANS ${loose([...state, ...inputs, ...stepped, ...stepped])}`);
    if (chance(0.15)) lines.push(`${pick(['FAIRNESS', 'JUSTICE'])} ${loose([...state, ...inputs])}`);
  }

  assign({ lines }, phase, variable, leaves) {
    const target = phase === 'always' ? variable.text : `${phase}(${variable.text})`;
    lines.push(`ASSIGN ${target} := ${this.valueFor(variable, this.over(leaves), 2)};`);
  }

  valueFor(variable, expressions, depth) {
    const { chance, pick } = this.random;
    const { type, values } = variable;
    const inner = () => this.valueFor(variable, expressions, depth - 1);
    if (depth > 0 && chance(0.3)) return expressions.caseOf(inner, 2);
    if (depth > 0 && !WORDS.includes(type) && chance(0.2)) return `(${inner()}) union (${inner()})`;
    const value = expressions.of(type, expressions.leaves.length > 0 ? 2 : 0);
    if (!values || expressions.takesRisk()) return value;
    if (chance(0.25)) return `{${pick(values)}, ${pick(values)}}`;
    return `(${value} in {${values.join(', ')}} ? ${value} : ${pick(values)})`;
  }

  specify({ lines, state, inputs }) {
    const { chance, pick } = this.random;
    // NuSMV simplifies a property before it looks for faults in it, so properties take no risks.
    this.isRisky = false;
    const ofStates = this.over(state);
    const ofSteps = () => (chance(0.25) ? this.over([...state, ...inputs, nextOf(state[0])]) : ofStates);
    this.some(1, 2, () => lines.push(`INVARSPEC ${ofSteps().of('boolean', 3)}`));
    this.some(1, 3, () => lines.push(`LTLSPEC ${randomFormula(ofSteps(), 'ltl', 3)}`));
    // NuSMV has compassion for LTL only, and loses fair paths where a condition of justice reads an input.
    if (!this.hasProcesses && inputs.length === 0 && chance(0.25)) {
      lines.push(`COMPASSION (${ofStates.of('boolean', 1)}, ${ofStates.of('boolean', 1)})`);
      return;
    }
    this.some(1, 3, () => lines.push(`SPEC ${randomFormula(ofStates, 'ctl', 3)}`));
    const end = () => randomFormula(ofStates, 'ctl', Number(chance(0.2)));
    this.some(0, 2, () => lines.push(`COMPUTE ${pick(['MIN', 'MAX'])} [${end()}, ${end()}]`));
  }
}
