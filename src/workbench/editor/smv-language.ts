import { KEYWORDS } from '../../formats/smv/lexer.ts';
import { languages } from './monaco.ts';

export const SMV = 'smv';

languages.register({ id: SMV });

languages.setLanguageConfiguration(SMV, {
  comments: { lineComment: '--', blockComment: ['/--', '--/'] },
  brackets: [
    ['{', '}'],
    ['[', ']'],
    ['(', ')'],
  ],
  colorizedBracketPairs: [],
  wordPattern: /[A-Za-z_][\w$#-]*/g,
});

languages.setMonarchTokensProvider(SMV, {
  keywords: KEYWORDS,
  tokenizer: {
    root: [
      [/--\s*telltale:.*/, 'label'],
      [/--.*/, 'comment'],
      [/\/--/, 'comment', '@comment'],
      [/"[^"]*"/, ''],
      [/\b(?:TRUE|FALSE)\b/, 'value'],
      [/[A-Za-z_][\w$#-]*/, { cases: { '@keywords': 'keyword', '@default': '' } }],
      [/\d\w*/, 'number'],
    ],
    comment: [
      [/--\//, 'comment', '@pop'],
      [/[^-]+|-/, 'comment'],
    ],
  },
});
