import type { Model } from '../model/model.ts';
import { listOf } from '../model/wording.ts';
import { type FormatName, FORMATS, suiteAsJson } from '../suites/export/formats.ts';
import type { Suite } from '../suites/suite.ts';
import { Refusal } from './failure.ts';
import { printable } from './report.ts';
import { printMessage, printResult } from './terminal.ts';
import { writeFiles } from './write-files.ts';

/** Where a suite goes, and in what form. */
export interface Delivery {
  format?: FormatName;
  out?: string;
  json?: boolean;
}

export function checkDelivery({ json, format, out }: Delivery): void {
  if (json && format && format !== 'json' && out === undefined) {
    throw new Refusal(
      `--json and --format ${format} both want standard output. Add --out FOLDER for the files.`,
    );
  }
}

/** `describe` gives the text for people. */
export function deliver(
  model: Model,
  suite: Suite,
  describe: () => string,
  { format, out, json }: Delivery,
): void {
  if (out !== undefined) writeFiles(FORMATS[format ?? 'json'].files(model, suite), out).forEach(printMessage);
  if (json) return printResult(suiteAsJson(suite));
  if (!format || out !== undefined) return printResult(printable(describe()));
  const [tests, ...others] = FORMATS[format].files(model, suite);
  printResult(tests.text.trimEnd());
  if (others.length > 0) {
    printMessage(
      `These tests need ${listOf(others.map((file) => file.path))}. --out FOLDER writes all of them.`,
    );
  }
}
