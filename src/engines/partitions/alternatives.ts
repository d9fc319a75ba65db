import {
  anyOf,
  compared,
  constant,
  type Expr,
  fails,
  negation,
  nodesOf,
  opposite,
  rewriter,
} from '../../model/expr.ts';

/** One way in which a condition can hold. */
export interface Alternative {
  /** What makes it hold, which may split further. */
  reasons: Expr[];
  /** What keeps it apart from the other ways. */
  provisos: Expr[];
}

const TRUTHS = new Set<Expr['kind']>(['not', 'and', 'or', 'compare']);

/** Ways that exclude each other, and of which one applies wherever the condition holds. Undefined for one that does not split. */
export function alternativesOf(expr: Expr): Alternative[] | undefined {
  if (expr.kind === 'shared') return only([expr.value]);
  if (expr.kind === 'and') return only(expr.operands);
  if (expr.kind === 'or') return waysOfDisjunction(expr.operands);
  return (expr.kind === 'not' ? waysOfNegation(unshared(expr.operand)) : undefined) ?? waysOfAtom(expr);
}

function only(reasons: Expr[]): Alternative[] {
  return [{ reasons, provisos: [] }];
}

function unshared(expr: Expr): Expr {
  return expr.kind === 'shared' ? unshared(expr.value) : expr;
}

export function isProviso(literal: Expr): boolean {
  return literal.kind === 'not' && literal.operand.kind === 'holds';
}

function waysOfNegation(operand: Expr): Alternative[] | undefined {
  if (operand.kind === 'or') return only(operand.operands.map(negation));
  if (operand.kind === 'and') return eachAlone(operand.operands.map(negation));
  return TRUTHS.has(operand.kind) ? only([opposite(operand)]) : undefined;
}

function waysOfDisjunction(operands: Expr[]): Alternative[] {
  const [first, conclusion] = operands;
  if (operands.length !== 2 || first.kind !== 'not') return eachAlone(operands);
  // An implication.
  return [
    { reasons: [first.operand, conclusion], provisos: [] },
    { reasons: [first], provisos: [] },
  ];
}

/** Each operand alone, and then each as the first of several. All combinations would be too many. */
function eachAlone(operands: Expr[]): Alternative[] {
  const alone = operands.map((operand, i) => ({
    reasons: [operand],
    provisos: operands.filter((_, other) => other !== i).map(fails),
  }));
  const several = operands.slice(0, -1).map((operand, i) => ({
    reasons: [],
    provisos: [operand, ...operands.slice(0, i).map(fails), anyOf(operands.slice(i + 1))],
  }));
  return [...alone, ...several];
}

function waysOfAtom(atom: Expr): Alternative[] | undefined {
  for (const node of nodesOf([atom])) {
    const fork = forkAt(node, node === atom || atom.kind !== 'compare');
    if (!fork) continue;
    const using = (value: Expr): Expr => rewriter((each) => (each === node ? value : undefined))(atom);
    return [
      { reasons: [fork.condition, using(fork.ifTrue)], provisos: [] },
      { reasons: [using(fork.ifFalse)], provisos: [fails(fork.condition)] },
    ];
  }
  return undefined;
}

/** A conditional, `min`, `max`, or a condition that is used as a value, as in `low' == (level < 3)`. */
function forkAt(
  node: Expr,
  isCondition: boolean,
): Record<'condition' | 'ifTrue' | 'ifFalse', Expr> | undefined {
  if (node.kind === 'choice') return node;
  if (node.kind === 'arithmetic' && (node.op === 'min' || node.op === 'max')) {
    const { op, left, right } = node;
    return { condition: compared(op === 'min' ? '<=' : '>=', left, right), ifTrue: left, ifFalse: right };
  }
  const isValue = !isCondition && TRUTHS.has(node.kind);
  return isValue ? { condition: node, ifTrue: constant(1), ifFalse: constant(0) } : undefined;
}
