import { nameForPasted } from '../../formats/diagrams/pasted.ts';
import { holdsSmv } from '../../formats/importers.ts';
import { parsePasted } from '../../language/edits/fragments/fragment.ts';
import { parse } from '../../language/syntax/parse.ts';
import { currentAnalysis } from './document.ts';
import { usePage } from './navigation.ts';
import { openFiles } from './open-files.ts';

/** Opens a pasted diagram or table as a model, unless the text is meant for a field or for the model that is open. */
export function openPasted(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  // The canvas takes a piece of a model, whose commas would pass for a table.
  const name = parsePasted(text) ? nameForModel() : nameForPasted(text);
  if (!name || isForEditing(event.target as Element, text)) return;
  event.preventDefault();
  event.stopPropagation();
  void openFiles([new File([text], name)]);
}

function nameForModel(): string | undefined {
  return usePage.getState().page === 'gallery' ? 'pasted.tell' : undefined;
}

function isForEditing(target: Element, text: string): boolean {
  if (!target.closest('.monaco-editor')) return target.closest('input, textarea, [role=dialog]') !== null;
  // An empty editor invites a paste too. It keeps whatever is in the language.
  const { declarations } = parse({ path: '', text });
  return (
    currentAnalysis().entry.text.trim() !== '' || declarations.length > 0 || holdsSmv({ path: '', text })
  );
}
