import type { Model } from '../../model/model.ts';
import { countVerdicts, describeFinding, describeVerdict } from './describe-run.ts';
import type { RunResult, TestResult } from './result.ts';

const HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="telltale"';

/** XML 1.0 cannot hold most of these even as references, and the others could steer a terminal. */
const UNWRITABLE = /[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF]/gu;

export function isJunitReport(text: string): boolean {
  return text.startsWith(HEAD);
}

export function junitReport(model: Model, { model: name, tests }: RunResult): string {
  const totals = attributes({
    tests: tests.length,
    failures: countVerdicts(tests, 'failed'),
    errors: 0,
    skipped: countVerdicts(tests, 'inconclusive'),
    time: tests.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3),
  });
  return [
    `${HEAD} ${totals}>`,
    `  <testsuite ${attributes({ name })} ${totals}>`,
    ...tests.flatMap((test) => testCase(model, name, test)),
    '  </testsuite>',
    '</testsuites>',
  ].join('\n');
}

function testCase(model: Model, classname: string, test: TestResult): string[] {
  const { name, verdict, finding, seconds, output } = test;
  const children: string[] = [];
  if (verdict === 'inconclusive') children.push(`<skipped ${attributes({ message: finding!.message })}/>`);
  if (verdict === 'failed') {
    const details = escaped([describeVerdict(test), ...describeFinding(model, test)].join('\n'));
    const about = attributes({ message: finding!.message, type: finding!.kind });
    children.push(`<failure ${about}>${details}</failure>`);
  }
  if (output) children.push(`<system-out>${escaped(output)}</system-out>`);
  const head = `    <testcase ${attributes({ name, classname, time: seconds.toFixed(3) })}`;
  if (children.length === 0) return [`${head}/>`];
  return [`${head}>`, ...children.map((child) => `      ${child}`), '    </testcase>'];
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escaped(String(value)).replace(/[\t\n]/g, reference)}"`)
    .join(' ');
}

function escaped(text: string): string {
  return text.replace(UNWRITABLE, '\uFFFD').replace(/[<>&"]/g, reference);
}

function reference(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}
