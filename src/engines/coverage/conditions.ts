import { timelineOf } from '../../encoding/timeline.ts';
import { describeExpr } from '../../language/printer/expression.ts';
import { allOf, childrenOf, type Expr, negation } from '../../model/expr.ts';
import type { Model, Table } from '../../model/model.ts';
import { isDerived } from '../../model/queries.ts';
import { fits } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { boundsOfArguments, edgesOf } from '../partitions/boundaries.ts';
import { type Aim, aimAbout, joinedByName } from './aim.ts';
import { type Deciding, decidingConditions } from './decisions.ts';
import type { Trials } from './trials.ts';

/** Masking MC/DC: each condition of a guard or a table row decides it alone, once as true and once as false. */
export function conditionAims(trials: Trials): Aim[] {
  const { source, model } = trials;
  const uses = new Map<string, number>();
  const ofGuards = decidingConditions(trials).map(({ rule, condition, value, shown }) => {
    const name = `${source.rules[rule].name} where ${quoted(describe(source, rule, condition))} is ${value}`;
    // A guard may have the same condition in several places.
    const count = (uses.get(`${rule} ${name}`) ?? 0) + 1;
    uses.set(`${rule} ${name}`, count);
    return aimAbout(model, rule, count > 1 ? `${name} (${count})` : name, shown([]));
  });
  return [...joinedByName(ofGuards), ...source.tables.flatMap((table) => rowAims(trials, table))];
}

/** Each end of each argument's range, and each side of each comparison of numbers where that decides a guard. */
export function boundaryAims(trials: Trials): Aim[] {
  const { source, model, sideRulesOf } = trials;
  const ends = source.actions.flatMap((action, index) =>
    boundsOfArguments(action).flatMap((bound) =>
      edgesOf(source, action, bound).map(([condition]): Aim => ({
        name: `${action.name} where ${describeExpr(source, condition, index)}`,
        requirements: action.requirements ?? [],
        span: action.span,
        steps: sideRulesOf(index).map((rule) => ({ rule, condition })),
      })),
    ),
  );
  const edges = decidingConditions(trials).flatMap((each) =>
    equationsAtEdges(source, each).map((equation) => {
      const name = `${source.rules[each.rule].name} where ${describe(source, each.rule, equation)}`;
      return aimAbout(model, each.rule, name, each.shown([equation]));
    }),
  );
  return joinedByName([...edges, ...ends]);
}

function equationsAtEdges(source: Model, { rule, condition, value }: Deciding): Expr[] {
  const { action } = source.rules[rule];
  const literal = value ? condition : negation(condition);
  return edgesOf(source, action === null ? { parameters: [] } : source.actions[action], literal).flatMap(
    (equations) => equations.find((equation) => isSolvable(source, equation)) ?? [],
  );
}

/** False where its form shows that it has no solution, as for `2 * a == 99`. */
function isSolvable({ variables }: Model, equation: Expr): boolean {
  const [side, value] = childrenOf(equation);
  if (value.kind !== 'constant') return true;
  if (side.kind === 'variable') return fits(variables[side.id].type, value.value);
  const factors = side.kind === 'arithmetic' && side.op === '*' ? childrenOf(side) : [];
  return factors.every((factor) => factor.kind !== 'constant' || value.value % factor.value === 0);
}

function describe(source: Model, rule: number, expr: Expr): string {
  return describeExpr(source, expr, source.rules[rule].action ?? undefined);
}

/** The row applies, and for each of its conditions, that alone keeps it from applying. */
function rowAims({ source, model }: Trials, { when, columns, rows }: Table): Aim[] {
  const isResult = ({ expr }: Table['columns'][number], i: number): boolean =>
    i === columns.length - 1 ||
    (expr.kind === 'variable' &&
      isDerived(source.variables[expr.id]) &&
      source.variables[expr.id].role === 'output');
  const count = columns.findLastIndex((column, i) => !isResult(column, i)) + 1;
  const timeline = timelineOf(model);
  const isRead = timeline ? [when, negation(timeline.isUrgent)] : [when];

  return rows.flatMap(({ cells, span }, row) => {
    const conditions = cells.slice(0, count);
    const aim = (detail: string, state: Expr[]): Aim => ({
      name: `row ${row + 1} of the table at line ${rows[0].span.line}${detail}`,
      requirements: [],
      span,
      steps: [],
      state: allOf([...isRead, ...state]),
    });
    const missed = conditions.flatMap((cell, i) =>
      cell.kind === 'constant'
        ? []
        : aim(`, but for ${quoted(columns[i].text)}`, conditions.with(i, negation(cell))),
    );
    return [aim('', conditions), ...missed];
  });
}
