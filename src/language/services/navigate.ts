import { isError, type Span } from '../../model/diagnostic.ts';
import { quoted } from '../../model/wording.ts';
import { type Analysis, analyse } from '../analyse.ts';
import type { Mention } from '../checker/context.ts';
import { applyEdits, contains, replace, type TextEdit, tokenIndexAt } from '../edits/text.ts';
import { problem } from '../problem.ts';
import { DECLARATION_KEYWORDS, isDeclarationKeyword } from '../syntax/keywords.ts';
import { writeName } from '../syntax/lexer.ts';

// Hover, go to definition, references and rename. Offsets are in the entry file.

export interface Hover {
  span: Span;
  source?: string;
  note: string;
}

const LONGEST_HOVER_LINES = 12;

export function mentionAt({ entry, context }: Analysis, offset: number): Mention | undefined {
  return context.mentions.find(({ span }) => span.file === entry.path && contains(span, offset));
}

/** Every place where the same thing is named, its declaration included. A component's text counts once. */
export function referencesTo({ context }: Analysis, { definition }: Mention): Span[] {
  const { file, start } = definition.name.span;
  const mentions = context.mentions.filter(
    ({ definition: { name } }) => name.span.start === start && name.span.file === file,
  );
  return [...new Map(mentions.map(({ span }) => [`${span.start} ${span.file}`, span])).values()];
}

export function hoverAt(analysis: Analysis, offset: number): Hover | undefined {
  const { entry, files } = analysis;
  const mention = mentionAt(analysis, offset);
  if (!mention) {
    const token = entry.tokens[tokenIndexAt(entry, offset + 1) - 1];
    if (token?.role !== 'keyword' || !contains(token.span, offset) || !isDeclarationKeyword(token.text)) {
      return undefined;
    }
    return { span: token.span, note: DECLARATION_KEYWORDS[token.text] };
  }
  const { sort, source } = mention.definition;
  const { text, path } = files.find((file) => file.path === source.file)!;
  const lines = text.slice(source.start, source.end).split('\n');
  const shown = lines.length > LONGEST_HOVER_LINES ? [...lines.slice(0, LONGEST_HOVER_LINES), '…'] : lines;
  const comment = commentAbove(text, source);
  const place = path === entry.path ? '' : ` in ${path}`;
  const what = sort === 'state' ? `state of ${shown.join('')}` : sort;
  return {
    span: mention.span,
    source: sort === 'state' ? undefined : shown.join('\n'),
    note: `${what}${place}${comment && `: ${comment}`}`,
  };
}

function commentAbove(text: string, { start, column }: Span): string {
  const lines = text
    .slice(0, start - column + 1)
    .split('\n')
    .slice(0, -1);
  const first = lines.findLastIndex((line) => !line.trimStart().startsWith('//')) + 1;
  return lines
    .slice(first)
    .map((line) => line.trim().slice(2).trim())
    .join(' ');
}

/** Throws a `Problem` unless every name keeps its meaning. */
export function rename(analysis: Analysis, offset: number, wanted: string): TextEdit[] {
  const { entry, read } = analysis;
  const mention = mentionAt(analysis, offset);
  const name = wanted.trim().normalize();
  const refuse = (message: string): never => {
    throw problem('rename', mention?.span ?? entry.tokens[0].span, message);
  };
  if (!mention || mention.definition.sort === 'tick') return refuse('There is nothing to rename here.');
  if (name === '' || /[\r\n]/.test(name)) refuse('A name needs at least one character, on one line.');
  if (entry.diagnostics.length > 0) refuse(`Mend the error on line ${entry.diagnostics[0].span.line} first.`);
  const spans = referencesTo(analysis, mention);
  const elsewhere = spans.find(({ file }) => file !== entry.path);
  if (elsewhere) refuse(`${quoted(mention.definition.name.text)} is also in ${elsewhere.file}.`);

  const edits = spans.map((span) => replace({ span }, writeName(name)));
  const after = analyse({ path: entry.path, text: applyEdits(entry.text, edits) }, read);
  const [errors, errorsBefore] = [after, analysis].map(({ diagnostics }) => diagnostics.filter(isError));
  const clashes = (all: typeof errors): number => all.filter(({ code }) => code === 'duplicate').length;
  if (clashes(errors) > clashes(errorsBefore)) refuse(`The name ${quoted(name)} is taken.`);
  if (errors.length > errorsBefore.length) {
    refuse(
      (errors.find((error) => !errorsBefore.some(({ message }) => message === error.message)) ?? errors[0])
        .message,
    );
  }
  if (errorsBefore.length === 0 && meaningOf(after) !== meaningOf(analysis)) {
    refuse(`${quoted(name)} already means something else where this is used.`);
  }
  return edits;
}

/** Which token refers to which, by their positions among the tokens, which a rename does not change. */
function meaningOf({ context, files }: Analysis): string {
  const positionOf = ({ file, start }: Span): string =>
    `${file} ${tokenIndexAt(
      files.find(({ path }) => path === file)!,
      start,
    )}`;
  const links = context.mentions.map(
    ({ span, definition }) => `${positionOf(span)} ${positionOf(definition.name.span)}`,
  );
  return [...new Set(links)].sort().join();
}
