import type { Model } from '../../../model/model.ts';
import { familyOf, type Suite, type Test } from '../../suite.ts';
import type { Contract } from '../contract.ts';
import type { ExportedFile } from '../file.ts';
import { type Format, rendering } from '../format.ts';
import { oneLine } from '../naming.ts';
import type { Script } from '../statements.ts';

export interface TracedScript extends Script {
  /** The names of goals. */
  covers: string[];
  requirements: string[];
}

/** What a format needs that shows requirements, and names the tests that it cannot hold. */
export interface Bundle {
  modelName: string;
  contract: Contract;
  suite: Suite;
  scripts: TracedScript[];
  /** A sentence for each abstract test. */
  omissions: string[];
}

export function bundling(render: (bundle: Bundle) => ExportedFile[]): Format['files'] {
  return (model: Model, suite) =>
    rendering((modelName, contract, scripts) =>
      render({ modelName, contract, suite, scripts: traced(scripts, suite), omissions: omissionsIn(suite) }),
    )(model, suite);
}

function traced(scripts: readonly Script[], { goals, tests }: Suite): TracedScript[] {
  const requirementsOf = new Map(goals.map(({ name, requirements = [] }) => [name, requirements]));
  // A script has the name of its test, or that of the family whose first branch says what it covers.
  const runnable = tests.filter((test) => !test.abstract);
  const testNamed = new Map<string, Test>([
    ...runnable.toReversed().map((test) => [familyOf(test), test] as const),
    ...runnable.map((test) => [test.name, test] as const),
  ]);
  return scripts.map((script) => {
    const { covers } = testNamed.get(script.name)!;
    const requirements = new Set(covers.flatMap((goal) => requirementsOf.get(goal) ?? []));
    return { ...script, covers, requirements: [...requirements] };
  });
}

function omissionsIn({ tests }: Suite): string[] {
  return tests
    .filter((test) => test.abstract)
    .map(({ name }) => `Left out, because it is abstract and cannot be run: ${oneLine(name)}`);
}

/** With a prefix, so that no requirement is a tag that means something to the framework. */
export function tagOf(requirement: string): string {
  return `req:${requirement.replace(/[^\p{L}\p{N}_.-]/gu, '_')}`;
}
