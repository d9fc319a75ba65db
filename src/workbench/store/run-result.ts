import type { SourceFile } from '../../language/syntax/tree.ts';
import { parseRunResult, RESULT_PAGE, RESULT_PATH } from '../../suites/run/result.ts';
import { messageOf, notify } from './notice.ts';
import { showRecording } from './playback.ts';
import { keepRunResult } from './recordings.ts';

/** It opens at the failing step of the first failure. */
export function showRunResult(file: SourceFile): void {
  try {
    keepRunResult(file, parseRunResult(file.text));
    showRecording(0);
  } catch (error) {
    notify(`${file.path} cannot be shown: ${messageOf(error)}.`);
  }
}

/** The result that the command line's server was started with. It belongs to the first model that opens. */
export async function showServedResult(): Promise<void> {
  if (location.pathname !== `/${RESULT_PAGE}`) return;
  history.replaceState(null, '', `/${location.hash}`);
  try {
    const response = await fetch(RESULT_PATH);
    if (!response.ok) throw new Error(await response.text());
    showRunResult((await response.json()) as SourceFile);
  } catch (error) {
    notify(`The result cannot be opened: ${messageOf(error)}`);
  }
}
