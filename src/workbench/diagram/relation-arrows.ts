import type { ConstraintSyntax } from '../../language/edits/relations.ts';
import { sourceOf } from '../../language/edits/text.ts';
import type { ParsedFile } from '../../language/syntax/tree.ts';
import {
  type Expr,
  nodesOf,
  type QualitativeExpr,
  quantitiesIn,
  type Term,
  variablesIn,
} from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { isDerived } from '../../model/queries.ts';

/** One cause of a constraint's effect, both by their ids. */
export interface Arrow {
  cause: number;
  effect: number;
  lines: string[];
}

export interface Reading {
  arrows: Arrow[];
  /** What it says of one variable, where it has no cause. */
  note?: { variable: number; text: string };
}

const RATES: Record<string, string> = { '>': 'rises', '<': 'falls', '==': 'is still' };

/** A constraint as arrows. Its effect is a table's last column, the left side of `==`, or a relation's second argument. */
export function readConstraint(
  model: Model,
  expr: Expr,
  file: ParsedFile,
  { declaration, block }: ConstraintSyntax,
): Reading {
  const [condition, body] = block && expr.kind === 'or' ? expr.operands : [undefined, expr];
  const { arrows, note } =
    body.kind === 'qualitative' ? readRelation(body) : readCondition(model, body, declaration);
  const effect = note?.variable ?? arrows[0]?.effect;
  if (!condition || effect === undefined) return { arrows, note };
  const switches = idsIn(condition).map((cause) => ({
    cause,
    effect,
    lines: [...(note ? [note.text] : []), `when ${sourceOf(file, block!.condition)}`],
  }));
  return { arrows: [...arrows, ...switches] };
}

/** Variables and quantities alike, in reading order. */
function idsIn(expr: Expr): number[] {
  const ids = nodesOf([expr]).flatMap((node) =>
    node.kind === 'qualitative'
      ? node.operands.flatMap(quantitiesIn)
      : node.kind === 'variable'
        ? node.id
        : [],
  );
  return [...new Set(ids)];
}

function readRelation({ op, operands }: QualitativeExpr): Reading {
  const [left, right] = operands;
  if (/^[MIP]/.test(op)) {
    const [effect] = quantitiesIn(right);
    return { arrows: quantitiesIn(left).map((cause) => ({ cause, effect, lines: [op.replace('-', '−')] })) };
  }
  if (!right) return { arrows: [], note: { variable: quantitiesIn(left)[0], text: op } };

  const parts = [...partsOf(left, -1), ...partsOf(right, 1)];
  const effect = parts.find(({ isRate }) => isRate) ?? parts[0];
  const causes = parts.filter((part) => part !== effect);
  if (!effect) return { arrows: [] };
  if (causes.length === 0) {
    const mark = right.kind === 'landmark' ? right.name : undefined;
    const text = effect.isRate && mark === '0' ? (RATES[op] ?? `rate ${op} 0`) : `${op} ${mark ?? '…'}`;
    return { arrows: [], note: { variable: effect.id, text } };
  }
  const labelOf = ({ sign, isFactor }: Part): string => {
    const symbol = op !== '==' ? op : isFactor || effect.isFactor ? '×' : sign === effect.sign ? '−' : '+';
    return !effect.isRate ? symbol : symbol === '+' && causes.length === 1 ? 'rate' : `rate ${symbol}`;
  };
  return { arrows: causes.map((part) => ({ cause: part.id, effect: effect.id, lines: [labelOf(part)] })) };
}

interface Part {
  id: number;
  sign: number;
  isRate?: boolean;
  isFactor?: boolean;
}

function partsOf(term: Term, sign: number): Part[] {
  if (term.kind === 'quantity') return [{ id: term.id, sign }];
  if (term.kind === 'landmark') return [];
  const parts = term.operands.flatMap((operand, i) =>
    partsOf(operand, term.kind === 'negate' || (term.kind === '-' && i === 1) ? -sign : sign),
  );
  if (term.kind === 'rate') return parts.map((part) => ({ ...part, isRate: true }));
  return term.kind === '*' ? parts.map((part) => ({ ...part, isFactor: true })) : parts;
}

function readCondition(model: Model, expr: Expr, { body }: ConstraintSyntax['declaration']): Reading {
  const ids = idsIn(expr);
  const lastColumn = body.kind === 'table' ? body.columns.at(-1) : undefined;
  const column = lastColumn?.kind === 'path' ? lastColumn.path.at(-1)!.text : undefined;
  const side = expr.kind === 'compare' && expr.op === '==' ? idsIn(expr.left) : [];
  const isSettled = (id: number): boolean => isDerived(model.variables[id]);
  const effect =
    ids.find((id) => model.variables[id].base.split('.').at(-1) === column) ??
    side.findLast(isSettled) ??
    [...variablesIn([expr])].findLast(isSettled) ??
    ids.findLast(isSettled);
  const lines = body.kind === 'table' ? ['table'] : [];
  return {
    arrows:
      effect === undefined
        ? []
        : ids.filter((id) => id !== effect).map((cause) => ({ cause, effect, lines })),
  };
}
