import type { Condition, Read } from '../model/condition.ts';
import type { Value } from '../model/types.ts';

/** How one language says the parts of a condition. */
export interface Dialect {
  value: (value: Value) => string;
  read: (read: Read) => string;
  among: (subject: string, values: Value[], name: string) => string;
  /** Undefined where the language says it as C does. */
  operator: (op: string, operands: string[]) => string | undefined;
}

/** Every language agrees on these. Division is left out, because some say it in other ways. */
const TIGHTNESS: Record<string, number | undefined> = { '+': 1, '-': 1, '*': 2, min: 3, max: 3 };

function needsBrackets(op: string, operand: Condition, position: number): boolean {
  if (operand.kind === 'value' || operand.kind === 'read') return false;
  const inner = operand.kind === 'operator' ? operand.op : '';
  if (op === '&&' || op === '||') return ['&&', '||', '?:'].includes(inner);
  const tightness = TIGHTNESS[inner];
  if (tightness === undefined || op === '/' || op === '%') return true;
  const isArithmetic = ['+', '-', '*'].includes(op);
  return isArithmetic && tightness < TIGHTNESS[op]! + position;
}

export function writeCondition(condition: Condition, dialect: Dialect): string {
  if (condition.kind === 'value') return dialect.value(condition.value);
  if (condition.kind === 'read') return dialect.read(condition);
  if (condition.kind === 'among') {
    return dialect.among(dialect.read(condition), condition.values, condition.name);
  }
  const { op } = condition;
  const operands = condition.operands.map((operand, i) => {
    const text = writeCondition(operand, dialect);
    return needsBrackets(op, operand, i) ? `(${text})` : text;
  });
  const special = dialect.operator(op, operands);
  if (special !== undefined) return special;
  if (op === '?:') return `${operands[0]} ? ${operands[1]} : ${operands[2]}`;
  if (op === 'min' || op === 'max') return `${op}(${operands.join(', ')})`;
  return op === '!' ? `!${operands[0]}` : operands.join(` ${op} `);
}

export function describeCondition(condition: Condition): string {
  return writeCondition(condition, {
    value: String,
    read: ({ name, before }) => (before ? `before(${name})` : name),
    among: (subject, values) =>
      values.length === 1 ? `${subject} == ${values[0]}` : `${subject} in {${values.join(', ')}}`,
    operator: () => undefined,
  });
}
