import type { Completion } from '../../language/services/complete.ts';
import { readName } from '../../language/syntax/lexer.ts';
import { languages, Range } from './monaco.ts';

const { CompletionItemKind: Kind } = languages;

const KINDS: Record<string, languages.CompletionItemKind | undefined> = {
  keyword: Kind.Keyword,
  event: Kind.Event,
  operation: Kind.Method,
  state: Kind.EnumMember,
  value: Kind.EnumMember,
  constant: Kind.EnumMember,
  const: Kind.Constant,
  type: Kind.Struct,
  module: Kind.Module,
  instance: Kind.Module,
};

export function registerCompletions(language: string, completionsAt: (offset: number) => Completion[]): void {
  languages.registerCompletionItemProvider(language, {
    provideCompletionItems(model, position) {
      const { startColumn, endColumn } = model.getWordUntilPosition(position);
      const range = new Range(position.lineNumber, startColumn, position.lineNumber, endColumn);
      const suggestions = completionsAt(model.getOffsetAt(position)).map(({ text, sort, detail }) => ({
        label: text,
        insertText: text,
        filterText: readName(text),
        sortText: `${Number(sort === 'keyword')}${text}`,
        kind: KINDS[sort] ?? Kind.Variable,
        detail,
        range,
      }));
      return { suggestions };
    },
  });
}
