import { pastLimit } from '../../language/limits.ts';
import type { AnyNode, CallExpression } from 'acorn';
import type { Script } from './models.ts';
import {
  apply,
  type Assignments,
  COMPARISONS,
  isAmong,
  literal,
  partsOf,
  reading,
  substitute,
  type Term,
  valueIn,
  type Variable,
} from './terms.ts';

/** Keeps a term within the language's limit on nesting, and repeated `x = x + x` from filling the memory. */
const MOST_PARTS = 300;
const BINARY = [...COMPARISONS, '+', '-', '*', '%', '&&', '||'] as const;
const NO_VARIABLES = ['undefined', 'NaN', 'Infinity'];

export class NotUnderstood extends Error {}

export function tooLarge({ span }: Script): Error {
  return pastLimit(span, MOST_PARTS, 'terms in an expression, with earlier assignments put in');
}

/** Translates the syntax tree of one script, or throws `NotUnderstood`. */
export class Reader {
  private readonly script: Script;
  private readonly variableNamed: (name: string) => Variable;

  constructor(script: Script, variableNamed: (name: string) => Variable) {
    this.script = script;
    this.variableNamed = variableNamed;
  }

  term(node: AnyNode): Term {
    return this.withinLimits(this.anyTerm(node));
  }

  /** What has been assigned once the statement has run as well. */
  after(before: Assignments, node: AnyNode): Assignments {
    const afterAll = (nodes: readonly AnyNode[]): Assignments =>
      nodes.reduce((assigned, each) => this.after(assigned, each), before);
    const assign = (target: AnyNode, term: Term): Assignments =>
      new Map(before).set(this.variable(target), this.withinLimits(substitute(term, before)));
    switch (node.type) {
      case 'EmptyStatement':
        return before;
      case 'ExpressionStatement':
        return this.after(before, node.expression);
      case 'BlockStatement':
        return afterAll(node.body);
      case 'SequenceExpression':
        return afterAll(node.expressions);
      case 'VariableDeclaration':
        return afterAll(node.declarations);
      case 'VariableDeclarator':
        return node.init ? assign(node.id, this.term(node.init)) : before;
      case 'UpdateExpression':
        return assign(node.argument, binary(node.operator[0], this.term(node.argument), literal(1)));
      case 'AssignmentExpression': {
        const right = this.term(node.right);
        const operator = node.operator.slice(0, -1);
        return assign(node.left, operator ? binary(operator, this.term(node.left), right) : right);
      }
      case 'IfStatement': {
        const test = substitute(this.term(node.test), before);
        const otherwise = node.alternate ? this.after(before, node.alternate) : before;
        return this.either(test, this.after(before, node.consequent), otherwise);
      }
      default:
        throw new NotUnderstood();
    }
  }

  private either(test: Term, then: Assignments, otherwise: Assignments): Assignments {
    return new Map(
      [...then.keys(), ...otherwise.keys()].map((variable) => {
        const [a, b] = [then, otherwise].map((assigned) => assigned.get(variable) ?? reading(variable));
        return [variable, a === b ? a : this.withinLimits(apply('?', test, a, b))];
      }),
    );
  }

  private anyTerm(node: AnyNode): Term {
    switch (node.type) {
      case 'Literal': {
        const { value } = node;
        if (typeof value === 'boolean' || typeof value === 'string' || typeof value === 'number') {
          return literal(value);
        }
        throw new NotUnderstood();
      }
      case 'UnaryExpression':
        if (node.operator !== '!' && node.operator !== '-') throw new NotUnderstood();
        return apply(node.operator === '!' ? '!' : 'negate', this.anyTerm(node.argument));
      case 'BinaryExpression':
      case 'LogicalExpression':
        return binary(
          node.operator.replace(/^([=!]=)=$/, '$1'),
          this.anyTerm(node.left),
          this.anyTerm(node.right),
        );
      case 'ConditionalExpression':
        return apply('?', ...[node.test, node.consequent, node.alternate].map((each) => this.anyTerm(each)));
      case 'CallExpression':
        return this.call(node);
      default:
        return reading(this.variable(node));
    }
  }

  private call({ callee, arguments: operands }: CallExpression): Term {
    const name = memberOf('Math', callee) ?? '';
    if (!isAmong(['min', 'max', 'abs'], name) || operands.length !== (name === 'abs' ? 1 : 2)) {
      throw new NotUnderstood();
    }
    return apply(name, ...operands.map((operand) => this.anyTerm(operand)));
  }

  private variable(node: AnyNode): Variable {
    const name = node.type === 'Identifier' ? node.name : memberOf('global', node);
    if (name === undefined || NO_VARIABLES.includes(name)) throw new NotUnderstood();
    return this.variableNamed(name);
  }

  private withinLimits(term: Term): Term {
    const parts = partsOf(term);
    if (parts.length > MOST_PARTS) throw tooLarge(this.script);
    const values = parts.map(valueIn);
    if (values.some((value) => typeof value === 'number' && !Number.isSafeInteger(value))) {
      throw new NotUnderstood();
    }
    if (values.some((value) => String(value).length > MOST_PARTS)) {
      throw pastLimit(this.script.span, MOST_PARTS, 'characters in a text of a script');
    }
    return term;
  }
}

function binary(operator: string, left: Term, right: Term): Term {
  // A remainder by a variable may be NaN, which no model can hold.
  if (!isAmong(BINARY, operator) || (operator === '%' && !valueIn(right))) throw new NotUnderstood();
  return apply(operator, left, right);
}

function memberOf(owner: string, node: AnyNode): string | undefined {
  if (node.type !== 'MemberExpression' || node.computed) return undefined;
  const { object, property } = node;
  const isOwned = object.type === 'Identifier' && object.name === owner;
  return isOwned && property.type === 'Identifier' ? property.name : undefined;
}
