import type { Model } from '../../model/model.ts';
import type { Monitor } from '../answer.ts';
import { Bench } from './bench.ts';
import { tryDirectly } from './direct-trial.ts';
import { DurationsExaminer } from './durations/examiner.ts';
import { type Effort, Teller } from './teller.ts';
import type { Branch, Telling, Trial } from './telling.ts';
import { tellInRealTime } from './timed/tell.ts';
import { tryInRealTime } from './timed/trial.ts';

/** Makes and runs the tests that expect one model. */
export interface Examiner {
  tell(rival: Model, effort: Effort): Telling;
  try(branches: readonly Branch[], rival: Model): Trial;
}

export function examinerOf(model: Model, monitor: Monitor): Examiner {
  if (model.timing === 'durations') return new DurationsExaminer(model, monitor);
  if (model.timing === 'real-time') {
    return {
      tell: (rival, effort) => tellInRealTime(model, rival, monitor, effort),
      try: (branches, rival) => tryInRealTime(model, branches, rival, monitor),
    };
  }
  let teller: Teller | undefined;
  // Tests are mostly tried on one rival after another, and a bench for each would fill the memory.
  let latest: { rival: Model; bench: Bench } | undefined;
  return {
    tell: (rival, effort) => (teller ??= new Teller(model, monitor)).tell(rival, effort),
    try(branches, rival) {
      const tests = branches.map(({ steps }) => steps);
      const direct = tryDirectly(model, tests, rival);
      if (direct) return direct;
      if (latest?.rival !== rival) latest = { rival, bench: new Bench(model, rival, monitor.poll) };
      return latest.bench.try(tests);
    },
  };
}
