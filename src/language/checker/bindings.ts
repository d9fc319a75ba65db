import type { MappedArgument, Mapping, Refinement, Variable } from '../../model/model.ts';
import { type Value, valueOf } from '../../model/types.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import { type DeclarationOf, type Expression, joinPath, type Path } from '../syntax/tree.ts';
import type { Env } from './env.ts';
import { checkExpression } from './expressions.ts';
import { lookUp, lookUpAction, tryLookUp } from './lookup.ts';
import { constantOf } from './operators.ts';
import { valueIn, valueNames } from './paths.ts';
import { type Entity, namesOf } from './scope.ts';
import { leavesOf } from './typed.ts';

// `refine` and `map` tie the model to the real system.

function idsOf(entity: Entity, path: Path): number[] {
  const { text, span } = joinPath(path);
  if (entity.kind !== 'variable') throw problem('type', span, `${quoted(text)} is not a variable.`);
  return leavesOf(entity.resolve()).flatMap((leaf) => {
    const node = leaf.kind === 'scalar' ? leaf.expr : leaf.term;
    return 'id' in node ? [node.id] : [];
  });
}

export function checkRefinement(
  env: Env,
  { subject, unit, entries, span }: DeclarationOf<'refine'>,
): Refinement {
  const { context } = env;
  const variables = idsOf(lookUp(env, 'value', subject), subject);
  const { type, base } = context.variables[variables[0]];
  const names = type.kind === 'bool' ? ['false', 'true'] : valueNames(context, type);
  const settings = context.attemptEach(
    entries.filter(({ setting }) => setting !== undefined),
    ({ name, setting }) => {
      if (setting === 0 && name.text !== 'tolerance') {
        throw problem('type', name.span, `${quoted(name.text)} must be longer than 0.`);
      }
      return [name.text, setting];
    },
  );
  const checked = context.attemptEach(
    entries.filter(({ setting }) => setting === undefined),
    ({ name, value, seconds, span: place }) => {
      if (!valueIn(context, type, name) && !names.includes(name.text)) {
        throw context.unknown(
          name,
          `${quoted(name.text)} is not a value or a landmark of ${quoted(base)}.`,
          names,
        );
      }
      return { name: name.text, value: value && checkLiteral(env, value), seconds, span: place };
    },
  );
  return { variables, unit, entries: checked, settings: Object.fromEntries(settings), span };
}

function checkLiteral(env: Env, syntax: Expression): Value {
  if (syntax.kind === 'string' || (syntax.kind === 'number' && Number.isFinite(syntax.value))) {
    return syntax.value;
  }
  if (syntax.kind === 'unary' && syntax.op === '-' && syntax.operand.kind === 'number') {
    return 0 - Number(checkLiteral(env, syntax.operand));
  }
  const value = checkExpression(env, syntax);
  return valueOf(leavesOf(value)[0].type, constantOf(env, syntax, value));
}

export function checkMapping(env: Env, syntax: DeclarationOf<'map'>, earlier: readonly Mapping[]): Mapping {
  const { text, span } = joinPath(syntax.subject);
  const isCall =
    !tryLookUp(env, 'value', syntax.subject) && (text === 'tick' || tryLookUp(env, 'call', syntax.subject));
  const { subject, args } = isCall ? checkMappedCall(env, syntax) : checkMappedVariable(env, syntax);
  if (earlier.some((other) => other.subject.kind === subject.kind && other.subject.name === subject.name)) {
    throw problem('duplicate', span, `${quoted(text)} is already mapped.`);
  }
  return { subject, callee: syntax.callee.map((name) => name.text), args, span: syntax.span };
}

function checkMappedCall(env: Env, syntax: DeclarationOf<'map'>): Pick<Mapping, 'subject' | 'args'> {
  const action = lookUpAction(env, syntax.subject);
  const { parameters } = action.signature();
  const args = syntax.args.map((argument): MappedArgument => {
    const name = wordOf(argument);
    const parameter = parameters.find((candidate) => candidate.name.text === name);
    if (!parameter) return literalArgument(env, argument, namesOf(parameters));
    env.context.mention(argument.span, parameter);
    return { kind: 'parameter', name: parameter.name.text };
  });
  return { subject: { kind: 'action', name: env.context.actions[action.index].name }, args };
}

function checkMappedVariable(env: Env, syntax: DeclarationOf<'map'>): Pick<Mapping, 'subject' | 'args'> {
  const calls = namesOf(env.scope.visible('call'));
  const variable =
    env.context.variables[idsOf(lookUp(env, 'value', syntax.subject, calls), syntax.subject)[0]];
  if (variable.role === 'hidden') {
    const message = `${quoted(variable.base)} is hidden, so a test neither sets nor reads it. Make it an output.`;
    throw problem('type', joinPath(syntax.subject).span, message);
  }
  const words = wordsFor(variable);
  const args = syntax.args.map(
    (argument) => words.get(wordOf(argument) ?? '') ?? literalArgument(env, argument, [...words.keys()]),
  );
  const missing = [...words].filter(([, argument]) => !args.includes(argument)).map(([word]) => quoted(word));
  if (missing.length > 0) throw problem('arity', syntax.span, `The call must pass ${listOf(missing)}.`);
  return { subject: { kind: 'variable', name: variable.base }, args };
}

/** What the real call must be told: `value` for an input, and `index`, `index2` … for an array. */
function wordsFor({ role, indices }: Variable): Map<string, MappedArgument> {
  const words = new Map<string, MappedArgument>();
  indices.forEach((_, dimension) => {
    words.set(dimension === 0 ? 'index' : `index${dimension + 1}`, { kind: 'index', dimension });
  });
  if (role === 'input') words.set('value', { kind: 'value' });
  return words;
}

function wordOf(argument: Expression): string | undefined {
  return argument.kind === 'path' && argument.path.length === 1 ? argument.path[0].text : undefined;
}

function literalArgument(env: Env, argument: Expression, words: string[]): MappedArgument {
  const word = wordOf(argument);
  const isUnknown = word !== undefined && !env.scope.find('value', word) && !env.context.ownersOf.has(word);
  const calculates =
    env.context
      .textOf(argument)
      .split(/\W+/)
      .some((part) => words.includes(part)) && argument.kind !== 'string';
  if (isUnknown || calculates) {
    const allowed = listOf([...words.map(quoted), 'a constant', 'a text in quotes'], 'or');
    throw env.context.unknown(
      { text: word ?? '', span: argument.span },
      `An argument here is ${allowed}.`,
      words,
    );
  }
  return { kind: 'literal', value: checkLiteral(env, argument) };
}
