import { writeName } from '../syntax/lexer.ts';
import type { DeclarationOf, Parameter, ParsedFile } from '../syntax/tree.ts';
import { insert, removeFromList, replace, sourceOf, type TextEdit, tokenAfter } from './text.ts';

export type CallSyntax = DeclarationOf<'event' | 'operation'>;

/** Replaces the brackets after the name, if there are any, with all that is in them. */
function replaceBrackets(file: ParsedFile, { name, parameters }: CallSyntax, text: string): TextEdit {
  const start = name.span.end;
  const opening = tokenAfter(file, name);
  if (opening.text !== '(') return insert(start, text);
  const next = tokenAfter(file, parameters.at(-1) ?? opening);
  const closing = next.text === ',' ? tokenAfter(file, next) : next;
  return { start, end: closing.span.end, text };
}

export function addParameter(file: ParsedFile, call: CallSyntax, parameter: string, type: string): TextEdit {
  const text = `${writeName(parameter)}: ${type}`;
  const last = call.parameters.at(-1);
  return last ? insert(last.span.end, `, ${text}`) : replaceBrackets(file, call, `(${text})`);
}

/** Without a type, the parameter is removed. */
export function changeParameter(
  file: ParsedFile,
  call: CallSyntax,
  parameter: Parameter,
  type?: string,
): TextEdit[] {
  const group = call.parameters.filter((other) => other.type === parameter.type);
  if (group.length === 1 && type !== undefined) return [replace(parameter.type, type)];
  if (group.length === 1) {
    return removeFromList(file, parameter, ',', call.parameters) ?? [replaceBrackets(file, call, '')];
  }
  // In `a, b: T` the names share one type, so each gets its own.
  const written = group.flatMap((each) => {
    const own = each === parameter ? type : sourceOf(file, each.type);
    return own === undefined ? [] : [`${sourceOf(file, each.name)}: ${own}`];
  });
  return [replace(group[0], written.join(', '))];
}
