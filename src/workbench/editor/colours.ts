import { type Colour, COLOURS, coloursOf } from '../../language/services/colours.ts';
import { DECLARATION_KEYWORDS } from '../../language/syntax/keywords.ts';
import { useDocument } from '../store/document.ts';
import { useTheme } from '../store/theme.ts';
import { editor, Emitter, languages } from './monaco.ts';

type Shades = [light: string, dark: string];

// Monaco takes no CSS variables.
const PALETTE: Record<Colour | 'comment' | 'number' | 'string', Shades> = {
  keyword: ['#2f5fd0', '#86abff'],
  variable: ['#1d2433', '#e3e7ef'],
  call: ['#7442c8', '#c7a8ff'],
  value: ['#0a7350', '#5bd3a2'],
  type: ['#0d7186', '#62cbe0'],
  label: ['#9a5410', '#efb277'],
  comment: ['#5f687c', '#9aa4b7'],
  number: ['#0a7350', '#5bd3a2'],
  string: ['#a3344f', '#f79db3'],
};

const LINE_NUMBER: Shades = ['#6b7488', '#8b95a9'];
const CURRENT_LINE: Shades = ['#f6f7fa', '#222733'];

const PARTS: Record<string, Shades> = {
  'editor.background': ['#ffffff', '#1b1f28'],
  'editor.foreground': PALETTE.variable,
  'editor.placeholder.foreground': PALETTE.comment,
  'editor.lineHighlightBackground': CURRENT_LINE,
  'editor.lineHighlightBorder': CURRENT_LINE,
  'editorLineNumber.foreground': LINE_NUMBER,
  'editorLineNumber.dimmedForeground': LINE_NUMBER,
  'editorWidget.background': ['#f8f9fb', '#252b37'],
  'editorWidget.border': ['#c3cad7', '#485164'],
};

function showTheme(): void {
  const { isDark } = useTheme.getState();
  const shadesOf = (colours: Record<string, Shades>): [string, string][] =>
    Object.entries(colours).map(([name, [light, dark]]) => [name, isDark ? dark : light]);
  editor.defineTheme('telltale', {
    base: isDark ? 'vs-dark' : 'vs',
    inherit: false,
    rules: shadesOf({ '': PALETTE.variable, ...PALETTE }).map(([token, foreground]) => ({
      token,
      foreground,
    })),
    colors: Object.fromEntries(shadesOf(PARTS)),
  });
  editor.setTheme('telltale');
}

/** Comments and literals are coloured by their spelling at once, and names by the checker a moment later. */
export function registerColours(language: string): void {
  showTheme();
  useTheme.subscribe(showTheme);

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
