import type { Condition } from '../../model/condition.ts';
import { type Dialect, writeCondition } from '../dialect.ts';
import { type Expected, isBounds } from '../suite.ts';
import type { Contract } from './contract.ts';
import type { Names } from './naming.ts';
import { writeLiteral } from './python.ts';
import type { Requirement } from './statements.ts';
import { type Syntax, Terms } from './terms.ts';

/** Python rounds a quotient down, and the model rounds it towards zero. */
const truncated = ([left, right]: string[]): string => `int(${left} / ${right})`;

const FUNCTIONS: Record<string, (operands: string[]) => string> = {
  '!': ([operand]) => `not ${operand}`,
  '&&': (operands) => operands.join(' and '),
  '||': (operands) => operands.join(' or '),
  '?:': ([condition, ifTrue, ifFalse]) => `${ifTrue} if ${condition} else ${ifFalse}`,
  '/': truncated,
  '%': (operands) => `${operands[0]} - ${operands[1]} * ${truncated(operands)}`,
};

const SYNTAX: Syntax = {
  value: writeLiteral,
  key: (_, written) => written,
  entry: (_, written, value) => `${written}: ${value}`,
  dictionary: (entries) => `{${entries.join(', ')}}`,
  field: (name) => `[${writeLiteral(name)}]`,
  lookUp: (name) => `.get(${writeLiteral(name)})`,
};

/** The values and conditions of one test in Python. */
export class PythonExpressions extends Terms {
  private readonly dialect: Dialect = {
    value: writeLiteral,
    read: (read) => this.read(read),
    among: (subject, values, name) => this.match(subject, values.length === 1 ? values[0] : values, name),
    operator: (op, operands) => FUNCTIONS[op]?.(operands),
  };

  constructor(contract: Contract, locals: Names) {
    super(contract, locals, SYNTAX);
  }

  condition(condition: Condition): string {
    return writeCondition(condition, this.dialect);
  }

  /** That the subject is as expected of the variable with that name. */
  match(subject: string, expected: Expected, name: string): string {
    if (isBounds(expected)) {
      const parts = [expected.min, subject, expected.max].filter((part) => part !== undefined);
      return parts.length > 1 ? parts.join(' <= ') : `${subject} < float("inf")`;
    }
    const values = this.values(name, [expected].flat()).join(', ');
    if (Array.isArray(expected)) return `${subject} in [${values}]`;
    return `${subject} ${typeof expected === 'boolean' ? 'is' : '=='} ${values}`;
  }

  all(requirements: readonly Requirement[]): string {
    const parts = requirements.map(({ variable, expected }) =>
      this.match(this.read(variable), expected, variable.name),
    );
    return parts.join(' and ') || 'True';
  }
}
