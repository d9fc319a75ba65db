import { difference, type TextEdit } from '../../language/edits/text.ts';
import { print } from '../../language/printer/print.ts';
import { Problem } from '../../language/problem.ts';
import { completionsAt } from '../../language/services/complete.ts';
import { hoverAt, mentionAt, referencesTo, rename } from '../../language/services/navigate.ts';
import { readName } from '../../language/syntax/lexer.ts';
import { currentAnalysis } from '../store/document.ts';
import { registerColours } from './colours.ts';
import { registerCompletions } from './completions.ts';
import { type editor, languages, Range } from './monaco.ts';
import { rangeOf } from './ranges.ts';

// Hands the language's services to Monaco.

export const LANGUAGE = 'tell';

function workspaceEdit(model: editor.ITextModel, edits: readonly TextEdit[]): languages.WorkspaceEdit {
  const versionId = model.getVersionId();
  return {
    edits: edits.map((edit) => ({
      resource: model.uri,
      versionId,
      textEdit: { range: rangeOf(model, edit), text: edit.text },
    })),
  };
}

/** A model's text must show as it is, and not as a link or a picture. */
function asPlainMarkdown(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

function asCodeBlock(text: string): string {
  const fence = '`'.repeat(3 + Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)));
  return `${fence}${LANGUAGE}\n${text}\n${fence}`;
}

languages.register({ id: LANGUAGE });
registerColours(LANGUAGE);

languages.setLanguageConfiguration(LANGUAGE, {
  comments: { lineComment: '//', blockComment: ['/*', '*/'] },
  brackets: [
    ['{', '}'],
    ['[', ']'],
    ['(', ')'],
  ],
  colorizedBracketPairs: [],
  wordPattern: /`[^`]+`|[\p{ID_Continue}]+/gu,
});

registerCompletions(LANGUAGE, (offset) => completionsAt(currentAnalysis(), offset));

languages.registerHoverProvider(LANGUAGE, {
  provideHover(model, position) {
    const hover = hoverAt(currentAnalysis(), model.getOffsetAt(position));
    if (!hover) return undefined;
    const parts = [...(hover.source ? [asCodeBlock(hover.source)] : []), asPlainMarkdown(hover.note)];
    return { range: rangeOf(model, hover.span), contents: parts.map((value) => ({ value })) };
  },
});

languages.registerDefinitionProvider(LANGUAGE, {
  provideDefinition(model, position) {
    const analysis = currentAnalysis();
    const span = mentionAt(analysis, model.getOffsetAt(position))?.definition.name.span;
    return span?.file === analysis.entry.path ? { uri: model.uri, range: rangeOf(model, span) } : undefined;
  },
});

languages.registerDocumentHighlightProvider(LANGUAGE, {
  provideDocumentHighlights(model, position) {
    const analysis = currentAnalysis();
    const mention = mentionAt(analysis, model.getOffsetAt(position));
    const spans = mention ? referencesTo(analysis, mention) : [];
    return spans
      .filter(({ file }) => file === analysis.entry.path)
      .map((span) => ({ range: rangeOf(model, span) }));
  },
});

languages.registerRenameProvider(LANGUAGE, {
  provideRenameEdits(model, position, name) {
    try {
      return workspaceEdit(model, rename(currentAnalysis(), model.getOffsetAt(position), readName(name)));
    } catch (error) {
      if (error instanceof Problem) return { edits: [], rejectReason: error.message };
      throw error;
    }
  },
});

languages.registerDocumentFormattingEditProvider(LANGUAGE, {
  provideDocumentFormattingEdits(model) {
    const { entry } = currentAnalysis();
    const edit = difference(entry.text, print(entry));
    return [{ range: rangeOf(model, edit), text: edit.text }];
  },
});

languages.registerCodeActionProvider(LANGUAGE, {
  provideCodeActions(model, range, { markers }) {
    const { diagnostics, entry } =
      markers.length > 0 ? currentAnalysis() : { diagnostics: [], entry: undefined };
    const actions = diagnostics.flatMap(({ span, fix }) => {
      if (
        fix === undefined ||
        span.file !== entry?.path ||
        !Range.areIntersectingOrTouching(rangeOf(model, span), range)
      ) {
        return [];
      }
      return [
        {
          title: `Change to ${fix}`,
          kind: 'quickfix',
          isPreferred: true,
          edit: workspaceEdit(model, [{ ...span, text: fix }]),
        },
      ];
    });
    return { actions, dispose: () => {} };
  },
});
