import { constant } from '../../model/expr.ts';
import { wholeOf } from '../../model/queries.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { Problem, problem } from '../problem.ts';
import { type Expression, joinPath, type Name, type Path } from '../syntax/tree.ts';
import type { Context, ValueOwner } from './context.ts';
import type { Env } from './env.ts';
import { checkExpression } from './expressions.ts';
import { lastValue } from './last-call.ts';
import { candidatesAt, enterParts, findAt, type Location } from './lookup.ts';
import { shared } from './operators.ts';
import { fieldOf } from './records.ts';
import type { Alias, Entity } from './scope.ts';
import { areCompatible, quantity, scalar, type Type, type Typed, typeOf, writeType } from './typed.ts';

/** How much an expression depends on the type that its context expects. */
const RANK = { none: 0, some: 1, total: 2 } as const;

export function checkPath(env: Env, path: Path, expected?: Type): Typed {
  const location = enterParts(env, path);
  const [name] = location.rest;
  if (location.rest.length > 1) return checkMember(env, location, path);

  const entity = findAt(location, 'value');
  const isBare = path.length === 1;
  const isShadowed = entity?.kind === 'local' || entity?.sort === 'parameter';
  const value = isBare && !isShadowed && expected ? valueIn(env.context, expected, name) : undefined;
  if (value) return value;
  if (entity) return valueOfEntity(env, entity, name, expected);
  if (isBare && !ownsValues(expected)) {
    const onlyValue = valueOfOnlyOwner(env.context, name);
    if (onlyValue) return onlyValue;
  }
  throw unknownValue(env, location, expected);
}

function ownsValues(type?: Type): type is ValueOwner {
  return type?.kind === 'enum' || type?.kind === 'quantity';
}

/** The enum value or landmark of that name, if the type has it. */
export function valueIn(context: Context, type: Type, name: Name): Typed | undefined {
  if (!ownsValues(type)) return undefined;
  const definition = context.valuesOf.get(type)?.get(name.text);
  if (definition) context.mention(name.span, definition);
  if (type.kind === 'enum') {
    return definition && { ...scalar(type, constant(definition.code)), inner: definition.inner };
  }
  const exists = definition !== undefined || type.landmarks.includes(name.text);
  return exists ? quantity({ kind: 'landmark', name: name.text }, type) : undefined;
}

export function valueNames(context: Context, type?: Type): string[] {
  if (!ownsValues(type)) return [];
  const declared = context.valuesOf.get(type);
  return declared ? [...declared.keys()] : type.kind === 'enum' ? type.values : type.landmarks;
}

function valueOfOnlyOwner(context: Context, name: Name): Typed | undefined {
  const owners = context.ownersOf.get(name.text) ?? [];
  if (owners.length === 0) return undefined;
  if (owners.every((owner) => areCompatible(owner, owners[0]))) return valueIn(context, owners[0], name);
  const types = listOf([...new Set(owners.map(writeType))]);
  const message = `${quoted(name.text)} belongs to ${types}. Compare it with a variable, or write Type.${name.text}.`;
  throw problem('ambiguous', name.span, message);
}

/** The results that have this name inside their operations, by the names that they have outside. */
function resultsNamed({ context, called }: Env, { text, span }: Name): string[] {
  const found = context.variables.filter((each) => {
    if (!each.result) return false;
    const {
      name,
      span: { file, start, end },
    } = context.actions[each.result.action];
    // In its own pre-condition a result has no value yet, under any name.
    const isInside = file === span.file && start <= span.start && span.end <= end;
    return !isInside && wholeOf(each) === `${name}.${text}`;
  });
  const ofCall = found.filter(({ result }) => result!.action === called);
  return [...new Set((ofCall.length > 0 ? ofCall : found).map(wholeOf))];
}

function unknownValue(env: Env, location: Location, expected?: Type): Problem {
  const { context } = env;
  const [name] = location.rest;
  const values = valueNames(context, expected);
  const candidates = [...values, ...candidatesAt(location, 'value')];
  if (findAt(location, 'call')) {
    const message = `${quoted(name.text)} is a call, not a value. Ask about it with called(…) or enabled(…).`;
    return problem('type', name.span, message);
  }
  if (name.text === 'not') return problem('syntax', name.span, 'Write ‘!’ instead of ‘not’.', '!');
  const results = location.insidePart ? [] : resultsNamed(env, name);
  if (results.length > 0) {
    const message = `${quoted(name.text)} is a result. Here it is named with its call: ${listOf(results.map(quoted), 'or')}.`;
    const isPlain = results.length === 1 && /^[\w.]+$/.test(results[0]);
    return problem('unknown-name', name.span, message, isPlain ? results[0] : undefined);
  }
  if (values.length > 0 && !location.insidePart) {
    return context.unknown(name, `${quoted(name.text)} is not one of ${listOf(values)}.`, candidates);
  }
  const others = location.insidePart ? [] : ['true', 'false', ...context.ownersOf.keys()];
  return context.unknown(name, `${quoted(name.text)} is not declared.`, [...candidates, ...others]);
}

