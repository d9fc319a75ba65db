interface GateKind {
  /** How many signals it reads. */
  arity: 0 | 1 | 'any';
  /** Its value, as the right side of `==`. */
  write: (operands: string[]) => string;
}

function joined(operator: string, operands: string[]): string {
  return operands.length === 1 ? operands[0] : `(${operands.join(` ${operator} `)})`;
}

/** Balanced, so that a wide gate does not nest deeply. */
function parity(operands: string[]): string {
  if (operands.length === 1) return operands[0];
  const half = Math.ceil(operands.length / 2);
  return joined('!=', [parity(operands.slice(0, half)), parity(operands.slice(half))]);
}

const SAME: GateKind = { arity: 1, write: ([operand]) => operand };
const INVERTER: GateKind = { arity: 1, write: ([operand]) => `!${operand}` };

export const FLIP_FLOP = 'DFF';

export const GATES = new Map<string, GateKind>([
  ['AND', { arity: 'any', write: (operands) => joined('&&', operands) }],
  ['NAND', { arity: 'any', write: (operands) => `!${joined('&&', operands)}` }],
  ['OR', { arity: 'any', write: (operands) => joined('||', operands) }],
  ['NOR', { arity: 'any', write: (operands) => `!${joined('||', operands)}` }],
  ['XOR', { arity: 'any', write: parity }],
  ['XNOR', { arity: 'any', write: (operands) => `!${parity(operands)}` }],
  ['NOT', INVERTER],
  ['INV', INVERTER],
  ['BUF', SAME],
  ['BUFF', SAME],
  [FLIP_FLOP, SAME],
  ['VDD', { arity: 0, write: () => 'true' }],
  ['GND', { arity: 0, write: () => 'false' }],
]);
