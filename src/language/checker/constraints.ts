import type { Span } from '../../model/diagnostic.ts';
import {
  allOf,
  type Expr,
  implication,
  type QualitativeExpr,
  quantitiesIn,
  share,
  type Term,
} from '../../model/expr.ts';
import type { Clause } from '../../model/model.ts';
import { countOf, listOf, quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import {
  type ConstraintBody,
  type Declaration,
  type Expression,
  joinPath,
  type Path,
} from '../syntax/tree.ts';
import { type Env, mismatch } from './env.ts';
import { checkCondition, checkExpression } from './expressions.ts';
import { valueNames } from './paths.ts';

/** A constraint, or the constraints in a `when` block, each made conditional on `conditions`. */
export function checkConstraints(env: Env, syntax: Declaration, conditions: Expr[] = []): Clause[] {
  const { context, scope } = env;
  if (syntax.kind === 'when') {
    const inner = [...conditions, share(checkCondition(env, syntax.condition))];
    return context.attemptEach(syntax.body, (member) => checkConstraints(env, member, inner)).flat();
  }
  if (syntax.kind !== 'constraint') {
    throw problem('syntax', syntax.span, 'A ‘when’ block holds only constraints.');
  }

  const { body, through, label, span } = syntax;
  let expr = body.kind === 'relation' ? checkRelation(env, body) : checkCondition(env, body);
  if (through.length > 0) expr = withCorrespondingValues(env, expr, through, span);
  if (conditions.length > 0) {
    const [when, table] = [allOf(conditions), context.tables.get(expr)];
    expr = implication(when, expr);
    if (table) context.tables.set(expr, { ...table, when });
  }
  const name = label && scope.prefix + joinPath(label).text;
  const clause = { expr, text: inPart(env, context.textOf(syntax), label), span, name };
  context.conditionsOf.set(clause, conditions);
  return [clause];
}

/** The parts of one component share its text, so each says whose it is: in its label, as a fault would, or after it. */
export function inPart({ scope: { prefix } }: Env, text: string, label?: Path): string {
  if (prefix === '') return text;
  const keyword = /^constraint\s+/;
  return label && keyword.test(text)
    ? text.replace(keyword, (found) => found + prefix)
    : `${text} (in ${prefix.slice(0, -1)})`;
}

function checkRelation(env: Env, { op, args, span }: Extract<ConstraintBody, { kind: 'relation' }>): Expr {
  const arity = op === 'constant' || op === 'steady' ? 1 : 2;
  if (args.length !== arity) {
    throw problem('arity', span, `${quoted(op)} takes ${countOf(arity, 'argument')}.`);
  }
  const operands = args.map((argument): Term => {
    const value = checkExpression(env, argument);
    if (value.kind === 'quantity') return value.term;
    const allowsEnums = op.startsWith('M');
    if (
      allowsEnums &&
      value.kind === 'scalar' &&
      value.type.kind === 'enum' &&
      value.expr.kind === 'variable'
    ) {
      return { kind: 'quantity', id: value.expr.id, next: false };
    }
    throw mismatch(env, argument, value, allowsEnums ? 'a quantity or an enum variable' : 'a quantity');
  });
  const hasEnum = operands.some(
    (term) => term.kind === 'quantity' && env.context.variables[term.id].type.kind === 'enum',
  );
  if (hasEnum && operands.some((term) => term.kind !== 'quantity')) {
    throw problem('type', span, `Beside an enum, ${quoted(op)} takes a single variable.`);
  }
  return { kind: 'qualitative', op, operands, through: [] };
}

function withCorrespondingValues(
  { context }: Env,
  expr: Expr,
  tuples: Expression[][],
  place: Span,
): QualitativeExpr {
  if (expr.kind !== 'qualitative') {
    throw problem('type', place, '‘through’ needs a relation between quantities.');
  }
  const quantities = [...new Set(expr.operands.flatMap(quantitiesIn))].map((id) => context.variables[id]);
  const through = tuples.map((tuple) => {
    if (tuple.length !== quantities.length) {
      const names = listOf(quantities.map(({ name }) => name));
      throw problem('arity', tuple[0]?.span ?? place, `Give one value for each of ${names}.`);
    }
    return tuple.map((value, i) => {
      const { type, name } = quantities[i];
      const text =
        value.kind === 'path' ? joinPath(value.path).text : context.textOf(value).replaceAll(' ', '');
      const isOwned = type.kind === 'quantity' || type.kind === 'enum';
      const definition = isOwned && context.valuesOf.get(type)?.get(text);
      if (!definition || (type.kind === 'quantity' && !type.landmarks.includes(text))) {
        const message = `${quoted(text)} is not a landmark of ${quoted(name)}.`;
        throw context.unknown({ text, span: value.span }, message, valueNames(context, type));
      }
      context.mention(value.span, definition);
      return text;
    });
  });
  return { ...expr, through };
}
