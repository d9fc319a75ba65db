import { type Arithmetic as Operator, type Comparison, type Expr, sharedUnder } from '../model/expr.ts';
import { type Circuit, HIGH, invert, LOW, type Wire } from '../solvers/circuit/circuit.ts';
import type { Numbers } from './numbers.ts';

interface Encoded<Word> {
  word: Word;
  /** Low after a division by zero or a bad index; the word then means nothing. */
  defined: Wire;
}

export interface Leaves<Word> {
  variable: (id: number, next: boolean) => Word;
  argument: (index: number) => Word;
  enabled: (action: number) => Wire;
}

/** Turns expressions into gates. It mirrors the reference evaluator case by case. */
export class ExpressionEncoder<Word> {
  private readonly circuit: Circuit;
  private readonly words: Numbers<Word>;
  private readonly leaves: Leaves<Word>;
  private readonly known = new Map<Expr, Encoded<Word>>();

  constructor(circuit: Circuit, words: Numbers<Word>, leaves: Leaves<Word>) {
    this.circuit = circuit;
    this.words = words;
    this.leaves = leaves;
  }

  holds(expr: Expr): Wire {
    for (const shared of sharedUnder(expr, this.known)) this.encode(shared);
    const { word, defined } = this.encode(expr);
    return this.circuit.and(defined, this.words.isTrue(word));
  }

  private encode(expr: Expr): Encoded<Word> {
    const encoded = this.known.get(expr) ?? this.encodeAfresh(expr);
    this.known.set(expr, encoded);
    return encoded;
  }

  private encodeAfresh(expr: Expr): Encoded<Word> {
    switch (expr.kind) {
      case 'constant':
        return { word: this.words.constant(BigInt(expr.value)), defined: HIGH };
      case 'variable':
        return { word: this.leaves.variable(expr.id, expr.next), defined: HIGH };
      case 'argument':
        return { word: this.leaves.argument(expr.index), defined: HIGH };
      case 'enabled':
        return { word: this.words.truth(this.leaves.enabled(expr.action)), defined: HIGH };
      case 'shared':
        return this.encode(expr.value);
      case 'not': {
        const { word, defined } = this.encode(expr.operand);
        return { word: this.words.truth(invert(this.words.isTrue(word))), defined };
      }
      case 'holds':
        return { word: this.words.truth(this.holds(expr.operand)), defined: HIGH };
      case 'bits': {
        const { word, defined } = this.encode(expr.operand);
        const value = this.words.choose(defined, word, this.words.constant(0n));
        return { word: this.words.slice(value, expr.low, expr.width, expr.isSigned), defined: HIGH };
      }
      case 'and':
      case 'or':
        return this.shortCircuit(expr.kind, expr.operands);
      case 'compare':
      case 'arithmetic': {
        const left = this.encode(expr.left);
        const right = this.encode(expr.right);
        const { word, defined } =
          expr.kind === 'compare'
            ? { word: this.words.truth(this.compare(expr.op, left.word, right.word)), defined: HIGH }
            : this.calculate(expr.op, left.word, right.word);
        return { word, defined: this.circuit.all([left.defined, right.defined, defined]) };
      }
      case 'choice':
        return this.select(expr.condition, [expr.ifFalse, expr.ifTrue]);
      case 'select':
        return this.select(expr.index, expr.options);
      case 'qualitative':
        throw new Error('A qualitative relation reached the encoder of finite models.');
    }
  }

  private shortCircuit(kind: 'and' | 'or', exprs: readonly Expr[]): Encoded<Word> {
    const { circuit } = this;
    const operands = exprs.map((expr) => this.encode(expr));
    const goesOn = operands.map(({ word }) =>
      kind === 'and' ? this.words.isTrue(word) : invert(this.words.isTrue(word)),
    );
    const defined = operands.reduceRight(
      (rest, operand, i) => circuit.and(operand.defined, circuit.implies(goesOn[i], rest)),
      HIGH,
    );
    const reachesEnd = circuit.all(goesOn);
    return { word: this.words.truth(kind === 'and' ? reachesEnd : invert(reachesEnd)), defined };
  }

  private select(indexExpr: Expr, exprs: readonly Expr[]): Encoded<Word> {
    const index = this.encode(indexExpr);
    const options = exprs.map((expr) => this.encode(expr));
    const among = (from: number, to: number): Encoded<Word> => {
      if (to - from === 1) return options[from];
      const middle = (from + to) >> 1;
      const isLow = this.words.less(index.word, this.words.constant(BigInt(middle)));
      const low = among(from, middle);
      const high = among(middle, to);
      return {
        word: this.words.choose(isLow, low.word, high.word),
        defined: this.circuit.mux(isLow, low.defined, high.defined),
      };
    };
    const { word, defined } = among(0, options.length);
    const notNegative = this.compare('>=', index.word, this.words.constant(0n));
    const notPastEnd = this.compare('<', index.word, this.words.constant(BigInt(options.length)));
    return { word, defined: this.circuit.all([index.defined, notNegative, notPastEnd, defined]) };
  }

  private compare(op: Comparison, a: Word, b: Word): Wire {
    switch (op) {
      case '==':
        return this.words.equal(a, b);
      case '!=':
        return invert(this.words.equal(a, b));
      case '<':
        return this.words.less(a, b);
      case '>':
        return this.words.less(b, a);
      case '<=':
        return invert(this.words.less(b, a));
      case '>=':
        return invert(this.words.less(a, b));
    }
  }

  private calculate(op: Operator, a: Word, b: Word): Encoded<Word> {
    switch (op) {
      case '+':
        return { word: this.words.add(a, b), defined: HIGH };
      case '-':
        return { word: this.words.subtract(a, b), defined: HIGH };
      case '*':
        return { word: this.words.multiply(a, b), defined: HIGH };
      case '&':
      case '|':
      case '^':
        return { word: this.words.bitwise(op, a, b), defined: HIGH };
      case 'min':
      case 'max':
        return { word: this.words.extreme(op, a, b), defined: HIGH };
      case '/':
      case '%': {
        const defined = this.compare('!=', b, this.words.constant(0n));
        if (defined === LOW) return { word: b, defined };
        const { quotient, remainder } = this.words.divide(a, b);
        return { word: op === '/' ? quotient : remainder, defined };
      }
    }
  }
}
