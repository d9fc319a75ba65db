import { type Colour, COLOURS, coloursOf } from '../../language/services/colours.ts';
import { DECLARATION_KEYWORDS } from '../../language/syntax/keywords.ts';
import { useDocument } from '../store/document.ts';
import { editor, Emitter, languages } from './monaco.ts';

export const THEME = 'telltale';

const PALETTE: Record<Colour | 'comment' | 'number' | 'string', string> = {
  keyword: '2f5fd0',
  variable: '1d2433',
  call: '7442c8',
  value: '0b7a55',
  type: '0d7186',
  label: '9a5410',
  comment: '6b7488',
  number: '0b7a55',
  string: 'a3344f',
};

/** Comments and literals are coloured by their spelling at once, and names by the checker a moment later. */
export function registerColours(language: string): void {
  editor.defineTheme(THEME, {
    base: 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: PALETTE.variable },
      ...Object.entries(PALETTE).map(([token, foreground]) => ({ token, foreground })),
    ],
    colors: {
      'editorLineNumber.foreground': '#8d95a6',
      'editor.lineHighlightBackground': '#f6f7fa',
      'editor.lineHighlightBorder': '#f6f7fa',
    },
  });

  languages.setMonarchTokensProvider(language, {
    tokenizer: {
      root: [
        [new RegExp(`^(?:${Object.keys(DECLARATION_KEYWORDS).join('|')})\\b`), 'keyword'],
        [/\/\/.*/, 'comment'],
        [/\/\*/, 'comment', '@comment'],
        [/"(?:[^"\\]|\\.)*"/, 'string'],
        [/`[^`]*`|[A-Za-z_]\w*/, ''],
        [/\d+/, 'number'],
      ],
      comment: [
        [/\*\//, 'comment', '@pop'],
        [/[^*]+|\*/, 'comment'],
      ],
    },
  });

  const changes = new Emitter<void>();
  useDocument.subscribe((now, before) => now.analysis !== before.analysis && changes.fire());
  languages.registerDocumentSemanticTokensProvider(language, {
    onDidChange: changes.event,
    getLegend: () => ({ tokenTypes: [...COLOURS], tokenModifiers: [] }),
    releaseDocumentSemanticTokens: () => {},
    provideDocumentSemanticTokens() {
      const { analysis, text } = useDocument.getState();
      if (analysis.entry.text !== text) return null;
      let previous = { line: 1, column: 1 };
      const data = coloursOf(analysis).flatMap(({ span, colour }) => {
        const [lines, columns] = [
          span.line - previous.line,
          span.column - (span.line === previous.line ? previous.column : 1),
        ];
        previous = span;
        return [lines, columns, span.end - span.start, COLOURS.indexOf(colour), 0];
      });
      return { data: Uint32Array.from(data) };
    },
  });
}
