import { writeName } from '../syntax/lexer.ts';
import type { DeclarationOf, Parameter, ParsedFile } from '../syntax/tree.ts';
import { insert, removeFromList, replace, sourceOf, type TextEdit } from './text.ts';

export type EventSyntax = DeclarationOf<'event'>;

export function addParameter(
  { name, parameters, span }: EventSyntax,
  parameter: string,
  type: string,
): TextEdit {
  const text = `${writeName(parameter)}: ${type}`;
  const last = parameters.at(-1);
  return last
    ? insert(last.span.end, `, ${text}`)
    : { start: name.span.end, end: span.end, text: `(${text})` };
}

/** Without a type, the parameter is removed. */
export function changeParameter(
  file: ParsedFile,
  event: EventSyntax,
  parameter: Parameter,
  type?: string,
): TextEdit[] {
  const group = event.parameters.filter((other) => other.type === parameter.type);
  if (group.length === 1 && type !== undefined) return [replace(parameter.type, type)];
  if (group.length === 1) {
    return (
      removeFromList(file, parameter, ',', event.parameters) ?? [
        { start: event.name.span.end, end: event.span.end, text: '' },
      ]
    );
  }
  // In `a, b: T` the names share one type, so each gets its own.
  const written = group.flatMap((each) => {
    const own = each === parameter ? type : sourceOf(file, each.type);
    return own === undefined ? [] : [`${sourceOf(file, each.name)}: ${own}`];
  });
  return [replace(group[0], written.join(', '))];
}
