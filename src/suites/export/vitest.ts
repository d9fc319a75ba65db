import type { Contract } from './contract.ts';
import type { ExportedFile } from './file.ts';
import { everyStatement, hasStatement, type Script } from './statements.ts';
import { type Framework, typeScriptFiles } from './typescript-tests.ts';
import { writeLiteral } from './typescript.ts';

/** With more statements, a correct system could fail by Vitest's time limit alone. */
const MOST_WITHIN_LIMIT = 500;

const VITEST: Framework = {
  suffix: '.test.ts',
  imports: 'import { afterEach, beforeEach, expect, test } from "vitest";',
  preamble: [
    ['let system: Contract;'],
    ['beforeEach(() => {', '  system = new Adapter();', '});'],
    ['afterEach(async () => {', '  await system.teardown();', '});'],
  ],
  opening({ name, statements }) {
    const all = everyStatement(statements);
    const isLong = all.length > MOST_WITHIN_LIMIT || hasStatement(statements, 'wait', 'allow', 'ramp');
    const options = isLong ? ' { timeout: 0 },' : '';
    const maySkip = all.some((each) => each.kind === 'unsure' || ('message' in each && each.message));
    return [`test(${writeLiteral(name)},${options} async (${maySkip ? '{ skip }' : ''}) => {`];
  },
  skip: (message, condition) => `${condition ? `if (${condition}) ` : ''}skip(${message});`,
  expectFinite: (subject) => `expect(${subject}).toSatisfy(Number.isFinite);`,
};

export function vitestFiles(
  modelName: string,
  contract: Contract,
  scripts: readonly Script[],
): ExportedFile[] {
  return typeScriptFiles(VITEST, modelName, contract, scripts);
}
