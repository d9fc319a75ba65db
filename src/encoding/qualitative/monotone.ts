import { type Diagnostic, warning } from '../../model/diagnostic.ts';
import {
  allOf,
  type Expr,
  implication,
  quantitiesIn,
  type QualitativeExpr,
  rewriter,
  type Term,
  variable,
} from '../../model/expr.ts';
import type { Clause, Model, Variable } from '../../model/model.ts';
import { codeOf, everyCode } from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { splitConstraints } from './laws.ts';
import { all, clause, is } from './logic.ts';

function isOnEnum({ variables }: Model, { op, operands }: QualitativeExpr): boolean {
  return (
    op.startsWith('M') && operands.flatMap(quantitiesIn).some((id) => variables[id].type.kind === 'enum')
  );
}

/**
 * Replaces each `M+` and `M-` on an enum by plain constraints. The unknown function is a row of frozen
 * variables, one for each value of the cause, so that it is the same function in every state.
 */
export function withoutMonotoneEnums(model: Model): Model {
  const variables = [...model.variables];
  const initial: Clause[] = [...model.initial];

  function replace(node: QualitativeExpr): Expr {
    const [cause, effect] = node.operands.map((operand) => quantitiesIn(operand)[0]);
    const [causeType, effectType] = [variables[cause].type, variables[effect].type];
    const [atMost, atLeast] = node.op === 'M+' ? (['<=', '>='] as const) : (['>=', '<='] as const);
    const parts = node.through.map(([from, to]) => {
      const [x, y] = [codeOf(causeType, from), codeOf(effectType, to)];
      const below = implication(is(variable(cause), '<=', x), is(variable(effect), atMost, y));
      return allOf([below, implication(is(variable(cause), '>=', x), is(variable(effect), atLeast, y))]);
    });
    // A quantity may pass a step of the function anywhere within an interval.
    if (causeType.kind === 'quantity') return all(...parts);

    const { name, span } = variables[effect];
    const row = everyCode(causeType).map((code) => {
      const entry: Variable = {
        name: `${name} at ${code}`,
        base: name,
        indices: [],
        type: effectType,
        span,
        role: 'bookkeeping',
        stored: true,
      };
      return variable(
        variables.push({ ...entry, type: { kind: 'range', min: 0, max: everyCode(effectType).length - 1 } }) -
          1,
      );
    });
    initial.push(
      clause(
        all(...row.slice(1).map((later, i) => is(row[i], atMost, later))),
        `${node.op} is monotonic`,
        span,
      ),
    );
    parts.push(is(variable(effect), '==', { kind: 'select', index: variable(cause), options: row }));
    if (effectType.kind !== 'quantity') return all(...parts);
    const held: Term = { kind: 'quantity', id: effect, next: false };
    return allOf([{ kind: 'qualitative', op: 'steady', operands: [held], through: [] }, all(...parts)]);
  }

  const rewrite = rewriter((node) =>
    node.kind === 'qualitative' && isOnEnum(model, node) ? replace(node) : undefined,
  );
  const hasAny = splitConstraints(model.constraints).laws.some(({ node }) => isOnEnum(model, node));
  return hasAny
    ? {
        ...model,
        constraints: model.constraints.map((each) => ({ ...each, expr: rewrite(each.expr) })),
        variables,
        initial,
      }
    : model;
}

/** A monotonic link from something that only ever switches is often meant to be an influence. */
export function monotoneHints(model: Model): Diagnostic[] {
  const { laws } = splitConstraints(model.constraints);
  const steady = new Set(
    laws.filter(({ node }) => node.op === 'steady').flatMap(({ node }) => quantitiesIn(node.operands[0])),
  );
  return laws.flatMap(({ node: { op, operands }, span }) => {
    const [cause, effect] = operands.map((term) => (term.kind === 'quantity' ? term.id : -1));
    const [from, to] = [model.variables[cause], model.variables[effect]];
    if (!op.startsWith('M') || !from || to?.type.kind !== 'quantity') return [];
    if (from.type.kind !== 'enum' && !(steady.has(cause) && to.type.saturating)) return [];
    const change = op === 'M+' ? 'fill' : 'drain';
    const message = `${quoted(to.name)} will jump when ${quoted(from.name)} does, and never ${change}. For that, give it an influence, I${op[1]}(…), or a rate.`;
    return [warning('monotone-hint', span, message)];
  });
}
