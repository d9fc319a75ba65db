import { quoted } from '../../model/wording.ts';
import { LIMITS } from '../limits.ts';
import { type Problem, problem } from '../problem.ts';
import { joinPath, type Name, type Path } from '../syntax/tree.ts';
import { nestsTooDeep } from './context.ts';
import type { Env } from './env.ts';
import { type Entity, type EntityOf, type Namespace, namesOf, type Scope } from './scope.ts';

const NOUNS: Record<Namespace, string> = {
  value: 'variable',
  type: 'type',
  call: 'event or operation',
  component: 'component',
  goal: 'goal',
  constraint: 'named constraint',
  fault: 'fault',
};

/** Where the rest of a path is looked up, once the parts at its start have been entered. */
export interface Location {
  scope: Scope;
  rest: Path;
  insidePart: boolean;
}

export function enterParts({ context, scope }: Env, path: Path): Location {
  let location: Location = { scope, rest: path, insidePart: false };
  for (let passedOn = 0; location.rest.length > 1;) {
    const [first, ...rest] = location.rest;
    const entity = findAt(location, 'value');
    const argument = entity && argumentPath(entity);
    if (argument) {
      context.mention(first.span, entity);
      if (++passedOn > LIMITS.writtenOutNesting) throw nestsTooDeep(path[0].span);
      location = { scope: argument.scope, rest: [...argument.path, ...rest], insidePart: false };
      continue;
    }
    if (entity?.kind !== 'part') break;
    context.mention(first.span, entity);
    location = { scope: entity.members, rest, insidePart: true };
  }
  return location;
}

export function findAt({ scope, rest, insidePart }: Location, namespace: Namespace): Entity | undefined {
  return insidePart ? scope.own(namespace, rest[0].text) : scope.find(namespace, rest[0].text);
}

export function candidatesAt({ scope, insidePart }: Location, namespace: Namespace): string[] {
  return namesOf(insidePart ? scope.ownEntities(namespace) : scope.visible(namespace));
}

/** A component's argument may name an event, a type or a part as well as a value. */
function argumentPath(entity: Entity): { scope: Scope; path: Path } | undefined {
  const isArgument = entity.kind === 'alias' && entity.sort === 'parameter';
  return isArgument && entity.value.kind === 'path'
    ? { scope: entity.scope, path: entity.value.path }
    : undefined;
}

export function tryLookUp(env: Env, namespace: Namespace, path: Path): Entity | undefined {
  const { context } = env;
  const location = enterParts(env, path);
  if (location.rest.length > 1) return undefined;
  const [name] = location.rest;
  const parameter = findAt(location, 'value');
  const argument = parameter && namespace !== 'value' ? argumentPath(parameter) : undefined;
  let passed: Entity | undefined;
  if (argument) {
    context.descend(name);
    passed = context.withoutCycle(parameter!, () =>
      tryLookUp({ context, scope: argument.scope }, namespace, argument.path),
    );
    context.depth -= 1;
  }
  const entity = passed ?? findAt(location, namespace);
  if (entity) context.mention(name.span, passed ? parameter! : entity);
  return entity;
}

export function lookUp(env: Env, namespace: Namespace, path: Path, builtIn: string[] = []): Entity {
  const entity = tryLookUp(env, namespace, path);
  if (entity) return entity;
  const location = enterParts(env, path);
  const message = `There is no ${NOUNS[namespace]} called ${quoted(joinPath(path).text)}.`;
  throw env.context.unknown(location.rest[0], message, [...candidatesAt(location, namespace), ...builtIn]);
}

export function lookUpAction(env: Env, path: Path): EntityOf<'action'> {
  if (joinPath(path).text === 'tick' && !env.scope.find('call', 'tick')) throw noTick(path[0]);
  return lookUp(env, 'call', path) as EntityOf<'action'>;
}

export function noTick({ span }: Pick<Name, 'span'>): Problem {
  const message =
    'This model has no ‘tick’. It has one where there are inputs, uncontrolled variables ' +
    'or transitions without ‘on’, and no quantities or durations.';
  return problem('no-tick', span, message);
}
