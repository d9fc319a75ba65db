export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type Arithmetic = '+' | '-' | '*' | '/' | '%' | 'min' | 'max' | '&' | '|' | '^';
export type Relation = 'M+' | 'M-' | 'I+' | 'I-' | 'P+' | 'P-' | 'constant' | 'steady';

/**
 * Every expression is an integer; conditions are 0 or 1. A division by zero and a `select` outside its
 * options are undefined, and so is whatever needs their value.
 */
export type Expr =
  | { kind: 'constant'; value: number }
  | { kind: 'variable'; id: number; next: boolean }
  | { kind: 'argument'; index: number }
  | { kind: 'not'; operand: Expr }
  // Never undefined: 1 where the operand is true, and 0 elsewhere.
  | { kind: 'holds'; operand: Expr }
  // So many bits of the operand's two's complement, from `low` up. Never undefined: 0 where the operand is.
  | { kind: 'bits'; operand: Expr; low: number; width: number; isSigned: boolean }
  | { kind: 'and' | 'or'; operands: Expr[] }
  | { kind: 'compare'; op: Comparison; left: Expr; right: Expr }
  | { kind: 'arithmetic'; op: Arithmetic; left: Expr; right: Expr }
  | { kind: 'choice'; condition: Expr; ifTrue: Expr; ifFalse: Expr }
  | { kind: 'select'; index: Expr; options: Expr[] }
  | { kind: 'enabled'; action: number }
  // Marks an expression with several users, so that a traversal can remember its result.
  | { kind: 'shared'; value: Expr }
  | QualitativeExpr;

export interface QualitativeExpr {
  kind: 'qualitative';
  op: Comparison | Relation;
  operands: Term[];
  /** Corresponding values, one landmark per quantity in order of appearance. */
  through: string[][];
}

export type Term =
  | { kind: 'quantity'; id: number; next: boolean }
  | { kind: 'landmark'; name: string }
  | { kind: 'rate' | 'negate' | '+' | '-' | '*'; operands: Term[] }
  | { kind: 'either'; condition: Expr; operands: Term[] };

export const ALWAYS: Expr = { kind: 'constant', value: 1 };
export const NEVER: Expr = { kind: 'constant', value: 0 };

export const OPPOSITES: Record<Comparison, Comparison> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};

export function constant(value: number): Expr {
  return { kind: 'constant', value };
}

export function variable(id: number, next = false): Expr {
  return { kind: 'variable', id, next };
}

export function negation(operand: Expr): Expr {
  return operand.kind === 'constant' ? constant(1 - operand.value) : { kind: 'not', operand };
}

/** Unlike a negation, it holds where the condition is undefined. */
export function fails(condition: Expr): Expr {
  return negation({ kind: 'holds', operand: condition });
}

/** The negation, without a `not` where that can be avoided. */
export function opposite(expr: Expr): Expr {
  if (expr.kind === 'not') return expr.operand;
  return expr.kind === 'compare' ? { ...expr, op: OPPOSITES[expr.op] } : negation(expr);
}

export function allOf(operands: Expr[]): Expr {
  return operands.length === 1 ? operands[0] : { kind: 'and', operands };
}

export function anyOf(operands: Expr[]): Expr {
  return operands.length === 1 ? operands[0] : { kind: 'or', operands };
}

export function implication(premise: Expr, conclusion: Expr): Expr {
  return anyOf([negation(premise), conclusion]);
}

export function compared(op: Comparison, left: Expr, right: Expr): Expr {
  return { kind: 'compare', op, left, right };
}

export function equality(left: Expr, right: Expr): Expr {
  return compared('==', left, right);
}

export function arithmetic(op: Arithmetic, left: Expr, right: Expr): Expr {
  return { kind: 'arithmetic', op, left, right };
}

export function plus(expr: Expr, offset: number): Expr {
  if (expr.kind === 'constant') return constant(expr.value + offset + 0);
  if (expr.kind === 'arithmetic' && expr.right.kind === 'constant' && (expr.op === '+' || expr.op === '-')) {
    return plus(expr.left, offset + (expr.op === '+' ? 1 : -1) * expr.right.value);
  }
  return offset === 0 ? expr : arithmetic(offset > 0 ? '+' : '-', expr, constant(Math.abs(offset)));
}

export function share(value: Expr): Expr {
  return childrenOf(value).length === 0 || value.kind === 'shared' ? value : { kind: 'shared', value };
}

export function childrenOf(expr: Expr): Expr[] {
  switch (expr.kind) {
    case 'not':
    case 'holds':
    case 'bits':
      return [expr.operand];
    case 'and':
    case 'or':
      return expr.operands;
    case 'compare':
    case 'arithmetic':
      return [expr.left, expr.right];
    case 'choice':
      return [expr.condition, expr.ifTrue, expr.ifFalse];
    case 'select':
      return [expr.index, ...expr.options];
    case 'shared':
      return [expr.value];
    default:
      return [];
  }
}

