import type { Relation } from '../../model/expr.ts';
import type { Declaration, DeclarationOf, Expression, ParsedFile } from '../syntax/tree.ts';
import { type ConditionPlace } from './clauses.ts';
import { addDeclaration } from './declarations.ts';
import { inSequence, insert, removeStatement, replace, sourceOf, type TextEdit } from './text.ts';

/** A constraint, with the blocks that it stands in. */
export interface ConstraintSyntax {
  declaration: DeclarationOf<'constraint'>;
  /** The innermost, if any. */
  block?: DeclarationOf<'when'>;
  component?: DeclarationOf<'component'>;
}

export function constraintsOf({ declarations }: ParsedFile): ConstraintSyntax[] {
  const within = (
    list: readonly Declaration[],
    around: Omit<ConstraintSyntax, 'declaration'>,
  ): ConstraintSyntax[] =>
    list.flatMap((each) => {
      if (each.kind === 'when') return within(each.body, { ...around, block: each });
      if (each.kind === 'component') return within(each.body, { component: each });
      return each.kind === 'constraint' ? [{ ...around, declaration: each }] : [];
    });
  return within(declarations, {});
}

export type LinkKind = Exclude<Relation, 'constant' | 'steady'> | 'rate' | '-rate';

/** A relation of one cause and one effect, each as source text. */
export interface Link {
  kind: LinkKind;
  cause: string;
  effect: string;
}

export function writeLink({ kind, cause, effect }: Link): string {
  if (kind === 'rate' || kind === '-rate') return `rate(${effect}) == ${kind === 'rate' ? '' : '-'}${cause}`;
  return `${kind}(${cause}, ${effect})`;
}

export function linkIn(file: ParsedFile, { body }: DeclarationOf<'constraint'>): Link | undefined {
  const linking = (kind: LinkKind, cause: Expression, effect: Expression): Link | undefined =>
    cause.kind === 'path' && effect.kind === 'path'
      ? { kind, cause: sourceOf(file, cause), effect: sourceOf(file, effect) }
      : undefined;
  if (body.kind === 'relation') {
    return body.args.length === 2 ? linking(body.op as LinkKind, body.args[0], body.args[1]) : undefined;
  }
  if (body.kind !== 'binary' || body.op !== '==') return undefined;
  const { left, right } = body;
  if (left.kind !== 'call' || left.callee.text !== 'rate' || left.args.length !== 1) return undefined;
  const isNegated = right.kind === 'unary' && right.op === '-';
  return linking(isNegated ? '-rate' : 'rate', isNegated ? right.operand : right, left.args[0]);
}

export function addConstraint(file: ParsedFile, body: string, condition?: string): TextEdit {
  const text = `constraint ${body}`;
  return addDeclaration(file, 'constraint', condition ? `when ${condition} { ${text} }` : text);
}

/** A block goes with its last constraint. */
export function removeConstraint(file: ParsedFile, { declaration, block }: ConstraintSyntax): TextEdit {
  return removeStatement(file, block?.body.length === 1 ? block : declaration);
}

/** Each tuple is a list of source texts. */
export function setCorrespondences(
  { body, span }: DeclarationOf<'constraint'>,
  tuples: readonly string[][],
): TextEdit {
  const written = tuples.map((tuple) => `(${tuple.join(', ')})`).join(', ');
  return { start: body.span.end, end: span.end, text: written && ` through ${written}` };
}

/** Where the condition stands under which a constraint holds. Without one, a block is put around it. */
export function conditionPlace(file: ParsedFile, { declaration, block }: ConstraintSyntax): ConditionPlace {
  const { start, end } = declaration.span;
  return {
    condition: block?.condition,
    create: (text) => [insert(start, `when ${text} { `), insert(end, ' }')],
    clear: () => [
      replace(
        block!,
        file.text.slice(block!.condition.span.end, block!.span.end).replace(/^\s*\{\s*|\s*\}$/g, ''),
      ),
    ],
  };
}

function unconditional(file: ParsedFile): DeclarationOf<'constraint'>[] {
  return constraintsOf(file).flatMap(({ declaration, block, component }) =>
    block || component ? [] : declaration,
  );
}

/** The `constraint effect == …` that a further term can join. */
export function equationFor(file: ParsedFile, effect: string): DeclarationOf<'constraint'> | undefined {
  return unconditional(file).find(
    ({ body }) => body.kind === 'binary' && body.op === '==' && sourceOf(file, body.left) === effect,
  );
}

/** Corresponding values list every quantity, so those of an equation cannot outlive a new term. */
export function addTerm(file: ParsedFile, effect: string, op: '+' | '-' | '*', cause: string): TextEdit {
  const equation = equationFor(file, effect);
  if (equation?.body.kind !== 'binary') {
    return addConstraint(file, `${effect} == ${op === '-' ? '-' : ''}${cause}`);
  }
  const { right } = equation.body;
  const old = sourceOf(file, right);
  const isLoose = right.kind === 'conditional' || (op === '*' && right.kind === 'binary' && right.op !== '*');
  return {
    start: right.span.start,
    end: equation.span.end,
    text: `${isLoose ? `(${old})` : old} ${op} ${cause}`,
  };
}

export type Stillness = 'constant' | 'steady';

export function stillnessOf(
  file: ParsedFile,
  name: string,
): { op: Stillness; declaration: Declaration } | undefined {
  for (const declaration of unconditional(file)) {
    const { body } = declaration;
    const isIt = body.kind === 'relation' && body.args.length === 1 && sourceOf(file, body.args[0]) === name;
    if (isIt) return { op: body.op as Stillness, declaration };
  }
  return undefined;
}

export function setStillness(file: ParsedFile, name: string, op?: Stillness): TextEdit {
  const old = stillnessOf(file, name);
  return inSequence(file, [
    () => (old ? removeStatement(file, old.declaration) : []),
    (current) => (op ? addConstraint(current, `${op}(${name})`) : []),
  ]);
}
