import type { Content, Driver } from '../driver.ts';

/** A command that cannot print its result writes this file. */
export const OUTPUT = 'output.zip';

export interface Trial {
  size: number;
  format?: string;
  /** The texts, by name. They also lie in `folder`. */
  files: Record<string, Content>;
  folder: string;
}

/** One job, importer or family of exporters, on an input that grows. */
export interface Case {
  name: string;
  /** What the size counts. */
  unit: string;
  /** It is timed at the size of `SMALL`, at this one, and at ten times this one. */
  size: number;
  /** The first is the model. */
  files: (size: number) => Record<string, Content>;
  /** Each is timed by itself. */
  formats?: string[];
  /** The arguments, among which a format is put for `FORMAT`. A case without them has no command. */
  command?: (size: number) => string;
  /** What the command must print, and what a download must hold. */
  answer?: (size: number, format?: string) => string | RegExp;
  peer?: { name: string; program?: string; answer: string | RegExp };
  /** What the page does before it is timed. Usually it opens the model. */
  prepare?: (page: Driver, trial: Trial) => Promise<unknown>;
  /** It waits for the right result, or else returns a download. */
  inPage: (page: Driver, trial: Trial) => Promise<Buffer | void>;
}

export function openModel(page: Driver, { files }: Trial): Promise<void> {
  const [[name, text]] = Object.entries(files);
  return page.open(name, text);
}

/** The search that starts by itself may run out of time. */
export async function openWithTest(page: Driver, trial: Trial): Promise<void> {
  await openModel(page, trial);
  if (await page.page.locator('.scrubber').isHidden()) await page.press('Generate');
  await page.finish(` / ${trial.size}`);
}
