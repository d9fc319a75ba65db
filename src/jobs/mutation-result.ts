import type { Span } from '../model/diagnostic.ts';
import { withoutBeginnings } from '../suites/merge.ts';
import { type MisfitTest, type ScoredMutant, type ScoredSuite, tallyOf } from '../suites/mutation.ts';
import { type Suite, SUITE_FORMAT, type SuiteGoal } from '../suites/suite.ts';
import type { GenerateResult } from './assemble.ts';
import { CERTAINTIES } from './fault-suite.ts';
import type { Addition, Best, Case } from './mutation-study.ts';

export interface Scoring {
  suite: ScoredSuite;
  /** For each mutant, what it changes. */
  spans: Span[];
}

/** The suite with further tests at its end. The places and traces are those of the new goals and tests. */
export interface Extension extends Scoring, Pick<GenerateResult, 'places' | 'traces'> {}

interface Findings {
  cases: readonly Case[];
  misfits: MisfitTest[];
  additions: readonly Addition[];
}

type Standing = Pick<ScoredMutant, 'status' | 'test' | 'reason'>;

const UNFINISHED = 'The search has not ended.';
const ONLY_PERMITTED = 'Calls that the model does not permit are not tried.';
const UNSEEN =
  'It differs from the model, but the test that was found does not show that once it is exported.';

/** `best` is what the tests in question do to it. `limit` is what ended the work early. */
function standingOf(
  { improved, telling, limit: own }: Case,
  best: Best | undefined,
  limit = UNFINISHED,
): Standing {
  if (!best) return { status: 'undecided', reason: limit };
  const test = best.script?.name;
  if (best.catch === 'catches') return { status: 'caught', test };
  const reason = telling?.reason?.text;
  if (best.catch === 'misses' && telling?.isFlawed) return { status: 'invalid', reason };
  if (best.limit) return { status: 'undecided', reason: best.limit };
  if (best.catch === 'may catch') return { status: 'perhaps', test };
  if (improved) return { status: 'survives' };
  if (telling?.discrimination === 'none') {
    return { status: 'equivalent', reason: `${reason} ${ONLY_PERMITTED}` };
  }
  if (telling?.discrimination) return { status: 'survives', reason: UNSEEN };
  return {
    status: 'undecided',
    reason: `No test catches it, but it may be equivalent. ${own ?? reason ?? limit}`,
  };
}

function scoringOf(suite: Suite, { cases, misfits }: Findings, standings: readonly Standing[]): Scoring {
  const mutants = cases.map(({ mutant: { name, kind, span, requirements } }, i): ScoredMutant => ({
    name,
    kind,
    line: span.line,
    ...standings[i],
    requirements: requirements.length > 0 ? requirements : undefined,
  }));
  const { model, goals, tests, tour } = suite;
  const mutation = { ...tallyOf(standings.map(({ status }) => status)), mutants, misfits };
  return {
    suite: { generator: 'telltale', format: SUITE_FORMAT, model, goals, tests, tour, mutation },
    spans: cases.map(({ mutant }) => mutant.span),
  };
}

export function scoredSuite(suite: Suite, findings: Findings, limit?: string): Scoring {
  return scoringOf(
    suite,
    findings,
    findings.cases.map((each) => standingOf(each, each.scored, limit)),
  );
}

export function extendedSuite({ suite }: Scoring, findings: Findings, limit?: string): Extension {
  const { cases, additions } = findings;
  const made = additions.flatMap(({ tests, telling }) =>
    tests.map((test, i) => ({
      test: { ...test, covers: [...test.covers] },
      telling,
      trace: telling.branches[i].trace,
    })),
  );
  const kept = withoutBeginnings(
    made,
    ({ telling }) => telling.discrimination === 'definite' && telling.branches.length === 1,
  );
  const standIns = new Map(kept.flatMap(({ test: { covers } }) => covers.map((name) => [name, covers[0]])));
  const standings = cases.map((each) => {
    const standing = standingOf(each, each.improved ?? each.scored, limit);
    return { ...standing, test: standIns.get(standing.test ?? '') ?? standing.test };
  });

  const goals = [...suite.goals, ...additions.map(goalOf)];
  const tests = [...suite.tests, ...kept.map(({ test }) => test)];
  const scoring = scoringOf({ ...suite, goals, tests }, findings, standings);
  const { score, counts } = suite.mutation;
  Object.assign(scoring.suite.mutation, {
    before: { score, counts },
    added: new Set(standIns.values()).size,
  });
  return {
    ...scoring,
    places: additions.map(({ mutant }) => ({ span: mutant.span, causes: [] })),
    traces: kept.map(({ trace }) => trace),
  };
}

function goalOf({ name, telling: { discrimination }, mutant: { requirements } }: Addition): SuiteGoal {
  return {
    name,
    kind: 'fault',
    status: 'covered',
    discrimination,
    certainty: CERTAINTIES[discrimination!],
    requirements: requirements.length > 0 ? requirements : undefined,
  };
}
