import type { Expression, ExpressionOf } from '../syntax/tree.ts';
import { type GateKind, type GateSyntax, type RuleKind, withoutNegations } from './graph.ts';

// The ways in which people write gates and constraints.

/** The id of the node that an expression names, if it is just a name. */
export type NodeNamer = (expression: Expression) => string | undefined;

const BINARY_GATES: Record<string, GateKind | undefined> = { '!=': 'XOR', '==': 'XNOR', '->': 'IMPLIES' };

const COUNTS: Record<string, RuleKind | undefined> = {
  '<= 1': 'E',
  '< 2': 'E',
  '== 1': 'O',
  '>= 1': 'I',
  '> 0': 'I',
};

export function gateIn(whole: Expression, idOf: NodeNamer): GateSyntax {
  const isInverted = whole.kind === 'unary' && whole.op === '!';
  const core = isInverted ? whole.operand : whole;
  if (core.kind === 'logic') {
    const kinds = core.op === '&&' ? (['AND', 'NAND'] as const) : (['OR', 'NOR'] as const);
    return { kind: kinds[Number(isInverted)], whole, core, operands: core.operands };
  }
  if (isInverted || whole.kind === 'boolean' || idOf(whole) !== undefined) {
    return { kind: 'PLAIN', whole, core: whole, operands: [whole] };
  }
  if (whole.kind === 'binary' && isCondition(whole.left, idOf) && isCondition(whole.right, idOf)) {
    const kind = BINARY_GATES[whole.op];
    if (kind) return { kind, whole, core, operands: [whole.left, whole.right] };
  }
  return formulaIn(whole);
}

export function formulaIn(whole: Expression): GateSyntax {
  return { kind: 'OTHER', whole, core: whole, operands: [] };
}

function isCondition(expression: Expression, idOf: NodeNamer): boolean {
  const { core } = withoutNegations(expression);
  if (core.kind === 'binary') return BINARY_GATES[core.op] !== undefined;
  return core.kind === 'logic' || core.kind === 'boolean' || idOf(core) !== undefined;
}

/** `mask ? false : gate` */
export function isMask(expression: Expression, idOf: NodeNamer): expression is ExpressionOf<'conditional'> {
  if (expression.kind !== 'conditional') return false;
  const { condition, ifTrue } = expression;
  return idOf(condition) !== undefined && ifTrue.kind === 'boolean' && !ifTrue.value;
}

export function ruleIn(
  expression: Expression,
  idOf: NodeNamer,
): { kind: RuleKind; members: string[] } | undefined {
  const among = (kind: RuleKind | undefined, operands: Expression[]): ReturnType<typeof ruleIn> => {
    const members = operands.flatMap((operand) => idOf(operand) ?? []);
    const areAllNames = new Set(members).size === operands.length;
    return kind && areAllNames && members.length > 1 ? { kind, members } : undefined;
  };
  if (expression.kind === 'binary' && expression.left.kind === 'call' && expression.right.kind === 'number') {
    const { left, op, right } = expression;
    return left.callee.text === 'count' ? among(COUNTS[`${op} ${right.value}`], left.args) : undefined;
  }

  const { kind, operands } = gateIn(expression, idOf);
  const plain = operands.map(withoutNegations);
  const cores = plain.map(({ core }) => core);
  const signs = plain.map(({ isNegated }) => (isNegated ? '-' : '+')).join('');
  if (kind === 'OR' && !signs.includes('-')) return among('I', cores);
  switch (`${kind} ${signs}`) {
    case 'NAND ++':
    case 'OR --':
    case 'IMPLIES +-':
      return among('E', cores);
    case 'XOR ++':
    case 'XNOR +-':
    case 'XNOR -+':
      return among('O', cores);
    case 'IMPLIES ++':
    case 'OR -+':
    case 'NAND +-':
      return among('R', cores);
    case 'OR +-':
    case 'NAND -+':
      return among('R', cores.toReversed());
    default:
      return undefined;
  }
}

export function writeRule(kind: Exclude<RuleKind, 'C'>, members: readonly string[]): string {
  if (kind === 'R') return members.join(' -> ');
  if (kind === 'I') return members.join(' || ');
  return `count(${members.join(', ')}) ${kind === 'E' ? '<=' : '=='} 1`;
}
