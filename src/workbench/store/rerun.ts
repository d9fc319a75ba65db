import { describeFailure } from '../../jobs/control.ts';
import type { Model } from '../../model/model.ts';
import { Stopped } from '../workers/host.ts';
import { currentAnalysis, useDocument } from './document.ts';
import { meaningOf } from './meaning.ts';
import { notify } from './notice.ts';
import { reviewedAnalysis } from './review.ts';

/** A result with the model that it is about. */
export type Finished<Result> = Result & {
  model: Model;
  meaning: string;
  /** A partial result stays only if its job is cancelled or fails. An automatic run has little time. */
  cutShortBy?: 'cancel' | 'time' | 'failure';
};

export interface Running {
  isAutomatic: boolean;
  progress?: string;
}

interface Job<Result> {
  /** As in "The search failed". */
  noun: string;
  run: (
    model: Model,
    timeoutSeconds: number | undefined,
    report: (progress: string, partial?: Result) => void,
  ) => Promise<Result>;
  stop: () => void;
  show: (result: Finished<Result> | undefined) => void;
  showRunning: (running: Running | undefined) => void;
}

const AUTOMATIC_SECONDS = 3;

/**
 * How long after an edit a job starts again, in milliseconds. A busy worker that is ended keeps its core for up to two
 * seconds, so restarting a slow job at every keystroke would starve the page.
 */
export function pauseAfterEdit(isSlow: boolean): number {
  return isSlow ? 1000 : 200;
}

/** Runs a job again as the text changes. Such a run gives up soon; one that the user asked for goes on until it is done. */
export class Rerun<Result extends { isTimedOut: boolean }> {
  private readonly job: Job<Result>;
  private current?: Running;
  private partial?: Finished<Result>;
  /** Its latest run was overtaken by an edit. */
  private isSlow = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(job: Job<Result>) {
    this.job = job;
    useDocument.subscribe((now, before) => {
      if (now.opening !== before.opening) return job.show(undefined);
      const isNew =
        meaningOf(now.analysis) !== meaningOf(before.analysis) ||
        (now.analysis.model && !before.analysis.model);
      if (isNew) this.startSoon();
    });
  }

  readonly cancel = (): void => {
    clearTimeout(this.timer);
    this.current = undefined;
    this.job.stop();
    this.job.showRunning(undefined);
  };

  readonly start = async (isAutomatic = false): Promise<void> => {
    this.cancel();
    const running = (this.current = { isAutomatic });
    this.partial = undefined;
    this.job.showRunning(running);
    let meaning: string | undefined;
    try {
      meaning = await this.run(running);
    } catch (error) {
      if (!(error instanceof Stopped) && this.current === running) this.showFailure(error);
    }
    if (this.current !== running) return;
    this.isSlow = false;
    this.cancel();
    if (meaning !== undefined && meaning !== meaningOf(currentAnalysis())) this.startSoon();
  };

  /** Returns the meaning of the text that it was run on. */
  private async run(running: Running): Promise<string | undefined> {
    const { job } = this;
    // Sending a large model takes long enough without the drawing that a click has just caused.
    await new Promise((resolve) => setTimeout(resolve));
    const analysis = await reviewedAnalysis();
    const { model } = analysis;
    if (!model || this.current !== running) return undefined;
    const meaning = meaningOf(analysis);
    const result = await job.run(
      model,
      running.isAutomatic ? AUTOMATIC_SECONDS : undefined,
      (progress, partial) => {
        if (this.current !== running) return;
        job.showRunning({ ...running, progress });
        if (partial) job.show((this.partial = { ...partial, model, meaning, cutShortBy: 'cancel' }));
      },
    );
    job.show({ ...result, model, meaning, cutShortBy: result.isTimedOut ? 'time' : undefined });
    return meaning;
  }

  private showFailure(error: unknown): void {
    if (this.partial) this.job.show({ ...this.partial, cutShortBy: 'failure' });
    notify(describeFailure(`The ${this.job.noun}`, error));
  }

  private startSoon(): void {
    clearTimeout(this.timer);
    if (this.current?.isAutomatic === false) return;
    this.isSlow ||= this.current !== undefined;
    this.cancel();
    this.timer = setTimeout(() => void this.start(true), pauseAfterEdit(this.isSlow));
  }
}

export function useIsOutdated(result: { meaning: string } | undefined): boolean {
  const meaning = useDocument(({ analysis }) => meaningOf(analysis));
  return result !== undefined && result.meaning !== meaning;
}
