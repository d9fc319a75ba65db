import { nameForPasted } from '../../formats/diagrams/pasted.ts';
import { holdsSmv } from '../../formats/importers.ts';
import { parse } from '../../language/syntax/parse.ts';
import { currentAnalysis } from './document.ts';
import { openFiles } from './navigation.ts';

/** Opens a pasted diagram or table as a model, unless the text is meant for a field or for the model that is open. */
export function openPasted(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const name = nameForPasted(text);
  if (!name || isForEditing(event.target as Element, text)) return;
  event.preventDefault();
  event.stopPropagation();
  void openFiles([new File([text], name)]);
}

function isForEditing(target: Element, text: string): boolean {
  if (!target.closest('.monaco-editor')) return target.closest('input, textarea, [role=dialog]') !== null;
  // An empty editor invites a paste too. It keeps whatever is in the language.
  const { declarations } = parse({ path: '', text });
  return (
    currentAnalysis().entry.text.trim() !== '' || declarations.length > 0 || holdsSmv({ path: '', text })
  );
}
