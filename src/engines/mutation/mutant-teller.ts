import { Encoding } from '../../encoding/encoding.ts';
import { faultyModel } from '../../model/faults.ts';
import type { Fault, Model, Step } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import type { Monitor, TestStep } from '../answer.ts';
import { type Examiner, examinerOf } from '../faults/examiner.ts';
import { type Effort, SAME_OUTPUTS } from '../faults/teller.ts';
import { type Branch, type Telling, untold } from '../faults/telling.ts';
import { Replayer } from '../replay.ts';
import { PairSearch } from './pair-search.ts';

/** Finds a test for a mutant, or proves that there is none: by walking a small model, or else as for any fault. */
export class MutantTeller {
  private readonly model: Model;
  private readonly monitor: Monitor;
  private readonly examiner: Examiner;
  private readonly pairs?: PairSearch;
  private replayer?: Replayer;

  constructor(model: Model, monitor: Monitor) {
    this.model = model;
    this.monitor = monitor;
    this.examiner = examinerOf(model, monitor);
    this.pairs = PairSearch.of(model, monitor.poll);
  }

  tell(mutant: Fault, effort: Effort): Telling {
    const run = this.pairs?.tell(mutant);
    if (!run) return this.examiner.tell(faultyModel(this.model, mutant), effort);
    return run === 'alike'
      ? untold(SAME_OUTPUTS, 'none')
      : { discrimination: 'definite', branches: [this.testOf(run)] };
  }

  private testOf(run: readonly Step[]): Branch {
    const outputs = idsWithRole(this.model, 'output');
    const steps = run.map((step): TestStep => ({
      ...step,
      unsure: false,
      readings: outputs.map((variable) => ({
        variable,
        wanted: [step.state[variable]],
        allowed: [step.state[variable]],
      })),
    }));
    this.replayer ??= new Replayer(new Encoding(this.model, this.monitor.poll));
    return { steps, trace: this.replayer.replay(steps) };
  }
}
