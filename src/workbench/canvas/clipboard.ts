import { notify } from '../store/notice.ts';
import { selectedNow } from '../store/selection.ts';
import { copyOfSelection } from './copying.ts';
import { cutSelection } from './cutting.ts';
import { type OpenCanvas, openCanvas } from './open-canvas.ts';
import { paste } from './pasting.ts';

// The keys reach the clipboard through the browser's events, which need no permission. Buttons must ask for it.

const FIELDS = 'input, textarea, select, .monaco-editor, [role=dialog]';

function copied({ sheet }: OpenCanvas): string {
  const text = copyOfSelection(sheet);
  notify(text ? undefined : 'This cannot be copied by itself. Select what it belongs to.');
  return text;
}

export function duplicate(canvas: OpenCanvas): void {
  const text = copied(canvas);
  if (text) paste(text, canvas);
}

function sayRefused(keys: string): void {
  notify(`The browser keeps the clipboard from this page. Press ${keys} instead.`);
}

export async function copyByButton(canvas: OpenCanvas, cuts: boolean): Promise<void> {
  const text = copied(canvas);
  if (!text) return;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return sayRefused(cuts ? 'Ctrl+X' : 'Ctrl+C');
  }
  if (cuts) cutSelection(text);
}

export async function pasteByButton(): Promise<void> {
  let text;
  try {
    text = await navigator.clipboard.readText();
  } catch {
    return sayRefused('Ctrl+V');
  }
  if (openCanvas.current) paste(text, openCanvas.current);
}

/** Copying needs the focus in the canvas. A paste is for it unless a field has the focus. */
export function onClipboardEvent(event: ClipboardEvent): void {
  const canvas = openCanvas.current;
  const focused = document.activeElement;
  if (canvas?.tab === undefined || focused?.closest(FIELDS)) return;
  if (event.type === 'paste') {
    event.preventDefault();
    canvas.focus();
    return paste(event.clipboardData!.getData('text/plain'), canvas);
  }
  const text = focused?.closest('.flow') && selectedNow().length > 0 && copied(canvas);
  if (!text) return;
  event.preventDefault();
  event.clipboardData!.setData('text/plain', text);
  if (event.type !== 'cut') return;
  canvas.focus();
  cutSelection(text);
}
