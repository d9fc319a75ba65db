import { type Expr, qualitativesIn, quantitiesIn, type Term, termsIn, variablesIn } from './expr.ts';
import type { Model } from './model.ts';
import { isDerived } from './queries.ts';

// A relation between quantities does not say which of them it sets. This works that out, by causal ordering.

/** Variables and quantities alike, in reading order. */
export function mentionedIn(expr: Expr): number[] {
  const quantities = qualitativesIn([expr]).flatMap(({ operands }) => operands.flatMap(quantitiesIn));
  return [...new Set([...quantities, ...variablesIn([expr])])];
}

/** For each demand of the constraints, the variable that it sets, if any. */
export function settersAmong({ variables }: Model, demands: readonly Expr[]): Map<Expr, number> {
  const setters = new Map<Expr, number>();
  const states = new Set(demands.flatMap((demand) => [...movedBy(demand), ...fixedBy(demand)]));
  const unknown = new Set([...variables.keys()].filter((id) => isDerived(variables[id]) && !states.has(id)));
  const unknownIn = (demand: Expr): number[] => candidatesOf(demand).filter((id) => unknown.has(id));
  const isOutside = (id: number): boolean => ['input', 'uncontrolled'].includes(variables[id].role);
  const moves = (demand: Expr): number[] => movedBy(demand).filter((id) => !isOutside(id));

  let open = demands.filter((demand) => mentionedIn(demand).length > 1 && isEquation(demand));
  for (;;) {
    open = open.filter((demand) => unknownIn(demand).length > 0);
    if (open.length === 0) break;
    // An equation for a rate defines something else only if no other equation does.
    const plain = open.filter((demand) => moves(demand).length === 0);
    const forced = plain.filter((demand) => unknownIn(demand).length === 1);
    const taken = forced.length > 0 ? forced : [plain[0] ?? open[0]];
    for (const demand of taken) setters.set(demand, unknownIn(demand)[0]);
    for (const demand of taken) unknown.delete(setters.get(demand)!);
  }

  for (const demand of demands.filter((each) => !setters.has(each))) {
    const candidates = candidatesOf(demand);
    const isSolved = (id: number): boolean => isDerived(variables[id]) && !states.has(id);
    const subject = moves(demand)[0] ?? candidates.find(isSolved) ?? candidates.find((id) => !isOutside(id));
    if (subject !== undefined) setters.set(demand, subject);
  }
  return setters;
}

function isEquation(demand: Expr): boolean {
  return 'op' in demand && /^(==|M|P)/.test(demand.op);
}

/** The quantities whose rates it gives. */
function movedBy(demand: Expr): number[] {
  if (demand.kind !== 'qualitative') return [];
  if (demand.op.startsWith('I')) return quantitiesIn(demand.operands[1]);
  return demand.operands
    .flatMap(termsIn)
    .filter(({ kind }) => kind === 'rate')
    .flatMap(quantitiesIn);
}

function fixedBy(demand: Expr): number[] {
  return demand.kind === 'qualitative' && demand.op === 'constant' ? quantitiesIn(demand.operands[0]) : [];
}

/** What it might set, the likeliest first: an effect, or what stands alone on one side, or else on the left. */
function candidatesOf(demand: Expr): number[] {
  const isAlone = ({ kind }: Term): boolean => kind === 'quantity';
  if (demand.kind === 'compare') return [...new Set([demand.left, demand.right].flatMap(mentionedIn))];
  if (demand.kind !== 'qualitative') return mentionedIn(demand);
  const { op, operands } = demand;
  if (op.startsWith('P')) return quantitiesIn(operands[1]);
  const likeliest = op.startsWith('M') ? [operands[1]] : operands.filter(isAlone);
  return [...new Set([...likeliest.flatMap(quantitiesIn), ...mentionedIn(demand)])];
}
