import type { Diagnostic, Explanation } from '../../model/diagnostic.ts';
import type { TestStep } from '../answer.ts';
import type { TraceStep } from '../replay.ts';

export type Discrimination = 'definite' | 'strategy' | 'possible' | 'none';

/** One run that a test describes. Its states are those of the model that it expects, lowered if that has quantities. */
export interface Branch {
  steps: TestStep[];
  trace: TraceStep[];
}

/** How well a test can tell a model from a rival: the same with a fault, or another one. */
export interface Telling {
  /** Absent where it is undecided. */
  discrimination?: Discrimination;
  /** Why it is undecided, or none. */
  reason?: Explanation;
  /** Nothing tells the two apart, but somewhere the rival has no behaviour at all. */
  isFlawed?: true;
  /** A limit ended the search for a better kind of test, or for a higher share. */
  betterNotExcluded?: boolean;
  /** Of the observations that either allows under a possible test, the part that only one does. */
  share?: number;
  /** The test. The model never fails it, and the rival never passes a definite test or a strategy. */
  branches: Branch[];
}

/** What a system does under a test. It `fails` if it cannot pass, and `passes` if it can do nothing else. */
export type TestVerdict = 'passes' | 'fails' | 'either';

/** A rival under a test, with one of its runs along each branch, step beside step, as far as it gets. */
export interface Trial {
  verdict: TestVerdict;
  runs: TraceStep[][];
}

export function untold(text: string, discrimination?: 'none'): Telling {
  return { discrimination, reason: { text, causes: [] }, branches: [] };
}

export function undefinedBy({ message }: Diagnostic): Telling {
  return { ...untold(`What it does is not defined: ${message}`), isFlawed: true };
}
