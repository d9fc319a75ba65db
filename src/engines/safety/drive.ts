import type { Model } from '../../model/model.ts';
import type { TestStep } from '../answer.ts';
import type { TraceStep } from '../replay.ts';

/** The correct model under the stimuli that lead a weakened one to the hazard. */
export interface Drive {
  /** Lowered, and about the hazard. Its first variables and rules are the user's. */
  model: Model;
  steps: TestStep[];
  trace: TraceStep[];
  /** For each step: whether the correct system may refuse its call. */
  mayBeRefused: boolean[];
  /** For each step: whether no run of the correct model meets the hazard's condition there. */
  isSafe: boolean[];
  /** In real time: how many times as long as this run the weakened one may take after the last jump. */
  patience?: number;
}
