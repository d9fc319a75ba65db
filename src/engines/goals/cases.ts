import type { StateSets } from '../../encoding/state-sets.ts';
import { evaluate } from '../../model/evaluate.ts';
import {
  allOf,
  anyOf,
  compared,
  constant,
  type Expr,
  negation,
  opposite,
  plus,
  variable,
  variablesIn,
} from '../../model/expr.ts';
import type { Variable } from '../../model/model.ts';
import { LAST_CALL } from '../../model/queries.ts';
import { boundsOf, type Codes, everyCode, sizeOf } from '../../model/types.ts';
import { not, type Predicate, TRUE } from '../../solvers/logic.ts';
import { widenObservation } from './observation.ts';

// A set of states as a condition that people can read.

/** Conditions that hold together. */
export type Case = Expr[];

export interface Wording {
  /** Outside this set the condition may say anything. */
  care: Predicate;
  /** Comparisons that may help, beside the values of single variables. */
  hints?: readonly Expr[];
  mostCases: number;
}

/** Few cases that together make up the set, each as wide as it can be; undefined if it takes too many. It has safe points. */
export function casesOf(
  sets: StateSets,
  set: Predicate,
  { care, hints = [], mostCases }: Wording,
): Case[] | undefined {
  const { logic, encoding } = sets;
  const { model, layout } = encoding;
  const [inside, outside] = [set, not(set)].map((side) => sets.hold(logic.and(care, side)));
  const relations = [...hints, ...sets.relationsIn(set)].map((expr) => ({
    expr,
    holding: sets.of(encoding.holds(expr)),
  }));
  const ids = [
    ...new Set([...sets.variablesIn(set), ...variablesIn(relations.map(({ expr }) => expr))]),
  ].sort((a, b) => b - a);
  const fields = ids.map((id) => layout.current[id]);
  const all = (parts: readonly { holding: Predicate }[]): Predicate =>
    parts.reduce((both, { holding }) => logic.and(both, holding), TRUE);

  function caseAround(codes: number[]): { conditions: Case; holding: Predicate } {
    const state = model.variables.map((_, id) => codes[ids.indexOf(id)] ?? 0);
    const literals = relations.flatMap(({ expr, holding }) => {
      const truth = evaluate(expr, { state });
      if (truth === undefined) return [];
      return truth ? { expr, holding } : { expr: contrary(expr), holding: not(holding) };
    });
    const plain = widest(codes, []);
    const related =
      literals.length > 0 && !logic.implies(inside, plain.holding) ? widest(codes, literals) : plain;
    return logic.implies(logic.and(inside, related.holding), plain.holding) ? plain : related;
  }

  function widest(codes: number[], given: typeof relations): ReturnType<typeof caseAround> {
    const { seen, pieces } = widenObservation(sets, fields, codes, logic.and(outside, all(given)));
    let literals = given;
    for (const literal of given) {
      const others = literals.filter((other) => other !== literal);
      if (!logic.intersects(outside, logic.and(seen, all(others)))) literals = others;
    }
    const ranges = ids.map((id, i) => (pieces[i] ? conditionsFor(model.variables[id], id, pieces[i]) : []));
    return {
      conditions: [...ranges.reverse().flat(), ...literals.map(({ expr }) => expr)],
      holding: logic.and(seen, all(literals)),
    };
  }

  let cases: ReturnType<typeof caseAround>[] = [];
  for (let rest = inside; !logic.isEmpty(rest); rest = sets.minus(rest, cases.at(-1)!.holding)) {
    if (cases.length === 2 * mostCases) return undefined;
    cases.push(caseAround(sets.choose(rest, fields)));
  }
  for (const each of cases) {
    const others = cases.filter((other) => other !== each);
    if (logic.implies(inside, sets.union(others.map(({ holding }) => holding)))) cases = others;
  }
  return cases.length > mostCases ? undefined : cases.map(({ conditions }) => conditions);
}

/** By its own cases or by those that it excludes, whichever is shorter. */
export function conditionFor(sets: StateSets, set: Predicate, wording: Wording): Expr | undefined {
  const included = casesOf(sets, set, wording);
  if (included && included.length <= 1) return anyOf(included.map(conjunctionOf));
  const excluded = casesOf(sets, not(set), wording);
  if (excluded && excluded.flat().length < (included?.flat().length ?? Infinity)) {
    return conjunctionOf(excluded.map(denialOf));
  }
  return included && anyOf(included.map(conjunctionOf));
}

/** Two bounds that meet become an equation. */
export function conjunctionOf(conditions: readonly Expr[]): Expr {
  const texts = new Set(conditions.map((expr) => JSON.stringify(expr)));
  return allOf(
    conditions.flatMap((expr) => {
      if (expr.kind !== 'compare' || (expr.op !== '<=' && expr.op !== '>=')) return expr;
      const isMet = texts.has(JSON.stringify({ ...expr, op: expr.op === '<=' ? '>=' : '<=' }));
      return !isMet ? expr : expr.op === '<=' ? { ...expr, op: '==' } : [];
    }),
  );
}

export function denialOf(conditions: Case): Expr {
  return anyOf(conditions.map(contrary));
}

/** Bounds stay inclusive, so that two that meet can be seen to. */
function contrary(expr: Expr): Expr {
  if (expr.kind === 'compare' && expr.op === '<=') return compared('>=', expr.left, plus(expr.right, 1));
  if (expr.kind === 'compare' && expr.op === '>=') return compared('<=', expr.left, plus(expr.right, -1));
  return opposite(expr);
}

export function conditionsFor({ name, type }: Variable, id: number, codes: Codes): Expr[] {
  const subject = variable(id);
  const is = (op: '==' | '!=' | '>=' | '<=', code: number): Expr => compared(op, subject, constant(code));
  const { min, max } = Array.isArray(codes) ? { min: codes[0], max: codes.at(-1)! } : codes;
  if (type.kind === 'bool') return [min === 1 ? subject : negation(subject)];
  if (min === max) return [is('==', min)];
  const isNamed = type.kind === 'enum' || name === LAST_CALL;
  if (Array.isArray(codes) && (isNamed || codes.length <= max - min)) {
    const isMostOfIt = 2 * codes.length > sizeOf(type);
    return isMostOfIt
      ? everyCode(type).flatMap((code) => (codes.includes(code) ? [] : is('!=', code)))
      : [anyOf(codes.map((code) => is('==', code)))];
  }
  return [
    ...(min > boundsOf(type).min ? [is('>=', min)] : []),
    ...(max < boundsOf(type).max ? [is('<=', max)] : []),
  ];
}
