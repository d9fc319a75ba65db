import type { Condition, Read } from '../model/condition.ts';
import type { Value } from '../model/types.ts';

/** How one language says the parts of a condition. */
export interface Dialect {
  value: (value: Value) => string;
  read: (read: Read) => string;
  among: (subject: string, values: Value[]) => string;
  /** Undefined where the language says it as C does. */
  operator: (op: string, operands: string[]) => string | undefined;
}

export function writeCondition(condition: Condition, dialect: Dialect): string {
  if (condition.kind === 'value') return dialect.value(condition.value);
  if (condition.kind === 'read') return dialect.read(condition);
  if (condition.kind === 'among') return dialect.among(dialect.read(condition), condition.values);
  const { op } = condition;
  const operands = condition.operands.map((operand) => {
    const text = writeCondition(operand, dialect);
    const isAtom = operand.kind === 'value' || operand.kind === 'read';
    const isClause =
      (op === '&&' || op === '||') &&
      (operand.kind !== 'operator' || !['&&', '||', '?:'].includes(operand.op));
    return isAtom || isClause ? text : `(${text})`;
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
