import type { Certainty } from '../engines/answer.ts';
import type { Verdict } from '../engines/checking/findings.ts';
import type { Advice } from '../engines/faults/advice.ts';
import type { Discrimination } from '../engines/faults/telling.ts';
import type { Moment } from '../engines/replay.ts';
import type { Condition } from '../model/condition.ts';
import { areFewer, type Bounds, boundsOf, type ScalarType, sizeOf, type Value } from '../model/types.ts';
import type { RunAsJson } from './verdicts.ts';

export const SUITE_FORMAT = 1;

/** The result of a job as it is stored and exchanged. docs/suites.md describes every field. */
export interface Suite {
  generator: 'telltale';
  format: typeof SUITE_FORMAT;
  model: string;
  goals: SuiteGoal[];
  tests: Test[];
  /** For each test, a character for each fault. */
  matrix?: { test: string; verdicts: string }[];
  /** Where some tests are a tour: its steps, of which each restart is one, and whether it is proved that none has fewer. */
  tour?: { steps: number; shortest: boolean };
  diagnosis?: Diagnosis;
}

export interface Diagnosis {
  /** The first is the root. */
  nodes: (
    | { test: string; ifPasses: number; otherwise: number }
    | { faults: string[]; correct: boolean; alike: boolean }
  )[];
  /** Beyond those of the suite. A correct system need not pass them. */
  tests: Test[];
}

export interface SuiteGoal {
  name: string;
  kind: 'goal' | 'hazard' | 'test' | 'transition' | 'partition' | 'coverage' | 'property' | 'fault';
  status: 'covered' | 'unreachable' | 'undecided';
  certainty?: Certainty;
  reason?: string;
  betterNotExcluded?: true;
  vacuous?: true;
  invariant?: string;
  requirements?: string[];
  /** For a goal that a tour covers: the step of its test at which it is first met. */
  step?: number;
  /** These three are for a fault. */
  discrimination?: Discrimination;
  share?: number;
  advice?: Advice[];
  /** For a property. Only one that holds has tests. */
  verdict?: Verdict['verdict'];
  counterexample?: RunAsJson;
  /** For a property whose assumption can be true in several ways. */
  ways?: (Pick<SuiteGoal, 'status' | 'certainty' | 'reason'> & { way: string })[];
}

export interface Test {
  name: string;
  covers: string[];
  /** It is a tour, or a part of one between restarts, and is not named after a goal. */
  tour?: true;
  /** Counts the branches of an adaptive test from 1. */
  branch?: number;
  /** Which of a property's ways it takes. */
  way?: string;
  /** Where a goal may have several tests: in real time, and for the ways of a property. */
  certainty?: Certainty;
  /** The name under which the model keeps it as accepted. */
  accepted?: string;
  witnessed?: boolean;
  /** In seconds, for a test in real time: how long it waits for a reading, and how often it looks. */
  sampling?: { within: number; every?: number };
  /** In seconds, without quantities: how long the outputs may take to follow, and how often a hazard is sampled. */
  latency?: { within?: number; every?: number };
  never?: string;
  /** In a diagnosis: the fault whose behaviour it expects. */
  expects?: string;
  /** It has the model's own values, and cannot be run. */
  abstract?: true;
  steps: SuiteStep[];
}

/** That of a quantity or an unbounded integer may lack an end. */
export type Range = Partial<Bounds>;

export type Expected = Value | Value[] | Range;

export interface SuiteStep {
  cause?: Moment['cause'];
  call?: { name: string; args: Record<string, Value> };
  /** The model does not permit the call, which is tried on purpose. The system may throw or ignore it. */
  refused?: true;
  /** By result: the name under which later steps know the handle that the call has made. */
  capture?: Record<string, string>;
  given?: Record<string, Expected>;
  set: Record<string, Value>;
  /** The inputs that move evenly to their `set` values during the step, with where they start. */
  ramp?: Record<string, number>;
  seconds?: number;
  /** With durations: the seconds from its beginning to the earliest deadline that may be running. */
  deadline?: number;
  /** With durations: the same for the timer that comes second. */
  nextDeadline?: number;
  /** In real time: its seconds come from `lasts`. */
  onTheClock?: true;
  /** With quantities: the seconds of the longest deadline that comes in it. */
  expires?: number;
  /** In real time: the readings must change from the latest `when` within the test's `within`. */
  due?: true;
  /** In real time, before a jump or at the end: the readings must stay as the latest `when` says for the test's `within`. */
  stays?: true;
  expect?: Record<string, Expected>;
  /** The outputs that must be so for the test to go on. */
  when?: Record<string, Expected>;
  /** For the same outputs: what the model allows. */
  allowed?: Record<string, Expected>;
  /** In real time: wherever the readings are as `given`, the model allows only this of the others. */
  links?: { given: Record<string, Expected>; allowed: Record<string, Expected> }[];
  /** The text of `conditions.check`. */
  check?: string;
  conditions?: Partial<Record<'assume' | 'check' | 'need' | 'forbid', Condition>>;
  unsure?: true;
  state?: Record<string, Value>;
}

/** Whether an answer is good news. Reaching a hazard is not. */
export function outcomeOf({
  kind,
  status,
  vacuous,
  verdict,
}: SuiteGoal): 'positive' | 'negative' | 'undecided' {
  if (status === 'undecided') return status;
  if (kind === 'property') return vacuous || verdict === 'fails' ? 'negative' : 'positive';
  return !vacuous && (status === 'covered') !== (kind === 'hazard') ? 'positive' : 'negative';
}

/** The name that the branches of an adaptive test share. */
export function familyOf({ covers: [goal], way }: Pick<Test, 'covers' | 'way'>): string {
  return way ? `${goal}: ${way}` : goal;
}

export function isBounds(expected: Expected): expected is Range {
  return typeof expected === 'object' && !Array.isArray(expected);
}

/** Changes each value, or leaves it out. */
export function mapValues<T extends Expected>(
  values: Record<string, T> | undefined,
  change: (name: string, value: T) => T | undefined,
): Record<string, T> | undefined {
  if (!values) return undefined;
  const entries = Object.entries(values).map(([name, value]) => [name, change(name, value)] as const);
  return Object.fromEntries(entries.filter((entry): entry is [string, T] => entry[1] !== undefined));
}

/** Whether some value of the type is not as expected. */
export function canFail(expected: Expected, type: ScalarType): boolean {
  if (!isBounds(expected)) return [expected].flat().length < sizeOf(type);
  return areFewer({ min: expected.min ?? -Infinity, max: expected.max ?? Infinity }, boundsOf(type));
}
