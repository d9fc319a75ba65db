import { KEYWORDS } from '../../formats/smv/lexer.ts';
import { smvCompletionsAt, smvDefinitionAt } from '../../formats/smv/services.ts';
import { useDocument } from '../store/document.ts';
import { registerCompletions } from './completions.ts';
import { languages } from './monaco.ts';
import { rangeOf } from './ranges.ts';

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

registerCompletions(SMV, (offset) => smvCompletionsAt(useDocument.getState(), offset));

languages.registerDefinitionProvider(SMV, {
  provideDefinition(model, position) {
    const span = smvDefinitionAt(useDocument.getState(), model.getOffsetAt(position));
    return span && { uri: model.uri, range: rangeOf(model, span) };
  },
});
