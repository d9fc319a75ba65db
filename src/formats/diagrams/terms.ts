import { writeName } from '../../language/syntax/lexer.ts';

/** An expression of a guard or an action. A `name` is a variable, and a `value` one of a list of names. */
export type Term =
  | { kind: 'name' | 'value'; name: string }
  | { kind: 'number'; value: number }
  | { kind: 'boolean'; value: boolean }
  | { kind: 'operation'; op: string; operands: Term[] };

export type Assignment = [variable: string, value: Term];

/** From the loosest to the tightest. */
const LEVELS = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%'], ['!']];

export function levelOf(op: string): number {
  return LEVELS.findIndex((ops) => ops.includes(op));
}

export function operation(op: string, ...operands: Term[]): Term {
  return { kind: 'operation', op, operands };
}

export function joined(op: '&&' | '||', operands: Term[]): Term {
  if (operands.length === 0) return { kind: 'boolean', value: op === '&&' };
  return operands.length === 1 ? operands[0] : { kind: 'operation', op, operands };
}

export function negated(term: Term): Term {
  return term.kind === 'operation' && term.op === '!' ? term.operands[0] : operation('!', term);
}

export function substituted(term: Term, valueOf: (name: string) => Term | undefined): Term {
  if (term.kind === 'name') return valueOf(term.name) ?? term;
  if (term.kind !== 'operation') return term;
  const operands = term.operands.map((operand) => substituted(operand, valueOf));
  const [left, right] = operands;
  // Two bare values have no type to be looked up in, so they are compared here.
  if (left.kind === 'value' && right?.kind === 'value') {
    return { kind: 'boolean', value: (left.name === right.name) === (term.op === '==') };
  }
  return { ...term, operands };
}

export function namesIn(term: Term): string[] {
  if (term.kind === 'name') return [term.name];
  return term.kind === 'operation' ? term.operands.flatMap(namesIn) : [];
}

/** Stops counting once `room` is used up, because substitution can share a term very many times. */
export function roomLeftBy(term: Term, room: number): number {
  if (room < 0 || term.kind !== 'operation') return room - 1;
  return term.operands.reduce((left, operand) => roomLeftBy(operand, left), room - 1);
}

export function writeTerm(term: Term, least = 0): string {
  if ('name' in term) return writeName(term.name);
  if ('value' in term) return String(term.value);
  const { op, operands } = term;
  const level = levelOf(op);
  if (level < 0) return `${op}(${operands.map((operand) => writeTerm(operand)).join(', ')})`;
  if (op === '!') return `!${writeTerm(operands[0], level)}`;
  const isLogic = level <= levelOf('&&');
  const text = operands
    .map((each, i) => writeTerm(each, i === 0 || isLogic ? level : level + 1))
    .join(` ${op} `);
  return level < least ? `(${text})` : text;
}
