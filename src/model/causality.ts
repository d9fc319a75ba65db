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

  let open = demands.filter((demand) => isEquation(demand) || isAboutOne(demand));
  for (;;) {
    open = open.filter((demand) => unknownIn(demand).length > 0);
    if (open.length === 0) break;
    const plain = open.filter((demand) => !isAboutOne(demand) && moves(demand).length === 0);
    // A bound says least of where a value comes from, and an equation for a rate is there to give that rate.
    const taken = [
      plain.filter((demand) => unknownIn(demand).length === 1),
      open.filter((demand) => isAboutOne(demand) && isEquation(demand)),
      plain.slice(0, 1),
      open.filter(isAboutOne),
      open.slice(0, 1),
    ].find((choice) => choice.length > 0)!;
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

/** Such as `heat == MAX`, which a `when` block may demand. */
function isAboutOne(demand: Expr): boolean {
  return mentionedIn(demand).length === 1;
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
