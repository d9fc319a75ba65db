import { pastLimit } from '../../../language/limits.ts';
import { problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import type { Expr } from '../../../model/expr.ts';
import type { Formula } from '../../../model/formula.ts';
import { quoted } from '../../../model/wording.ts';
import type { Logic, Node } from '../syntax.ts';

const CONNECTIVES: Record<string, string> = {
  '!': '!',
  '&': '&&',
  '|': '||',
  '->': '->',
  '<->': '==',
  xnor: '==',
  xor: '!=',
};
const LOGICS: [RegExp, Logic[]][] = [
  [/^[AE][XFGU]$/, ['ctl', 'compute']],
  [/^[XYZGHFOUSVT]$/, ['ltl']],
  [/^M(IN|AX)$/, ['compute']],
];
const KEYWORDS = { invariant: 'INVARSPEC', ctl: 'SPEC', ltl: 'LTLSPEC', compute: 'COMPUTE', psl: 'PSLSPEC' };

/** Each step of a bound is a variable of the tableau. */
const LONGEST_LTL_BOUND = 500;
const MOST_NAMED_PARTS = 200;

export interface Conditions {
  /** For a largest part without temporal operators. */
  whole: (node: Node) => Expr;
  /** For a part of that, which is only pointed at. Undefined if it is no boolean. */
  part: (node: Node) => Expr | undefined;
}

export function atom(expr: Expr, span: Span): Formula {
  return { op: 'atom', operands: [], expr, span };
}

export function formulaOf(root: Node, logic: Logic, conditions: Conditions): Formula {
  let named = 0;

  function condition(node: Node, expr: Expr): Formula {
    const { op, span } = node;
    const isSplit = op in CONNECTIVES && (named += node.operands.length) < MOST_NAMED_PARTS;
    const parts = isSplit ? node.operands.map(conditions.part) : [undefined];
    if (parts.includes(undefined)) return atom(expr, span);
    return {
      op: CONNECTIVES[op],
      operands: node.operands.map((operand, i) => condition(operand, parts[i]!)),
      expr,
      span,
    };
  }

  function visit(node: Node): Formula {
    const { op, span, bounds } = node;
    if (!node.isTemporal) return condition(node, conditions.whole(node));
    checkOperator(node, logic);
    checkBounds(node, logic);
    return {
      op: op === 'V' ? 'R' : (CONNECTIVES[op] ?? op),
      operands: node.operands.map(visit),
      bounds,
      span,
    };
  }
  return visit(root);
}

function checkOperator({ op, span }: Node, logic: Logic): void {
  if (op in CONNECTIVES) return;
  const logics = LOGICS.find(([pattern]) => pattern.test(op))?.[1];
  if (!logics) {
    throw problem(
      'type',
      span,
      'A temporal operator can stand only under others, and under ! & | xor xnor -> <->.',
    );
  }
  if (!logics.includes(logic)) {
    throw problem(
      'type',
      span,
      `${quoted(op)} does not belong in ${KEYWORDS[logic]}, but in ${KEYWORDS[logics[0]]}.`,
    );
  }
}

function checkBounds({ bounds, span }: Node, logic: Logic): void {
  if (!bounds) return;
  const { min, max } = bounds;
  if (min < 0 || min > max) throw problem('type', span, 'These bounds must be in order, and not negative.');
  if (logic === 'ltl' && (Number.isFinite(max) ? max : min) > LONGEST_LTL_BOUND) {
    throw pastLimit(span, LONGEST_LTL_BOUND, 'steps for a bound in LTL');
  }
}
