import type { Contract } from './contract.ts';
import { type ExportedFile, GENERATED, paragraphs } from './file.ts';
import { JavaParts, packedIntoClasses } from './java-parts.ts';
import { block, comment, importsFor, javaFile, MemberNames, writeValue } from './java-syntax.ts';
import { JavaTerms } from './java-terms.ts';
import { JavaAdapter } from './java.ts';
import { HELPER_NAMES, helpersFor } from './junit-checks.ts';
import { JUnitStatements } from './junit-statements.ts';
import type { Script } from './statements.ts';

const API = 'org.junit.jupiter.api';

const ASSERTIONS = ['assertEquals', 'assertFalse', 'assertNotEquals', 'assertNotNull', 'assertTrue'];

const STATIC_IMPORTS = [
  ...ASSERTIONS.map((name) => `static ${API}.Assertions.${name}`),
  `static ${API}.Assumptions.assumeTrue`,
];

const IMPORTS = [
  'java.util.List',
  'java.util.Map',
  ...['AfterEach', 'DisplayName', 'Nested', 'Test'].map((name) => `${API}.${name}`),
  'org.opentest4j.TestAbortedException',
];

const ABOUT_PARTS =
  'Java limits the size of a method and of a class, so a long test goes on from part to part.';

export function junitFiles(
  modelName: string,
  contract: Contract,
  scripts: readonly Script[],
): ExportedFile[] {
  const adapter = new JavaAdapter(modelName, contract);
  const code = block(`class ${adapter.testClass}`, membersOf(adapter, scripts));
  const blocks = [
    [comment(GENERATED)],
    importsFor(code, ...STATIC_IMPORTS),
    importsFor(code, ...IMPORTS),
    code,
  ];
  return [javaFile(adapter.testClass, paragraphs(blocks)), adapter.contractFile(), adapter.skeletonFile()];
}

function membersOf(adapter: JavaAdapter, scripts: readonly Script[]): string[] {
  const terms = new JavaTerms(adapter);
  // A test of the same name would hide an assertion.
  const names = new MemberNames('teardown', 'assumeTrue', ...ASSERTIONS, ...HELPER_NAMES);
  const tests = scripts.map((script) => {
    const parts = new JavaParts(adapter.classes, script.name);
    const body = new JUnitStatements(terms, parts).write(script);
    const method = [
      ...script.notes.map(comment),
      '@Test',
      `@DisplayName(${writeValue(script.name)})`,
      ...block(`void ${names.of(script, script.name)}() throws Exception`, body),
    ];
    return { method, parts: parts.classes };
  });
  const parts = tests.flatMap((test) => test.parts);
  const code = paragraphs([
    ...grouped(tests.map((test) => test.method)),
    parts.length > 0 ? [comment(ABOUT_PARTS)] : [],
    ...parts,
  ]);
  return paragraphs([
    [`private final ${adapter.contractClass} system = new ${adapter.adapterClass}();`, ...terms.fields()],
    ['@AfterEach', ...block('void teardown() throws Exception', ['system.teardown();'])],
    code,
    ...helpersFor(code),
  ]);
}

/** More tests than one class can hold go into nested ones. */
function grouped(methods: readonly string[][]): readonly string[][] {
  const groups = packedIntoClasses(methods);
  if (groups.length <= 1) return methods;
  return groups.map((group, i) => ['@Nested', ...block(`class Group${i + 1}`, paragraphs(group))]);
}
