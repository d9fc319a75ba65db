import type { MappedArgument, Mapping, Refinement, Variable } from '../../model/model.ts';
import { wholeOf } from '../../model/queries.ts';
import { type Value, valueOf } from '../../model/types.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import { type DeclarationOf, type Expression, joinPath, type Path } from '../syntax/tree.ts';
import type { Env } from './env.ts';
import { checkExpression } from './expressions.ts';
import { enterParts, findAt, lookUp, lookUpAction, tryLookUp } from './lookup.ts';
import { constantOf } from './operators.ts';
import { valueIn, valueNames } from './paths.ts';
import { fieldOf } from './records.ts';
import { namesOf } from './scope.ts';
import { idOf } from './signatures.ts';
import { leavesOf, type Scalar } from './typed.ts';

// `refine` and `map` tie the model to the real system.

/** A variable, a field of a record, or a result as in `Op.result`. */
function variablesAt(env: Env, path: Path, others: string[] = []): number[] {
  const { text, span } = joinPath(path);
  const location = enterParts(env, path);
  const [owner, ...fields] = location.rest;
  const entity = fields.length > 0 ? (findAt(location, 'call') ?? findAt(location, 'value')) : undefined;
  if (entity) env.context.mention(owner.span, entity);
  const whole = entity ?? lookUp(env, 'value', path, others);
  const values = whole.kind === 'action' ? whole.signature().results.map(({ stored }) => stored) : [];
  if (whole.kind === 'variable') values.push(whole.resolve());
  const wanted = fields.map((field) => `.${field.text}`).join('');
  const prefix = whole.kind === 'action' ? env.context.actions[whole.index].name : undefined;
  const ids = values
    .flatMap(leavesOf)
    .map(idOf)
    .filter((id) => {
      const slot = env.context.variables[id];
      return `${slot.base}.`.startsWith(`${prefix ?? wholeOf(slot)}${wanted}.`);
    });
  if (ids.length === 0) throw problem('type', span, `${quoted(text)} is not a variable.`);
  return ids;
}

export function checkRefinement(
  env: Env,
  { subject, unit, entries, span }: DeclarationOf<'refine'>,
): Refinement {
  const { context } = env;
  const variables = variablesAt(env, subject);
  if (variables.some((id) => context.variables[id].base !== context.variables[variables[0]].base)) {
    throw problem('type', joinPath(subject).span, 'A record is refined field by field.');
  }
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
      if (seconds !== undefined && context.timing === 'durations') {
        throw problem(
          'type',
          place,
          'In a model with durations, those say how long things last. Use ‘after’ or ‘for’.',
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

/** `mapped` collects the subjects so far. */
export function checkMapping(env: Env, syntax: DeclarationOf<'map'>, mapped: Set<string>): Mapping {
  const { text, span } = joinPath(syntax.subject);
  const isCall =
    !tryLookUp(env, 'value', syntax.subject) && (text === 'tick' || tryLookUp(env, 'call', syntax.subject));
  const { subject, args } = isCall ? checkMappedCall(env, syntax) : checkMappedVariable(env, syntax);
  const key = `${subject.kind} ${subject.name}`;
  if (mapped.has(key)) throw problem('duplicate', span, `${quoted(text)} is already mapped.`);
  mapped.add(key);
  return { subject, callee: syntax.callee.map((name) => name.text), args, span: syntax.span };
}

function checkMappedCall(env: Env, syntax: DeclarationOf<'map'>): Pick<Mapping, 'subject' | 'args'> {
  const action = lookUpAction(env, syntax.subject);
  const { parameters, slots } = action.signature();
  const args = syntax.args.flatMap((argument): MappedArgument[] => {
    const [name, ...fields] = argument.kind === 'path' ? argument.path : [];
    const parameter = parameters.find((candidate) => candidate.name.text === name?.text);
    if (!parameter) return [literalArgument(env, argument, namesOf(parameters))];
    env.context.mention(name.span, parameter);
    // A record is passed field by field.
    const value = fields.reduce((record, field) => fieldOf(env, name, record, field), parameter.value);
    const bases = leavesOf(value).map(
      (leaf) => slots[((leaf as Scalar).expr as { index: number }).index].base,
    );
    return [...new Set(bases)].map((base) => ({ kind: 'parameter', name: base }));
  });
  return { subject: { kind: 'action', name: env.context.actions[action.index].name }, args };
}

function checkMappedVariable(env: Env, syntax: DeclarationOf<'map'>): Pick<Mapping, 'subject' | 'args'> {
  // Calls are only listed to be suggested for a name that is unknown.
  const calls =
    tryLookUp(env, 'value', syntax.subject) || syntax.subject.length > 1
      ? []
      : namesOf(env.scope.visible('call'));
  const slots = variablesAt(env, syntax.subject, calls).map((id) => env.context.variables[id]);
  const [variable] = slots;
  if (slots.some(({ base }) => base !== variable.base)) {
    const message = `A record is mapped field by field, as in map ${variable.base} -> ….`;
    throw problem('type', joinPath(syntax.subject).span, message);
  }
  if (variable.result) {
    throw problem('type', joinPath(syntax.subject).span, 'A result is what its call returns. Map the call.');
  }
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
