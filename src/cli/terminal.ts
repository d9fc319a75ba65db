import { printable } from './report.ts';

const ERASE_LINE = '\r\x1b[K';
let isShowingProgress = false;

export function printResult(text: string): void {
  showProgress('');
  process.stdout.write(`${text}\n`);
}

export function printMessage(text: string): void {
  showProgress('');
  process.stderr.write(`${printable(text)}\n`);
}

/** One line that the next replaces. Logs and pipes get none. */
export function showProgress(text: string): void {
  if ((!text && !isShowingProgress) || !process.stderr.isTTY) return;
  process.stderr.write(ERASE_LINE + printable(text).slice(0, process.stderr.columns - 1));
  isShowingProgress = text !== '';
}
