import { allOf, ALWAYS, anyOf, constant, type Expr } from '../../model/expr.ts';
import type { Table } from '../../model/model.ts';
import { BOOL, boundsOf, INT, type ScalarType } from '../../model/types.ts';
import { countOf } from '../../model/wording.ts';
import { Problem, problem } from '../problem.ts';
import type { ExpressionOf, Member, Row, SetSyntax } from '../syntax/tree.ts';
import { type Env, mismatch } from './env.ts';
import { checkAlike, checkAs, checkExpression, checkScalar } from './expressions.ts';
import { comparison, constantOf, shared, total } from './operators.ts';
import { Scope } from './scope.ts';
import { areCompatible, describeKind, isNumeric, scalar, type Typed, typeOf } from './typed.ts';
import { lookUpFiniteType } from './types.ts';

export function checkMembership(env: Env, { value: syntax, set }: ExpressionOf<'in'>): Expr {
  const value = shared(checkExpression(env, syntax));
  if (set.kind === 'members') return matches(env, value, set.members);
  const type = lookUpFiniteType(env, set.path);
  if (value.kind !== 'scalar' || !areCompatible(value.type, type)) {
    throw mismatch(env, syntax, value, describeKind(type));
  }
  const { min, max } = boundsOf(type);
  const number = scalar(INT, value.expr);
  return allOf([
    comparison(env, syntax, '>=', number, scalar(INT, constant(min))),
    comparison(env, syntax, '<=', number, scalar(INT, constant(max))),
  ]);
}

function matches(env: Env, value: Typed, members: readonly Member[]): Expr {
  const type = typeOf(value);
  const tests = members.map(({ low, high }) => {
    if (!high) return comparison(env, low, '==', value, checkAs({ ...env, sides: [low] }, low, type));
    return allOf([
      comparison(env, low, '>=', value, checkAs(env, low, type)),
      comparison(env, high, '<=', value, checkAs(env, high, type)),
    ]);
  });
  return anyOf(tests);
}

export function checkTable(env: Env, { columns, rows, span: place }: ExpressionOf<'table'>): Expr {
  const values = columns.map((column) => shared(checkExpression(env, column)));
  const checkRow = ({ cells, span }: Row): Table['rows'][number] => {
    if (cells.length !== columns.length) {
      const message = `This row has ${countOf(cells.length, 'cell')}, but the table has ${countOf(columns.length, 'column')}.`;
      throw problem('arity', span, message);
    }
    return { cells: cells.map((cell, i) => (cell ? matches(env, values[i], cell) : ALWAYS)), span };
  };
  const checked = env.context.attemptEach(rows, checkRow);
  if (checked.length < rows.length) throw new Problem();
  const expr = anyOf(checked.map(({ cells }) => allOf(cells.filter((cell) => cell !== ALWAYS))));
  const scalars = values.flatMap((value, i) =>
    value.kind === 'scalar'
      ? { text: env.context.textOf(columns[i]), expr: value.expr, type: value.type }
      : [],
  );
  if (scalars.length === values.length) {
    env.context.tables.set(expr, { when: ALWAYS, columns: scalars, rows: checked, span: place });
  }
  return expr;
}

export function checkQuantifier(env: Env, { op, bound, set, body }: ExpressionOf<'quantifier'>): Typed {
  const instances = valuesIn(env, set).map((value) => {
    const scope = new Scope(env.scope);
    const source = { ...bound.span, end: set.span.end };
    env.context.declare(scope, 'value', {
      kind: 'local',
      name: bound,
      sort: 'bound variable',
      source,
      value,
    });
    return checkScalar({ ...env, scope }, body, op === 'sum' ? INT : BOOL);
  });
  if (op === 'count' || op === 'sum') return scalar(INT, total(instances));
  return scalar(BOOL, op === 'all' ? allOf(instances) : anyOf(instances));
}

function valuesIn(env: Env, set: SetSyntax): Typed[] {
  const between = (type: ScalarType, min: number, max: number): Typed[] => {
    const length = Math.max(0, max - min + 1);
    env.context.spend(set.span, length);
    return Array.from({ length }, (_, offset) =>
      scalar(isNumeric(type) ? INT : type, constant(min + offset)),
    );
  };
  if (set.kind === 'named') {
    const type = lookUpFiniteType(env, set.path);
    return between(type, boundsOf(type).min, boundsOf(type).max);
  }
  if (set.members.length === 0) return [];
  const ends = checkAlike(
    env,
    set.members.flatMap(({ low, high }) => [low, high ?? low]),
  );
  return set.members.flatMap(({ low, high }, i) => {
    const first = ends[2 * i];
    if (!high) return [shared(first)];
    if (first.kind !== 'scalar') throw mismatch(env, low, first, 'a number');
    return between(first.type, constantOf(env, low, first), constantOf(env, high, ends[2 * i + 1]));
  });
}
