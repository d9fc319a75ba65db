import { Encoding } from '../../encoding/encoding.ts';
import { faultyModel } from '../../model/faults.ts';
import type { Fault, Model, Step } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { Reference } from '../../model/reference.ts';
import type { Monitor, TestStep } from '../answer.ts';
import { type Examiner, examinerOf } from '../faults/examiner.ts';
import { type Effort, SAME_OUTPUTS } from '../faults/teller.ts';
import { type Branch, type Telling, undefinedBy, untold } from '../faults/telling.ts';
import { explainNoOutcome } from '../goals/flaw.ts';
import { Replayer } from '../replay.ts';
import { type DeadEnd, PairSearch } from './pair-search.ts';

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
    const found = this.pairs?.tell(mutant);
    if (found === 'alike') return untold(SAME_OUTPUTS, 'none');
    if (Array.isArray(found)) return { discrimination: 'definite', branches: [this.testOf(found)] };
    const rival = faultyModel(this.model, mutant);
    return (found && this.errorAt(found, rival)) ?? this.examiner.tell(rival, effort);
  }

  /** Undefined where a constraint may be the cause, which is silence, or a refusal of inputs, and no error. */
  private errorAt({ state, call }: DeadEnd, rival: Model): Telling | undefined {
    if (rival.constraints.length > 0 && idsWithRole(rival, 'input').length > 0) return undefined;
    const { poll } = this.monitor;
    const rules = new Reference(rival).enabledRules(state, call).flat();
    const flaw = explainNoOutcome(new Encoding(rival, poll), poll, state, call, rules);
    return flaw.blamesConstraint ? undefined : undefinedBy(flaw);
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
