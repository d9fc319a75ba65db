import type { Span } from '../../model/diagnostic.ts';
import type { Slot } from '../../model/model.ts';
import { BOOL, type EnumType, INT, type QuantityType } from '../../model/types.ts';
import { quoted, withCommas } from '../../model/wording.ts';
import { LIMITS } from '../limits.ts';
import { problem } from '../problem.ts';
import { joinPath, type Name, type Path, type TypeSyntax } from '../syntax/tree.ts';
import type { Context, ValueOwner } from './context.ts';
import type { Env } from './env.ts';
import { checkConstant } from './expressions.ts';
import { lookUp, tryLookUp } from './lookup.ts';
import type { Definition, EntityOf } from './scope.ts';
import type { Type, Typed } from './typed.ts';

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
        (element, lengthSyntax) => {
          const length = checkConstant(env, lengthSyntax);
          if (length < 1) throw problem('type', lengthSyntax.span, 'An array needs at least one element.');
          return { kind: 'array', element, length };
        },
        checkType(env, syntax.element),
      );
    case 'quantity':
      return checkQuantityType(env.context, syntax, name);
  }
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

interface ValueOrigin {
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
  const values = new Map<string, Definition & { code: number }>();
  for (const name of names) {
    if (values.has(name.text)) {
      context.report(
        problem('duplicate', name.span, `The ${origin.sort} ${quoted(name.text)} is listed twice.`),
      );
      continue;
    }
    const definition = { name, sort: origin.sort, source: origin.source, code: values.size };
    values.set(name.text, definition);
    context.mention(name.span, definition);
    const owners = context.ownersOf.get(name.text);
    if (owners) owners.push(type);
    else context.ownersOf.set(name.text, [type]);
  }
  context.valuesOf.set(type, values);
  return [...values.keys()];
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

/** Splits a variable or parameter into one slot per element, and gives the whole as a value. */
export function intoSlots(
  { text, span }: Name,
  type: Type,
  slotsInUse: number,
  addSlot: (slot: Slot) => Typed,
): Typed {
  let count = 1;
  for (let inner = type; inner.kind === 'array'; inner = inner.element) count *= inner.length;
  if (slotsInUse + count > LIMITS.variables) {
    const limit = withCommas(LIMITS.variables);
    throw problem('limit', span, `This passes the limit of ${limit} variables and array elements.`);
  }
  const split = (part: Type, indices: number[]): Typed => {
    if (part.kind !== 'array') {
      const name = text + indices.map((index) => `[${index}]`).join('');
      return addSlot({ name, base: text, indices, type: part, span });
    }
    const elements = Array.from({ length: part.length }, (_, i) => split(part.element, [...indices, i]));
    return { kind: 'list', elements };
  };
  return split(type, []);
}
