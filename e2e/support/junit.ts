import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from '@playwright/test';
import { parseXml } from '@rgrove/parse-xml';
import { FAIL, PASS, SKIP } from './exported.ts';
import { run } from './processes.ts';

const JAR = process.env.JUNIT_JAR ?? '/usr/share/java/junit-platform-console-standalone.jar';

/** The processes are short, so they do without the optimising compiler. */
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

const VERDICTS = { failure: FAIL, error: FAIL, skipped: SKIP };

const sourcesIn = (folder) => readdirSync(folder).filter((name) => name.endsWith('.java'));

export function compileJava(folder) {
  const options = ['-encoding', 'ascii', '-proc:none', '-cp', JAR, '-d', 'classes'];
  const quick = QUICK_START.map((option) => `-J${option}`);
  expect(run('javac', [...quick, ...options, ...sourcesIn(folder)], folder)).toMatchObject({
    status: 0,
    stderr: '',
  });
}

/** Runs the one compiled test class in a folder, and lists the verdicts in the order of its source. */
export function runJUnit(folder, env) {
  const file = sourcesIn(folder).find((name) => name.endsWith('Test.java'));
  const launcher = ['-cp', `${JAR}${delimiter}classes`, 'org.junit.platform.console.ConsoleLauncher'];
  const options = [
    '--select-class',
    file.replace('.java', ''),
    '--reports-dir',
    'reports',
    '--details',
    'summary',
  ];
  const { stdout, stderr } = run('java', [...QUICK_START, ...launcher, ...options], folder, env);
  expect(stdout, stderr).toContain('Test run finished');

  const { root } = parseXml(readFileSync(join(folder, 'reports/TEST-junit-jupiter.xml'), 'utf8'));
  const cases = root.children.filter(({ name }) => name === 'testcase');
  const verdictOf = ({ children }) => children.map(({ name }) => VERDICTS[name]).find(Boolean) ?? PASS;
  const verdicts = new Map(cases.map((each) => [each.attributes.name, verdictOf(each)]));
  const methods = readFileSync(join(folder, file), 'utf8').matchAll(/@DisplayName.*\n *void (\S+)/g);
  return {
    verdicts: [...methods].map(([, method]) => verdicts.get(JSON.parse(`"${method}"`))),
    output: stdout,
  };
}
