import { proxy } from 'comlink';
import { create } from 'zustand';
import type { GenerateResult } from '../../jobs/assemble.ts';
import type { Progress } from '../../jobs/control.ts';
import type { GenerateRequest } from '../../jobs/generate.ts';
import type { Analysis } from '../../language/analyse.ts';
import type { Model } from '../../model/model.ts';
import { Stopped } from '../workers/host.ts';
import { searchWorker } from '../workers/workers.ts';
import { currentAnalysis, useDocument } from './document.ts';
import { messageOf, notify } from './notice.ts';

export interface Generated extends GenerateResult {
  model: Model;
  meaning: string;
  /** Whether it was stopped, or only had the time of an automatic run. */
  isCutShort: boolean;
}

type TestOptions = Pick<GenerateRequest, 'cover' | 'count' | 'seed' | 'values'>;

interface ResultsState {
  generated?: Generated;
  running?: { isAutomatic: boolean; progress?: Progress };
  options: TestOptions;
}

const AUTOMATIC_DELAY_MS = 200;
const AUTOMATIC_SECONDS = 3;

export const useResults = create<ResultsState>(() => ({ options: {} }));

/** The text without its layout, so that moving a node leaves results fresh. */
export function meaningOf({ entry }: Analysis): string {
  const last = entry.declarations.at(-1);
  const isLaidOut = last?.kind === 'layout' && entry.diagnostics.length === 0;
  return `${entry.path}\n${(isLaidOut ? entry.text.slice(0, last.span.start) : entry.text).trimEnd()}`;
}

export function useIsStale(): boolean {
  const meaning = useDocument(({ analysis }) => meaningOf(analysis));
  return useResults(({ generated }) => generated !== undefined && generated.meaning !== meaning);
}

let timer: ReturnType<typeof setTimeout> | undefined;
let latestRun = 0;

export function cancelGeneration(): void {
  clearTimeout(timer);
  latestRun += 1;
  searchWorker.stop();
  useResults.setState({ running: undefined });
}

/** An automatic run gives up soon. One that the user asked for goes on until it is done or cancelled. */
export async function generateTests(isAutomatic = false): Promise<void> {
  cancelGeneration();
  const run = latestRun;
  const analysis = currentAnalysis();
  const { model } = analysis;
  if (!model) return;
  const meaning = meaningOf(analysis);
  const request = {
    model,
    goals: 'all',
    ...useResults.getState().options,
    timeoutSeconds: isAutomatic ? AUTOMATIC_SECONDS : undefined,
  } as const;

  function onProgress(progress: Progress, partial?: GenerateResult): void {
    if (run !== latestRun || !useResults.getState().running) return;
    useResults.setState({ running: { isAutomatic, progress } });
    if (partial) useResults.setState({ generated: { ...partial, model: model!, meaning, isCutShort: true } });
  }

  useResults.setState({ running: { isAutomatic } });
  try {
    const result = await searchWorker.run((jobs) => jobs.generate(request, proxy(onProgress)));
    useResults.setState({
      generated: { ...result, model, meaning, isCutShort: result.isTimedOut },
      running: undefined,
    });
    if (meaningOf(currentAnalysis()) !== meaning) generateSoon();
  } catch (error) {
    if (error instanceof Stopped) return;
    useResults.setState({ running: undefined });
    notify(`The search failed, through no fault of the model: ${messageOf(error)}`);
  }
}

function generateSoon(): void {
  clearTimeout(timer);
  const { running } = useResults.getState();
  if (!running || running.isAutomatic) timer = setTimeout(() => void generateTests(true), AUTOMATIC_DELAY_MS);
}

export function changeTestOptions(change: TestOptions): void {
  useResults.setState(({ options }) => ({ options: { ...options, ...change } }));
  void generateTests(true);
}

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useResults.setState({ generated: undefined, options: {} });
  else if (now.analysis !== before.analysis && meaningOf(now.analysis) !== meaningOf(before.analysis)) {
    generateSoon();
  }
});
