import { Problem } from '../language/problem.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import { describePlace } from '../model/diagnostic.ts';
import { readSuite } from '../suites/read-suite.ts';
import type { Suite } from '../suites/suite.ts';
import { Refusal } from './failure.ts';
import { printable } from './report.ts';

export function suiteIn(source: SourceFile): Suite {
  try {
    return readSuite(source);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new Refusal(printable(`${describePlace(error.diagnostic!.span)}: ${error.message}`));
  }
}
