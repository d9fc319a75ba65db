/** Near the start of every trace file, which may therefore be replaced. */
export const MARK = 'Trace written by Telltale';

export function isWrittenTrace(text: string): boolean {
  return text.slice(0, 100).includes(MARK);
}

/** A title is the modeller's text, and must stay on its line. */
export function plainTitle(title: string): string {
  return title.replace(/[\p{C}\s]+/gu, ' ').trim();
}
