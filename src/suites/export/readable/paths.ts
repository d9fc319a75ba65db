import type { Script, Statement } from '../statements.ts';

const ANOTHER_BRANCH = 'Inconclusive: the system took another branch.';

/**
 * For a format that cannot branch: a script for each branch, which is inconclusive where the system takes another.
 * An `unsure` lasts to the end of its test, so it stays as a mark without a body.
 */
export function pathsOf<T extends Script>(script: T): T[] {
  const paths = pathsThrough(script.statements);
  return paths.map((statements, i) => ({
    ...script,
    name: paths.length > 1 ? `${script.name}, branch ${i + 1} of ${paths.length}` : script.name,
    statements,
  }));
}

function pathsThrough(statements: readonly Statement[]): Statement[][] {
  const paths: Statement[][] = [];
  const trunk: Statement[] = [];
  for (const statement of statements.flatMap(unwrapped)) {
    if (statement.kind === 'branch') {
      const entry: Statement = {
        kind: 'goOnIf',
        requirements: statement.requirements,
        message: ANOTHER_BRANCH,
      };
      paths.push(...pathsThrough(statement.body).map((rest) => [...trunk, entry, ...rest]));
    } else {
      trunk.push(statement);
    }
  }
  return [...paths, trunk];
}

export function unwrapped(statement: Statement): Statement[] {
  return statement.kind === 'unsure' ? [{ kind: 'unsure', body: [] }, ...statement.body] : [statement];
}
