import type { Completion } from '../../language/services/complete.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import type { Span } from '../../model/diagnostic.ts';
import type { Declared } from './editor/outline.ts';
import { Scopes } from './editor/scopes.ts';
import { KEYWORDS } from './lexer.ts';

// For the editor. All of it works while the text has errors.

/** Where the name at an offset is declared. */
export function smvDefinitionAt(source: SourceFile, offset: number): Span | undefined {
  const scopes = new Scopes(source);
  const { tokens } = scopes;
  const position = tokens.findIndex(
    ({ kind, start, end }) => kind === 'name' && start <= offset && offset <= end,
  );
  if (position < 0) return undefined;
  const { text, start } = tokens[position];
  const module = scopes.moduleNamed(text);
  if (module && scopes.expectsModuleAt(position)) return module.span;
  const own = scopes.moduleAround(position)?.members.find(({ span }) => span.start === start);
  const constant = scopes.outline.constants.find(({ name }) => name === text);
  return (own ?? scopes.declarationAt(position)?.member ?? constant)?.span;
}

/** The names that fit at an offset, whatever part of one is typed already. Keywords are among them, except after a dot. */
export function smvCompletionsAt(source: SourceFile, offset: number): Completion[] {
  const scopes = new Scopes(source);
  const { tokens, outline } = scopes;
  const position = tokens.findIndex(
    ({ kind, text, end }) => end > offset || (end === offset && (kind === 'end' || /\w$/.test(text))),
  );
  if (position < 0 || endsInComment(source.text.slice(tokens[position - 1]?.end ?? 0, offset))) return [];
  if (tokens[position - 1]?.text === '.') return offered(scopes.membersOf(scopes.instanceAt(position - 2)));

  const modules = scopes.expectsModuleAt(position)
    ? outline.modules.filter(({ name }) => name !== 'main')
    : [];
  return [
    ...offered([...modules, ...scopes.membersOf(scopes.moduleAround(position - 1)), ...outline.constants]),
    ...KEYWORDS.map((text) => ({ text, sort: 'keyword' })),
  ];
}

/** For the text between a token and an offset. */
function endsInComment(gap: string): boolean {
  return gap.replace(/\/--[^]*?--\/|--.*[\r\n]|(\/--[^]*)/g, '$1').includes('--');
}

function offered(all: readonly Declared[]): Completion[] {
  const byName = new Map(all.map(({ name, sort, use }) => [name, { text: name, sort, detail: use?.module }]));
  return [...byName.values()];
}
