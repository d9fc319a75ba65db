import { distinguishing, useFaults } from '../store/faults.ts';
import { usePlayback } from '../store/playback.ts';
import { replaying, useRecordings } from '../store/recordings.ts';
import { type Running, useIsOutdated } from '../store/rerun.ts';
import { generation, useResults } from '../store/results.ts';
import { checking, useVerdicts } from '../store/verdicts.ts';

interface JobInView {
  job: typeof generation | typeof checking | typeof replaying | typeof distinguishing;
  running?: Running;
  isStale: boolean;
  /** Why the result is not whole, and the words for running the job again. */
  cutShort?: { cause: string; offer: string };
}

const CUT_SHORT = {
  cancel: { cause: 'Cancelled. What was still open is undecided.', offer: 'Start again' },
  failure: { cause: 'It stopped early. What was still open is undecided.', offer: 'Start again' },
  time: { cause: 'The search was cut short.', offer: 'Search without a time limit' },
};

export function useJobInView(): JobInView {
  const kind = usePlayback(({ tab, source }) => {
    if (tab === 'properties') return 'evidence';
    if (tab === 'faults' || (tab === 'trace' && source?.kind === 'fault')) return 'fault';
    return tab === 'trace' && (source?.kind === 'evidence' || source?.kind === 'recording')
      ? source.kind
      : 'test';
  });
  const { generated, running: searching } = useResults();
  const { checked, running: verifying } = useVerdicts();
  const { replayed, running: following } = useRecordings();
  const { distinguished, running: telling } = useFaults();
  const { job, running, result, isEmpty } = {
    test: {
      job: generation,
      running: searching,
      result: generated,
      isEmpty: !generated?.flaw && !generated?.suite.goals.length,
    },
    evidence: { job: checking, running: verifying, result: checked, isEmpty: !checked?.verdicts.length },
    fault: { job: distinguishing, running: telling, result: distinguished, isEmpty: false },
    recording: { job: replaying, running: following, result: replayed, isEmpty: false },
  }[kind];
  const isOutdated = useIsOutdated(result);
  return {
    job,
    running,
    isStale: isOutdated && !isEmpty,
    cutShort: result?.cutShortBy && !isOutdated ? CUT_SHORT[result.cutShortBy] : undefined,
  };
}
