import { create } from 'zustand';
import { describeFailure } from '../../jobs/control.ts';
import type { MutateResult } from '../../jobs/mutate.ts';
import type { Scoring } from '../../jobs/mutation-result.ts';
import { listening, Stopped } from '../workers/host.ts';
import { mutationWorker } from '../workers/workers.ts';
import { useDocument } from './document.ts';
import { notify } from './notice.ts';
import { type Generated, useResults } from './results.ts';

interface MutationState {
  /** The tests of the Tests tab that the result is about. */
  subject?: Generated;
  result?: MutateResult;
  isExtended: boolean;
  /** While the work goes on. */
  progress?: string;
}

const START: MutationState = {
  subject: undefined,
  result: undefined,
  isExtended: false,
  progress: undefined,
};

export const useMutation = create<MutationState>(() => START);

export function scoringIn({ result, isExtended }: MutationState): Scoring | undefined {
  return isExtended ? result?.extended : result?.scored;
}

/** What has been found so far stays. */
export function cancelScoring(): void {
  mutationWorker.stop();
  useMutation.setState({ progress: undefined });
}

/** The tests must be those of the present text. */
export async function scoreTests(subject: Generated): Promise<void> {
  mutationWorker.stop();
  useMutation.setState({ ...START, subject, progress: 'Making the mutants' });
  const { path, text, imports } = useDocument.getState();
  const request = { source: { path, text, imports }, suite: subject.suite };
  function report(progress: string, partial?: MutateResult): void {
    const now = useMutation.getState();
    if (now.subject === subject && now.progress) {
      useMutation.setState({ progress, result: partial ?? now.result });
    }
  }
  try {
    const result = await mutationWorker.run((jobs) => jobs.mutate(subject.model, request, listening(report)));
    useMutation.setState({ result, progress: undefined });
  } catch (error) {
    if (error instanceof Stopped) return;
    useMutation.setState(({ result }) => (result ? { progress: undefined } : START));
    notify(describeFailure('The scoring', error));
  }
}

/** The new tests join the others in the Tests tab, where they are played and exported like those. */
export function extendTests(): void {
  const { subject, result } = useMutation.getState();
  if (!subject || !result) return;
  const { suite, places, traces } = result.extended;
  const generated = {
    ...subject,
    suite,
    places: [...subject.places, ...places],
    traces: [...subject.traces, ...traces],
  };
  useMutation.setState({ subject: generated, isExtended: true });
  useResults.setState({ generated });
}

// A score is only about the tests that it was made for.
useResults.subscribe(({ generated }) => {
  const { subject } = useMutation.getState();
  if (!subject || subject === generated) return;
  mutationWorker.stop();
  useMutation.setState(START);
});
