import { isTyping } from '../shell/command.ts';

/** Opens a share link here, whichever workbench it was made for. */
export function openPastedLink(event: ClipboardEvent): void {
  const [, fragment] = /^\s*\S*(#share=\S+)\s*$/.exec(event.clipboardData?.getData('text/plain') ?? '') ?? [];
  if (!fragment || isTyping()) return;
  event.stopImmediatePropagation();
  location.hash = fragment;
}
