import { writeName } from '../syntax/lexer.ts';
import { type DeclarationOf, type Node, type Parameter, type ParsedFile, spanning } from '../syntax/tree.ts';
import {
  insert,
  removeFromList,
  removeInline,
  replace,
  sourceOf,
  type TextEdit,
  tokenAfter,
  tokenBefore,
} from './text.ts';

export type CallSyntax = DeclarationOf<'event' | 'operation'>;

type OperationSyntax = DeclarationOf<'operation'>;

/** The brackets that follow a word, with the list in them, if there are any. */
function bracketsAfter(file: ParsedFile, word: Node, list: readonly Parameter[]): Node | undefined {
  const opening = tokenAfter(file, word);
  if (opening.text !== '(') return undefined;
  const next = tokenAfter(file, list.at(-1) ?? opening);
  return { span: spanning(opening, next.text === ',' ? tokenAfter(file, next) : next) };
}

function replaceParameters(file: ParsedFile, { name, parameters }: CallSyntax, text: string): TextEdit {
  return { start: name.span.end, end: (bracketsAfter(file, name, parameters) ?? name).span.end, text };
}

export function addParameter(file: ParsedFile, call: CallSyntax, parameter: string, type: string): TextEdit {
  const text = `${writeName(parameter)}: ${type}`;
  const last = call.parameters.at(-1);
  return last ? insert(last.span.end, `, ${text}`) : replaceParameters(file, call, `(${text})`);
}

/** Without a type, the parameter is removed. */
export function changeParameter(
  file: ParsedFile,
  call: CallSyntax,
  parameter: Parameter,
  type?: string,
): TextEdit[] {
  return changeIn(file, call.parameters, parameter, type) ?? [replaceParameters(file, call, '')];
}

/** Where `returns` goes, and it with its brackets if it is there. */
function returnsOf(file: ParsedFile, operation: OperationSyntax): { offset: number; parts?: [Node, Node] } {
  const { name, parameters, results } = operation;
  const before = bracketsAfter(file, name, parameters) ?? name;
  const keyword = tokenAfter(file, before);
  const brackets = keyword.text === 'returns' ? bracketsAfter(file, keyword, results) : undefined;
  return { offset: before.span.end, parts: brackets && [keyword, brackets] };
}

export function addResult(
  file: ParsedFile,
  operation: OperationSyntax,
  result: string,
  type: string,
): TextEdit {
  const text = `${writeName(result)}: ${type}`;
  const last = operation.results.at(-1);
  if (last) return insert(last.span.end, `, ${text}`);
  const { offset, parts } = returnsOf(file, operation);
  return parts ? insert(parts[1].span.start + 1, text) : insert(offset, ` returns (${text})`);
}

/** The type may begin with `fresh`. Without one, the result is removed. */
export function changeResult(
  file: ParsedFile,
  operation: OperationSyntax,
  result: Parameter,
  type?: string,
): TextEdit[] {
  return (
    changeIn(file, operation.results, result, type) ??
    removeInline(file, ...returnsOf(file, operation).parts!)
  );
}

/** Undefined where that leaves the list empty. */
function changeIn(
  file: ParsedFile,
  list: readonly Parameter[],
  parameter: Parameter,
  type?: string,
): TextEdit[] | undefined {
  const { type: syntax, isFresh } = parameter;
  const old = isFresh ? { span: spanning(tokenBefore(file, syntax), syntax) } : syntax;
  const group = list.filter((other) => other.type === syntax);
  if (group.length === 1) {
    return type === undefined ? removeFromList(file, parameter, ',', list) : [replace(old, type)];
  }
  // In `a, b: T` the names share one type, so each gets its own.
  const written = group.flatMap((each) => {
    const own = each === parameter ? type : sourceOf(file, old);
    return own === undefined ? [] : [`${sourceOf(file, each.name)}: ${own}`];
  });
  return [replace(group[0], written.join(', '))];
}