function valueOfEntity(env: Env, entity: Entity, name: Name, expected?: Type): Typed {
  env.context.mention(name.span, entity);
  if (entity.kind === 'variable') return entity.resolve();
  if (entity.kind === 'local') return entity.value;
  if (entity.kind === 'alias' && entity.parameters) {
    throw problem('arity', name.span, `${quoted(name.text)} needs its arguments, in brackets.`);
  }
  if (entity.kind === 'alias') return checkAlias(env.context, entity, expected);
  throw problem('type', name.span, `${quoted(name.text)} is a part. Name one of its members, after a dot.`);
}

/** `Op.argument`, `Type.value`, `Machine.State` or `record.field`. */
function checkMember(env: Env, location: Location, path: Path): Typed {
  const { context } = env;
  const [owner, member, ...extras] = location.rest;
  const [extra] = extras;
  const fieldsOf = (whole: Typed, names: Name[]): Typed =>
    names.reduce((record, name) => fieldOf(env, owner, record, name), whole);
  const holder = findAt(location, 'value');
  const isCallOrType = holder?.kind !== 'local' && (findAt(location, 'call') ?? findAt(location, 'type'));
  const whole = holder && holder.kind !== 'part' && !isCallOrType && valueOfEntity(env, holder, owner);
  if (whole && whole.kind === 'list' && whole.fields) return fieldsOf(whole, [member, ...extras]);
  const entity = isCallOrType || holder;
  if (!entity) throw unknownValue(env, location);
  if (!whole) context.mention(owner.span, entity);
  if (entity.kind === 'action') return fieldsOf(lastValue(env, entity, member), extras);
  const type =
    entity.kind === 'type' ? entity.resolve() : entity.kind === 'variable' && typeOf(entity.resolve());
  const value = type && !extra && valueIn(context, type, member);
  if (value) return value;
  const message = `${quoted(joinPath(path.slice(0, -1)).text)} has no member ${quoted(path.at(-1)!.text)}.`;
  throw context.unknown(path.at(-1)!, message, type ? valueNames(context, type) : []);
}

export function checkAlias(context: Context, declared: Alias, wanted?: Type): Typed {
  const { values, replacements } = context.aliases;
  const alias = replacements.get(declared) ?? declared;
  const expected = rankOfAlias(context, alias) === RANK.none ? undefined : wanted;
  const byType = values.get(alias) ?? new Map<Type | undefined, { value?: Typed; height: number }>();
  values.set(alias, byType);

  const known = byType.get(expected);
  const { depth, deepest } = context;
  if (known) {
    if (!known.value) throw new Problem();
    context.descend(alias.name, known.height);
    context.depth = depth;
    return known.value;
  }

  context.deepest = depth;
  const entry: { value?: Typed; height: number } = { height: 0 };
  try {
    const env = { context, scope: alias.scope };
    entry.value = context.withoutCycle(declared, () => shared(checkExpression(env, alias.value, expected)));
    entry.height = context.deepest - depth;
    return entry.value;
  } finally {
    // An ambiguous value is no error until it is used without a context, so that is not remembered.
    if (entry.value || rankOfAlias(context, alias) !== RANK.total) byType.set(expected, entry);
    context.deepest = Math.max(deepest, context.deepest);
  }
}

/** Of two operands, the one of lower rank is checked first and gives the other its type. */
export function rankOf(env: Env, syntax: Expression): number {
  const least = (operands: Expression[]): number =>
    operands.reduce<number>((rank, operand) => Math.min(rank, rankOf(env, operand)), RANK.total);
  switch (syntax.kind) {
    case 'number':
      return RANK.some;
    case 'unary':
      return syntax.op === '-' ? rankOf(env, syntax.operand) : RANK.none;
    case 'conditional':
      return least([syntax.ifTrue, syntax.ifFalse]);
    case 'list':
      return least(syntax.elements);
    case 'record':
      return RANK.total;
    case 'call':
      return syntax.callee.text === 'min' || syntax.callee.text === 'max' ? least(syntax.args) : RANK.none;
    case 'path':
      return rankOfPath(env, syntax.path);
    default:
      return RANK.none;
  }
}

function rankOfPath(env: Env, path: Path): number {
  const location = enterParts(env, path);
  if (location.rest.length > 1) return RANK.none;
  const entity = findAt(location, 'value');
  if (!entity) return RANK.total;
  const own = entity.kind === 'alias' && !entity.parameters ? rankOfAlias(env.context, entity) : RANK.none;
  const couldBeValue = entity.kind !== 'local' && env.context.ownersOf.has(entity.name.text);
  return Math.max(own, couldBeValue ? RANK.some : RANK.none);
}

function rankOfAlias(context: Context, alias: Alias): number {
  const { ranks } = context.aliases;
  if (!ranks.has(alias)) {
    // Stands in while the alias is being ranked, in case it is circular.
    ranks.set(alias, RANK.none);
    context.descend(alias.name);
    ranks.set(alias, rankOf({ context, scope: alias.scope }, alias.value));
    context.depth -= 1;
  }
  return ranks.get(alias)!;
}
