import { inputWire, type Wire } from '../../solvers/circuit/circuit.ts';
import type { Restrictions, System } from '../../encoding/system/system.ts';
import type { Bounds } from '../../model/types.ts';

// What the engines of the model checker are asked and what they answer, in plain data that a worker can be sent.

/** A formula of CTL over wires. */
export interface Branching {
  op: string;
  operands: Branching[];
  wire?: Wire;
  bounds?: Bounds;
  /** Its position among the parts of the property. */
  part: number;
}

export type Question =
  // Whether a run gets to the target. With `needsFuture`, it must be able to go on from there along a fair path.
  | { kind: 'reach'; target: Wire; needsFuture: boolean; extra: Restrictions }
  // Whether there is a fair path from a first state.
  | { kind: 'lasso'; extra: Restrictions }
  // Whether a first state breaks the formula; or, for `compute`, the length that it asks for.
  | { kind: 'ctl' | 'compute'; formula: Branching }
  // Whether a run gets to a state without a step, or to one in which it has ended and only stays.
  | { kind: 'deadlock'; hasEnded: Wire }
  // The number of values that these bits of the state have together in the states that can be reached.
  | { kind: 'count'; inputs: number[] }
  // The values that they can have, and the changes between them.
  | { kind: 'moves'; inputs: number[] };

export const UNKNOWN_BIT = -1;

export interface Path {
  /** The inputs of the system that have a say. */
  inputs: readonly number[];
  /** Their bits in each state, and in the step that leaves it. Some may be unknown. */
  states: Int8Array[];
  /** The position of the earlier state that the last one repeats. */
  loop?: number;
  /** Where the inputs of a step are unknown: the condition of fairness that it must meet, by its position. */
  duties?: Map<number, number>;
}

export interface Outcome {
  isFound: boolean;
  /** What was found; for a formula that holds, perhaps a witness. */
  path?: Path;
  /** The part of a formula at which the path stops explaining, and the state in which that part is meant. */
  blame?: { part: number; step: number; truth: boolean };
  value?: string;
  moves?: { first: boolean[][]; changes: [from: boolean[], to: boolean[]][]; isCutOff: boolean };
}

export interface Problem {
  system: System;
  questions: Question[];
}

/** One way of answering. What it has learnt in one attempt, it keeps for the next. */
export interface Engine {
  /** Undefined if it cannot answer that question, and `LimitReached` once it has done so much work. */
  attempt: (index: number, effort: number) => Outcome | undefined;
}

function wiresIn({ wire, operands }: Branching): Wire[] {
  return wire === undefined ? operands.flatMap(wiresIn) : [wire];
}

export function extraWiresOf(question: Question): Wire[] {
  return 'extra' in question
    ? [...question.extra.initial, ...question.extra.steps, ...question.extra.justice]
    : [];
}

/** The wires that decide which part of the system has a say. */
export function rootsOf({ justice }: System, question: Question): Wire[] {
  switch (question.kind) {
    case 'reach':
      return [question.target, ...extraWiresOf(question), ...(question.needsFuture ? justice : [])];
    case 'lasso':
      return [...extraWiresOf(question), ...justice];
    case 'ctl':
    case 'compute':
      return [...wiresIn(question.formula), ...justice];
    case 'deadlock':
      return [question.hasEnded];
    default:
      return question.inputs.map(inputWire);
  }
}
