import type { TraceStep } from '../engines/replay.ts';
import type { Model } from '../model/model.ts';
import { countOf, listOf, quoted, withCommas } from '../model/wording.ts';
import { valueIn } from './describe-trace.ts';
import type { Diagnosis, Suite, SuiteGoal } from './suite.ts';

// The results of `distinguish` in words, for the terminal and the page alike.

export const MATRIX_LEGEND = 'A column for each test: x never passes it, ? may, and . always does.';

/** What there is to say of a fault beyond its kind of test. */
export function notesOn({ discrimination, share, advice }: SuiteGoal): string[] {
  const changes = advice?.map(
    ({ variable, role }) => `${role === 'input' ? 'control' : 'observe'} ${quoted(variable)}`,
  );
  const percent = share && Number((100 * share).toPrecision(2));
  return [
    discrimination === 'possible' &&
      (percent
        ? `${percent} % of its outcomes tell the two apart.`
        : 'Only some of its outcomes tell the two apart.'),
    changes &&
      (changes.length > 0
        ? `For a definite test, ${listOf(changes, 'or')}.`
        : 'Controlling or observing one more variable gave no definite test.'),
  ].flatMap((note) => note || []);
}

export function summariseFaults({ goals, tests }: Suite): string {
  const kinds = ['definite', 'strategy', 'possible', 'none', undefined].flatMap((kind) => {
    const count = goals.filter(({ discrimination }) => discrimination === kind).length;
    return count === 0
      ? []
      : `${withCommas(count)} ${kind === 'none' ? 'with no test' : kind === 'strategy' ? 'by a strategy' : (kind ?? 'undecided')}`;
  });
  const families = tests.filter(({ branch = 1 }) => branch === 1).length;
  return `${countOf(goals.length, 'fault')}: ${listOf(kinds)}. ${countOf(families, 'test')}.`;
}

/** For each of the model's variables: the value of the rival's namesake, where that is another. */
export function differingValues(
  model: Model,
  own: TraceStep,
  rival: Model,
  theirs: TraceStep,
): (string | undefined)[] {
  const ids = new Map(
    rival.variables.flatMap(({ name, role }, id) => (role === 'bookkeeping' ? [] : [[name, id]])),
  );
  return model.variables.map(({ name }, id) => {
    const value = ids.has(name) ? valueIn(rival, theirs, ids.get(name)!) : undefined;
    return value === valueIn(model, own, id) ? undefined : value;
  });
}

export function describeSuspects({
  faults,
  correct,
  alike,
}: Extract<Diagnosis['nodes'][number], { faults: string[] }>): string {
  const suspects = [...(correct ? ['no fault'] : []), ...faults];
  const list = listOf(suspects, 'or', Infinity);
  return suspects.length === 1
    ? list
    : `${list}, which ${alike ? 'no test tells apart' : 'no test was found to tell apart for sure'}`;
}

/** The tree as rows from top to bottom. */
export function rowsOfDiagnosis({ nodes }: Diagnosis): { node: number; depth: number; text: string }[] {
  const rows = [];
  const pending = [{ node: 0, depth: 0, lead: '' }];
  for (let top = pending.pop(); top; top = pending.pop()) {
    const { node: position, depth, lead } = top;
    const node = nodes[position];
    rows.push({
      node: position,
      depth,
      text: lead + ('test' in node ? `run ${quoted(node.test)}` : describeSuspects(node)),
    });
    if (!('test' in node)) continue;
    pending.push(
      { node: node.otherwise, depth: depth + 1, lead: 'if not: ' },
      { node: node.ifPasses, depth: depth + 1, lead: 'if it passes: ' },
    );
  }
  return rows;
}
