import type { Span } from '../../model/diagnostic.ts';
import {
  BOOL,
  type EnumType,
  INT,
  isFiniteType,
  type QuantityType,
  type ScalarType,
  sizeOf,
} from '../../model/types.ts';
import { quoted } from '../../model/wording.ts';
import { LIMITS, pastLimit } from '../limits.ts';
import { problem } from '../problem.ts';
import { type Expression, joinPath, type Name, type Path, type TypeSyntax } from '../syntax/tree.ts';
import type { Context, ValueDefinition, ValueOwner } from './context.ts';
import type { Env } from './env.ts';
import { checkConstant } from './expressions.ts';
import { checkHandleType } from './handles.ts';
import { lookUp, tryLookUp } from './lookup.ts';
import { checkRecordType } from './records.ts';
import type { EntityOf } from './scope.ts';
import { extentOf } from './slots.ts';
import { isScalarType, type Type } from './typed.ts';

/** `name` is given for the type of a `type` declaration. */
export function checkType(env: Env, syntax: TypeSyntax, name?: string): Type {
  switch (syntax.kind) {
    case 'named':
      return lookUpType(env, syntax.path);
    case 'enum':
      if (syntax.values.length === 0) throw problem('type', syntax.span, 'An enum needs at least one value.');
      return declareEnum(env.context, syntax.values, { name, sort: 'value', source: syntax.span });
    case 'range': {
      const min = checkConstant(env, syntax.low);
      const max = checkConstant(env, syntax.high);
      if (min > max) throw problem('type', syntax.span, `The range ${min}..${max} is empty.`);
      return { kind: 'range', min, max };
    }
    case 'array':
      return syntax.lengths.reduceRight<Type>(
        (element, length) =>
          unlessTooDeep({ kind: 'array', element, ...checkLength(env, length) }, length.span),
        checkType(env, syntax.element),
      );
    case 'record':
      return unlessTooDeep(checkRecordType(env, syntax), syntax.span);
    case 'handle':
      return checkHandleType(env, syntax, name);
    case 'quantity':
      return checkQuantityType(env.context, syntax, name);
  }
}

function unlessTooDeep(type: Type, span: Span): Type {
  if (extentOf(type).depth > LIMITS.nesting) throw pastLimit(span, LIMITS.nesting, 'levels of nesting');
  return type;
}

/** A number, or a type that has a value for each element. */
function checkLength(env: Env, syntax: Expression): { length: number; over?: ScalarType } {
  const path = syntax.kind === 'path' && !tryLookUp(env, 'value', syntax.path) ? syntax.path : undefined;
  if (path && (joinPath(path).text === 'bool' || tryLookUp(env, 'type', path))) {
    const over = lookUpFiniteType(env, path);
    return { length: sizeOf(over), over };
  }
  const length = checkConstant(env, syntax);
  if (length < 1) throw problem('type', syntax.span, 'An array needs at least one element.');
  return { length };
}

export function lookUpFiniteType(env: Env, path: Path): ScalarType {
  const type = lookUpType(env, path);
  if (isScalarType(type) && isFiniteType(type)) return type;
  const { text, span } = joinPath(path);
  throw problem('type', span, `${quoted(text)} must be bool, a range, an enum or a handle here.`);
}

export function lookUpType(env: Env, path: Path): Type {
  const { text } = joinPath(path);
  if ((text === 'bool' || text === 'int') && !tryLookUp(env, 'type', path)) {
    return text === 'bool' ? BOOL : INT;
  }
  const { context } = env;
  const entity = lookUp(env, 'type', path, ['bool', 'int']) as EntityOf<'type'>;
  context.descend(path[0]);
  const type = entity.resolve();
  context.depth -= 1;
  return type;
}

export interface ValueOrigin {
  name?: string;
  sort: string;
  source: Span;
}

export function declareEnum(context: Context, names: readonly Name[], origin: ValueOrigin): EnumType {
  const type: EnumType = { kind: 'enum', name: origin.name, values: [] };
  type.values = declareValues(context, type, names, origin);
  return type;
}

function declareValues(
  context: Context,
  type: ValueOwner,
  names: readonly Name[],
  origin: ValueOrigin,
): string[] {
  const values = new Map<string, ValueDefinition>();
  context.valuesOf.set(type, values);
  for (const name of names) {
    declareValue(context, type, { name, sort: origin.sort, source: origin.source, code: values.size });
  }
  return [...values.keys()];
}

export function declareValue(context: Context, type: ValueOwner, definition: ValueDefinition): void {
  const { name, sort } = definition;
  const values = context.valuesOf.get(type)!;
  if (values.has(name.text)) {
    return context.report(
      problem('duplicate', name.span, `The ${sort} ${quoted(name.text)} is listed twice.`),
    );
  }
  values.set(name.text, definition);
  context.mention(name.span, definition);
  const owners = context.ownersOf.get(name.text);
  if (owners) owners.push(type);
  else context.ownersOf.set(name.text, [type]);
}

function checkQuantityType(
  context: Context,
  { marks, saturating, span }: Extract<TypeSyntax, { kind: 'quantity' }>,
  name?: string,
): QuantityType {
  const type: QuantityType = { kind: 'quantity', name, landmarks: [], intervals: [], saturating };
  let highestNumber = -Infinity;
  marks.forEach(({ name: mark, interval }, i) => {
    const isLast = i === marks.length - 1;
    if (interval) {
      if (i === 0 || isLast || marks[i - 1].interval) {
        throw problem('type', mark.span, 'The name of an interval goes between two landmarks.');
      }
      type.intervals[type.landmarks.length - 1] = mark.text;
      return;
    }
    const number = Number(mark.text);
    const isMisplaced =
      (mark.text === 'inf' && !isLast) || (mark.text === '-inf' && i > 0) || number < highestNumber;
    if (isMisplaced) throw problem('type', mark.span, 'Landmarks are listed in ascending order.');
    if (!Number.isNaN(number)) highestNumber = number;
    type.landmarks.push(mark.text);
    type.intervals.push(null);
  });
  if (type.landmarks.length < 2) throw problem('type', span, 'A quantity needs at least two landmarks.');
  declareValues(
    context,
    type,
    marks.map((mark) => mark.name),
    { sort: 'landmark', source: span },
  );
  return type;
}
