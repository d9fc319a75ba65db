import type { Model } from '../../model/model.ts';
import { LimitReached, type Poll } from '../../solvers/limit.ts';
import { accountOf } from '../../suites/run/account.ts';
import type { Finding } from '../../suites/run/outcome.ts';
import type { Account, TestResult } from '../../suites/run/result.ts';
import type { Test } from '../../suites/suite.ts';
import { clock } from '../control.ts';
import type { Bench, Player, Runnable } from './bench.ts';
import { shortcuts, withoutKinds, withoutLoops, withoutPairs, withoutStretches } from './candidates.ts';
import { Expectations } from './expectations.ts';
import { type Scout, scoutFor } from './scout.ts';
import { keyOfSequence, type Sequence, sequenceOf } from './sequence.ts';

/** What came of a sequence. `open` says nothing about the system: it had no test, or an inconclusive one. */
type Trial = 'passed' | 'open' | (Account & { runnable: Runnable });

/** A hazard's test expects nothing of the model, and with quantities no step can be left out by itself. */
export function canShrink(model: Model, { never }: Test, { kind }: Finding): boolean {
  return model.timing !== 'real-time' && never === undefined && kind !== 'missing' && kind !== 'inconclusive';
}

/** Shrinks the failures of one run. No sequence is tried on the system twice. */
export class Shrinker {
  readonly bench: Bench;
  readonly play: Player;
  readonly tries: number;
  readonly trials = new Map<string, Trial>();

  constructor(bench: Bench, play: Player, tries: number) {
    this.bench = bench;
    this.play = play;
    this.tries = tries;
  }

  async shrink(failure: Account, seconds: number): Promise<Pick<TestResult, 'shrunk' | 'isShortest'>> {
    if (failure.steps.length === 1) return {};
    let search: Search | undefined;
    let isShortest = false;
    try {
      search = new Search(this, failure, clock(seconds));
      isShortest = await search.run();
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
    }
    if (!search?.found) return { isShortest };
    // The tries have shared a process, and an earlier one may have left something behind.
    const { script, branches } = search.found;
    const { finding, readings } = await this.play(script, 'alone');
    if (!finding || !isSame(finding, failure.finding)) return { isShortest: false };
    return { shrunk: accountOf(branches, finding, readings), isShortest };
  }
}

function isSame(a: Finding, b: Finding): boolean {
  return a.kind === b.kind && a.subject === b.subject;
}

/** The search for a shorter way to one failure. */
class Search {
  found?: Runnable;
  private readonly shrinker: Shrinker;
  private readonly finding: Finding;
  private readonly scout?: Scout;
  private readonly expectations: Expectations;
  private best: Sequence;
  private triesLeft: number;

  constructor(shrinker: Shrinker, { finding, steps }: Account, poll: Poll) {
    this.shrinker = shrinker;
    this.finding = finding;
    const { model } = shrinker.bench;
    this.best = sequenceOf(model, steps);
    this.scout = scoutFor(model, this.best, poll);
    this.expectations = new Expectations(shrinker.bench, poll, this.scout?.model);
    this.triesLeft = shrinker.tries;
  }

  /** Returns whether no shorter sequence fails in the same way. */
  async run(): Promise<boolean> {
    for (let length = Infinity; this.best.length < length;) {
      length = this.best.length;
      await this.leaveOut();
    }
    return this.scout !== undefined && this.tryAllShorter(this.scout);
  }

  private async leaveOut(): Promise<void> {
    const { scout } = this;
    if (scout) await this.repeat(() => shortcuts(scout.repair(this.best)));
    await this.repeat(() => withoutKinds(this.best));
    for (let size = this.best.length; size > 1;) {
      size = Math.ceil(Math.min(size, this.best.length) / 2);
      await this.repeat(() => withoutStretches(this.best, size));
    }
    if (scout) await this.repeat(() => withoutLoops(scout.repair(this.best)));
    await this.repeat(() => withoutPairs(this.best));
  }

  private async repeat(propose: () => Iterable<Sequence>): Promise<void> {
    while (await this.adoptFirstFailing(this.allowed(propose())));
  }

  private *allowed(candidates: Iterable<Sequence>): Generator<Sequence> {
    for (const candidate of candidates) {
      const sequence =
        this.scout?.repair(candidate).sequence ?? candidate.filter(({ isRefused }) => !isRefused);
      if (sequence.length > 0 && sequence.length < this.best.length) yield sequence;
    }
  }

  private async tryAllShorter(scout: Scout): Promise<boolean> {
    const { trials, tries } = this.shrinker;
    const triesRefusals = this.best.some(({ isRefused }) => isRefused);
    let length = 0;
    let isComplete = true;
    for (const sequences of scout.everySequence(tries, triesRefusals)) {
      length += 1;
      await this.adoptFirstFailing(sequences);
      if (this.best.length > length) {
        isComplete &&= sequences.every((each) => trials.get(keyOfSequence(each)) !== 'open');
      }
      if (this.best.length <= length + 1) return isComplete && !scout.hasMetChoice;
    }
    return false;
  }

  private async adoptFirstFailing(candidates: Iterable<Sequence>): Promise<boolean> {
    const { trials } = this.shrinker;
    for (const sequence of candidates) {
      const key = keyOfSequence(sequence);
      if (!trials.has(key)) trials.set(key, await this.trialOf(sequence));
      if (this.adopt(sequence, trials.get(key)!)) return true;
    }
    return false;
  }

  private async trialOf(sequence: Sequence): Promise<Trial> {
    if (this.triesLeft-- <= 0) throw new LimitReached('effort', 'The tries have run out.');
    const runnable = this.expectations.testFor(sequence);
    if (!runnable) return 'open';
    const { finding, readings } = await this.shrinker.play(runnable.script, 'shared');
    if (!finding) return 'passed';
    if (finding.kind === 'inconclusive' || finding.kind === 'missing') return 'open';
    return { ...accountOf(runnable.branches, finding, readings), runnable };
  }

  private adopt(sequence: Sequence, trial: Trial): boolean {
    if (typeof trial === 'string' || !isSame(trial.finding, this.finding)) return false;
    // With durations, a wait may become several steps.
    if (trial.steps.length >= this.best.length) return false;
    const { model } = this.shrinker.bench;
    this.best = this.scout ? sequence.slice(0, trial.steps.length) : sequenceOf(model, trial.steps);
    this.found = trial.runnable;
    return true;
  }
}
