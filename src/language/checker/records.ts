import { listOf, quoted } from '../../model/wording.ts';
import { problem, Problem } from '../problem.ts';
import type { ExpressionOf, Name, Node, TypeSyntax } from '../syntax/tree.ts';
import { type Env, mismatch } from './env.ts';
import { checkAs, checkExpression } from './expressions.ts';
import type { Type, Typed } from './typed.ts';
import { checkType } from './types.ts';

export function checkRecordType(env: Env, { fields, span }: Extract<TypeSyntax, { kind: 'record' }>): Type {
  if (fields.length === 0) throw problem('type', span, 'A record needs at least one field.');
  rejectRepeats(fields);
  const types = new Map(
    [...new Set(fields.map(({ type }) => type))].map((type) => [type, checkType(env, type)]),
  );
  return {
    kind: 'record',
    fields: fields.map(({ name, type }) => ({ name: name.text, type: types.get(type)! })),
  };
}

/** Its fields may come in any order, where its type is known. */
export function checkRecord(env: Env, { fields, span }: ExpressionOf<'record'>, expected?: Type): Typed {
  rejectRepeats(fields);
  if (fields.length === 0) throw new Problem();
  if (expected?.kind !== 'record') {
    const elements = fields.map(({ value }) => checkExpression(env, value));
    return { kind: 'list', elements, fields: fields.map(({ name }) => name.text) };
  }
  const names = expected.fields.map(({ name }) => name);
  const stray = fields.find(({ name }) => !names.includes(name.text));
  if (stray) throw noSuchField(env, stray.name, names);
  const elements = expected.fields.map(({ name, type }) => {
    const given = fields.find((field) => field.name.text === name);
    if (!given) throw problem('arity', span, `This record needs a value for ${quoted(name)}.`);
    return checkAs(env, given.value, type);
  });
  return { kind: 'list', elements, fields: names };
}

/** `owner` is the text that gave the record. */
export function fieldOf(env: Env, owner: Node, record: Typed, field: Name): Typed {
  if (record.kind !== 'list' || !record.fields) throw mismatch(env, owner, record, 'a record');
  const position = record.fields.indexOf(field.text);
  if (position < 0) throw noSuchField(env, field, record.fields);
  return record.elements[position];
}

function noSuchField({ context }: Env, field: Name, fields: string[]): Problem {
  return context.unknown(field, `${quoted(field.text)} is not one of the fields ${listOf(fields)}.`, fields);
}

function rejectRepeats(fields: readonly { name: Name }[]): void {
  const seen = new Set<string>();
  for (const { name } of fields) {
    if (seen.has(name.text)) {
      throw problem('duplicate', name.span, `The field ${quoted(name.text)} is listed twice.`);
    }
    seen.add(name.text);
  }
}
