import type { Model } from '../../model/model.ts';
import { LimitReached, type Poll } from '../../solvers/limit.ts';
import { accountOf } from '../../suites/run/account.ts';
import type { Finding } from '../../suites/run/outcome.ts';
import type { Account, TestResult } from '../../suites/run/result.ts';
import type { Test } from '../../suites/suite.ts';
import { clock } from '../control.ts';
import type { Bench, Player, Runnable } from './bench.ts';
import { shortcuts, withoutKinds, withoutLoops, withoutPairs, withoutStretches } from './candidates.ts';
import { testsFor } from './expectations.ts';
import { Scout } from './scout.ts';
import { keyOfSequence, type Sequence, sequenceOf } from './sequence.ts';

/** What came of a sequence. `open` says nothing about the system: it had no test, or an inconclusive one. */
type Trial = 'passed' | 'open' | (Account & { runnable: Runnable });

/** The engines are set up anew for each batch, and whatever follows a failure in it was made in vain. */
const STEPS_IN_A_BATCH = 200;
const MOST_STEPS_FOR_PAIRS = 20;
const MOST_KINDS = 20;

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
    const search = new Search(this, failure, clock(seconds));
    let isShortest = false;
    try {
      isShortest = await search.run();
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
    }
    if (!search.found) return { isShortest };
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
  private readonly poll: Poll;
  private best: Sequence;
  private scout?: Scout;
  private triesLeft: number;

  constructor(shrinker: Shrinker, { finding, steps }: Account, poll: Poll) {
    this.shrinker = shrinker;
    this.finding = finding;
    this.poll = poll;
    this.best = sequenceOf(shrinker.bench.model, steps);
    this.triesLeft = shrinker.tries;
  }

  /** Returns whether no shorter sequence fails in the same way. */
  async run(): Promise<boolean> {
    const { model } = this.shrinker.bench;
    if (model.timing === 'clocked') this.scout = new Scout(model, this.best, this.poll);
    for (let length = Infinity; this.best.length < length;) {
      length = this.best.length;
      await this.leaveOut();
    }
    return this.scout !== undefined && this.tryAllShorter(this.scout);
  }

  private async leaveOut(): Promise<void> {
    const { scout } = this;
    if (scout) await this.repeat(() => shortcuts(scout.repair(this.best)));
    await this.repeat(() => [...withoutKinds(this.best)].slice(0, MOST_KINDS));
    for (let size = this.best.length; size > 1;) {
      size = Math.ceil(Math.min(size, this.best.length) / 2);
      await this.repeat(() => withoutStretches(this.best, size));
    }
    if (scout) await this.repeat(() => withoutLoops(scout.repair(this.best)));
    if (this.best.length <= MOST_STEPS_FOR_PAIRS) await this.repeat(() => withoutPairs(this.best));
  }

  private async repeat(propose: () => Iterable<Sequence>): Promise<void> {
    while (await this.adoptFirstFailing(this.allowed(propose())));
  }

  private *allowed(candidates: Iterable<Sequence>): Generator<Sequence> {
    for (const candidate of candidates) {
      const sequence = this.scout?.repair(candidate).sequence ?? candidate;
      if (sequence.length > 0 && sequence.length < this.best.length) yield sequence;
    }
  }

  private async tryAllShorter(scout: Scout): Promise<boolean> {
    const { trials, tries } = this.shrinker;
    let length = 0;
    let isComplete = true;
    for (const sequences of scout.everySequence(tries)) {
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
    const { bench, trials } = this.shrinker;
    for (const batch of batchesOf(candidates)) {
      const untried = batch.filter((each) => !trials.has(keyOfSequence(each)));
      const tests = untried.length > 0 ? testsFor(bench, untried, this.poll) : [];
      for (const sequence of batch) {
        const key = keyOfSequence(sequence);
        if (!trials.has(key)) trials.set(key, await this.trialOf(tests[untried.indexOf(sequence)]));
        if (this.adopt(sequence, trials.get(key)!)) return true;
      }
    }
    return false;
  }

  private async trialOf(runnable?: Runnable): Promise<Trial> {
    if (!runnable) return 'open';
    this.poll();
    if (this.triesLeft-- <= 0) throw new LimitReached('effort', 'The tries have run out.');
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

function* batchesOf(sequences: Iterable<Sequence>): Generator<Sequence[]> {
  let batch: Sequence[] = [];
  let steps = 0;
  for (const sequence of sequences) {
    batch.push(sequence);
    steps += sequence.length;
    if (steps < STEPS_IN_A_BATCH) continue;
    yield batch;
    [batch, steps] = [[], 0];
  }
  yield batch;
}
