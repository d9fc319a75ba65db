import type { Condition } from '../model/condition.ts';
import type { Explanation } from '../model/diagnostic.ts';
import type { State, Step } from '../model/model.ts';
import type { Codes } from '../model/types.ts';
import type { Poll } from '../solvers/limit.ts';

export type Certainty = 'certain' | 'adaptive' | 'possible';

/** What a test knows about an output or an uncontrolled variable in one step. */
export interface Reading {
  variable: number;
  /** The values with which the test goes on. */
  wanted: Codes;
  /** The values that the model allows, given what the test has seen so far. */
  allowed: Codes;
}

/** What is allowed of other outputs where one has a certain value. */
export interface Link {
  variable: number;
  code: number;
  readings: Reading[];
}

/** One step of an abstract test. Its state is that of one run that the test describes. */
export interface TestStep extends Step {
  readings: Reading[];
  /** The model may forbid this step's call or inputs, and then says nothing about the rest of the test. */
  unsure: boolean;
  /** In real time: the readings cannot stay as they were last wanted, and the user has said how long they may take. */
  isDue?: boolean;
  /** In real time, before a jump or at the end: the readings stay so, which the test watches for a whole wait. */
  stays?: boolean;
  /** In real time: a jump follows that may turn a quantity back, so the test waits until it is deep in its interval. */
  goesDeep?: boolean;
  /** In real time. */
  links?: Link[];
  /** With quantities, results are no readings to wait for, and are listed apart. */
  results?: Reading[];
  /** With durations: the states of the chain of transitions that ends in this one. */
  through?: State[];
  /** With durations: the milliseconds to the earliest deadline in any run. */
  deadline?: number;
  /** With durations: in some other run, the timers may not stand as in this one. */
  hasOtherTimers?: boolean;
  /** What the test assumes of the uncontrolled variables, beyond their readings. */
  assume?: Condition;
  /** What the model demands beyond the readings. */
  check?: Condition;
  /** What must be so for the test to go on, beyond the readings. */
  need?: Condition;
}

export interface Covered {
  status: 'covered';
  certainty: Certainty;
  /** Several for an adaptive test. */
  branches: TestStep[][];
  /** What made it less than certain. */
  reason?: Explanation;
  /** A limit stopped the search for a better kind of test. */
  betterNotExcluded: boolean;
  /** In real time the branches are separate tests, and this says more of each. */
  alternatives?: { certainty: Certainty; accepted?: string }[];
}

export interface Unreachable {
  status: 'unreachable';
  reason: Explanation;
  /** Only because the model has no first state. */
  vacuous: boolean;
  /** Over unbounded integers: the inductive invariant that proves it. */
  invariant?: string;
}

export type Answer = Covered | Unreachable | { status: 'undecided'; reason: Explanation };

export function undecided(text: string, causes: Explanation['causes'] = []): Answer {
  return { status: 'undecided', reason: { text, causes } };
}

export function unreachable(reason: Explanation): Answer {
  return { status: 'unreachable', reason, vacuous: false };
}

/** How an engine stays in touch with whoever runs it. */
export interface Monitor {
  poll: Poll;
  /** The number of steps that the search has looked ahead. */
  reachDepth: (depth: number) => void;
}