/** Every distinct node under the roots, parents first, in reading order. */
export function nodesOf(roots: readonly Expr[]): Expr[] {
  const seen = new Set<Expr>();
  const pending = roots.toReversed();
  for (let expr = pending.pop(); expr; expr = pending.pop()) {
    if (seen.has(expr)) continue;
    seen.add(expr);
    const children = childrenOf(expr);
    for (let i = children.length - 1; i >= 0; i--) pending.push(children[i]);
  }
  return [...seen];
}

/** The shared nodes under a root that are not known yet, each after those under it. Visiting them in turn keeps recursion shallow. */
export function sharedUnder(root: Expr, known: { has: (expr: Expr) => boolean }): Expr[] {
  const found: Expr[] = [];
  const seen = new Set<Expr>();
  const pending: [expr: Expr, isDone: boolean][] = [[root, false]];
  for (let top = pending.pop(); top; top = pending.pop()) {
    const [expr, isDone] = top;
    if (isDone) found.push(expr);
    if (isDone || seen.has(expr) || known.has(expr)) continue;
    seen.add(expr);
    if (expr.kind === 'shared') pending.push([expr, true]);
    for (const child of childrenOf(expr)) pending.push([child, false]);
  }
  return found;
}

function readsUnder(roots: readonly Expr[]): Extract<Expr, { kind: 'variable' }>[] {
  return nodesOf(roots).filter((node) => node.kind === 'variable');
}

export function variablesIn(roots: readonly Expr[]): Set<number> {
  return new Set(readsUnder(roots).map(({ id }) => id));
}

export function primedIn(expr: Expr): number[] {
  return readsUnder([expr])
    .filter(({ next }) => next)
    .map(({ id }) => id);
}

/** The parts of an expression that `&&` joins. */
export function conjunctsIn(expr: Expr): Expr[] {
  if (expr.kind === 'shared') return conjunctsIn(expr.value);
  return expr.kind === 'and' ? expr.operands.flatMap(conjunctsIn) : [expr];
}

/** The two sides, if the expression gives a variable or an array element a value that is known before the step. */
export function asAssignment(expr: Expr): { place: Expr; value: Expr } | undefined {
  const isPlace = (node: Expr): boolean =>
    node.kind === 'variable'
      ? node.next
      : node.kind === 'select' && primedIn(node.index).length === 0 && node.options.every(isPlace);
  const isOne =
    expr.kind === 'compare' && expr.op === '==' && isPlace(expr.left) && primedIn(expr.right).length === 0;
  return isOne ? { place: expr.left, value: expr.right } : undefined;
}

/** Makes a function that copies expressions, putting in what `replace` gives for a node. Sharing is kept. */
export function rewriter(replace: (node: Expr) => Expr | undefined): (expr: Expr) => Expr {
  const known = new Map<Expr, Expr>();
  function rewrite(expr: Expr): Expr {
    if (!known.has(expr)) known.set(expr, replace(expr) ?? copy(expr));
    return known.get(expr)!;
  }
  function copy(expr: Expr): Expr {
    switch (expr.kind) {
      case 'not':
      case 'holds':
      case 'bits':
        return { ...expr, operand: rewrite(expr.operand) };
      case 'and':
      case 'or':
        return { ...expr, operands: expr.operands.map(rewrite) };
      case 'compare':
      case 'arithmetic':
        return { ...expr, left: rewrite(expr.left), right: rewrite(expr.right) };
      case 'choice':
        return {
          ...expr,
          condition: rewrite(expr.condition),
          ifTrue: rewrite(expr.ifTrue),
          ifFalse: rewrite(expr.ifFalse),
        };
      case 'select':
        return { ...expr, index: rewrite(expr.index), options: expr.options.map(rewrite) };
      case 'shared':
        return { ...expr, value: rewrite(expr.value) };
      default:
        return expr;
    }
  }
  return rewrite;
}

/** What a condition on a step says of one state, if that is both before and after it. */
export function withoutPrimes(expr: Expr): Expr {
  const unprimed = (term: Term): Term => {
    if (term.kind === 'quantity') return { ...term, next: false };
    return term.kind === 'landmark' ? term : { ...term, operands: term.operands.map(unprimed) };
  };
  return rewriter((node) => {
    if (node.kind === 'qualitative') return { ...node, operands: node.operands.map(unprimed) };
    return node.kind === 'variable' ? variable(node.id) : undefined;
  })(expr);
}

/** A term and all its parts, in reading order. */
export function termsIn(term: Term): Term[] {
  return 'operands' in term ? [term, ...term.operands.flatMap(termsIn)] : [term];
}

export function quantitiesIn(term: Term): number[] {
  return termsIn(term).flatMap((part) => (part.kind === 'quantity' ? [part.id] : []));
}

/** The comparisons and relations of quantities under the roots, those in the conditions of terms included. */
export function qualitativesIn(roots: readonly Expr[]): QualitativeExpr[] {
  return nodesOf(roots).flatMap((node) => {
    if (node.kind !== 'qualitative') return [];
    const conditions = node.operands
      .flatMap(termsIn)
      .flatMap((term) => (term.kind === 'either' ? [term.condition] : []));
    return [node, ...qualitativesIn(conditions)];
  });
}
