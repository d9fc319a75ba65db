import { analyse } from '../language/analyse.ts';
import { type Bundle, readerOf } from '../language/bundle.ts';
import { MOST_MUTANTS, mutantsOf } from '../language/mutation/mutants.ts';
import { withCommas } from '../model/wording.ts';
import { lastLimitMetBy, LimitReached } from '../solvers/limit.ts';
import type { Suite } from '../suites/suite.ts';
import type { GenerateResult } from './assemble.ts';
import { clock, type Progress } from './control.ts';
import { flawIn } from './flaws.ts';
import { extendedSuite, type Extension, scoredSuite, type Scoring } from './mutation-result.ts';
import { MutationStudy } from './mutation-study.ts';
import { inShard, type Shard } from './shard.ts';

export interface MutateRequest {
  /** A `.tell` text without errors, whose model meets no obstacle. Mutants are made from its syntax. */
  source: Bundle;
  suite: Suite;
  shard?: Shard;
  timeoutSeconds?: number;
}

export interface MutateResult extends Pick<GenerateResult, 'isTimedOut' | 'flaw'> {
  scored: Scoring;
  /** Telling a survivor from an equivalent mutant finds a test for it, so this comes at no further cost. */
  extended: Extension;
}

/** Scores a suite against the mutants of a model, and extends it. It runs to the end without yielding. */
export function mutate(
  { source, suite, shard, timeoutSeconds }: MutateRequest,
  onProgress?: (progress: Progress, resultSoFar: () => MutateResult) => void,
): MutateResult {
  let report = (): void => {};
  const poll = clock(timeoutSeconds, () => report());
  const { model: checked, context } = analyse(source, readerOf(source));
  const mutants = mutantsOf(checked!, context, poll);
  if (!mutants) {
    throw new LimitReached('memory', `This passes the limit of ${withCommas(MOST_MUTANTS)} mutants.`);
  }
  // A wait can be as long as the deadlines of a model's faults.
  const model = {
    ...checked!,
    faults: [...checked!.faults, ...mutants.filter(({ kind }) => kind === 'deadline')],
  };
  const flaw = flawIn(model, poll.share(1 / 4));
  const study = new MutationStudy(model, flaw ? [] : inShard(mutants, shard), poll);

  function resultOf(limit?: string): MutateResult {
    const scored = scoredSuite({ ...suite, model: model.name }, study, limit);
    return { scored, extended: extendedSuite(scored, study, limit), isTimedOut: false, flaw };
  }
  if (flaw) return resultOf();
  report = () => {
    const { cases, current } = study;
    const answered = cases.filter(
      ({ scored, improved, telling }) => scored?.catch === 'catches' || (improved ?? telling),
    );
    onProgress?.(
      { goal: current?.mutant.name, depth: 0, answered: answered.length, total: cases.length },
      resultOf,
    );
  };
  const limit = lastLimitMetBy(() => {
    study.score(suite);
    study.examine();
  });
  return { ...resultOf(limit?.message), isTimedOut: limit?.limit === 'time' };
}
