import type { Cause, Span } from './diagnostic.ts';
import type { Expr } from './expr.ts';
import type { Formula } from './formula.ts';
import type { ScalarType, Value } from './types.ts';

/** A checked model as plain data. Arrays are already split into elements and components expanded. */
export interface Model extends Behaviour {
  /** Shared expressions, each after its parts. A copy of the model that meets these first never nests deeply. */
  shared?: Expr[];
  /** A step without an outcome is then a deadlock, as in SMV, and no error in the model. */
  allowsDeadlock?: boolean;
  /** The action that `withStaying` has added, and the states in which it is taken. */
  stay?: { action: number; hasEnded: Expr };
  name: string;
  /** `real-time` is with quantities, and `durations` is real time without them. */
  timing: 'clocked' | 'real-time' | 'durations';
  variables: Variable[];
  actions: Action[];
  machines: Machine[];
  goals: Goal[];
  keptTests: KeptTest[];
  properties: Property[];
  faults: Fault[];
  refinements: Refinement[];
  mappings: Mapping[];
  tables: Table[];
}

export interface Behaviour {
  initial: Clause[];
  constraints: Clause[];
  rules: Rule[];
}

/** A variable, a parameter, or one element of an array of either. */
export interface Slot {
  /** With its indices, as in `a[2]`. */
  name: string;
  /** Without its indices. */
  base: string;
  indices: number[];
  /** The whole that it is a part of, and the way from there. */
  within?: { whole: string; turns: Turn[] };
  type: ScalarType;
  span: Span;
  /** The variable that this one is about, for one that was added to the user's. Solvers keep the two together. */
  beside?: number;
}

/** Into a field of a record, or an element of an array, which may be one `over` the values of a type. */
export type Turn = { field: string } | { position: number; over?: ScalarType };

export type Role = 'input' | 'uncontrolled' | 'output' | 'hidden' | 'bookkeeping';

export interface Variable extends Slot {
  role: Role;
  /** Keeps its value unless a step writes it. Other outputs and hidden variables are derived. */
  stored: boolean;
  default?: number;
  /** For an output on the same wire as an input: the name of that input, under which tests expect it. */
  readsBack?: string;
  /** For what a call gives back: that call, and the name that it has there. It means nothing after any other step. */
  result?: { action: number; name: string; base: string; isFresh: boolean };
  /** For bookkeeping that holds what this was in the state before. */
  recalls?: Expr;
  /** It belongs to the step that leaves a state: it is not counted, and CTL cannot tell states apart by it. */
  isTransient?: boolean;
  /** Whatever is assigned to it is known to fit its type. */
  isRangeChecked?: boolean;
  /** The variable of an SMV file that it is or, for a wide word, is a part of. */
  signal?: { name: string; word?: { width: number; isSigned: boolean } };
}

/** A condition with the text that it came from. */
export interface Clause extends Cause {
  expr: Expr;
  /** A constraint's label. */
  name?: string;
}

export interface Action {
  name: string;
  kind: 'operation' | 'event' | 'tick';
  /** An event that switches on the fault of its name. It has a rule only in the model of a goal that is `injecting` it. */
  injects?: true;
  /** The tags of an event. Those of an operation are its rule's. */
  requirements?: string[];
  parameters: Slot[];
  /** Bookkeeping variables that every such call sets, whichever rules it takes. */
  records: { variable: number; value: Expr }[];
  span: Span;
}

export interface Machine {
  name: string;
  variable: number;
  /** Each with the codes of the innermost states that it is or holds. */
  states?: (Named & { isGroup: boolean; codes: number[] })[];
  span: Span;
}

/** An operation's contract, or a transition from one state. */
export interface Rule {
  name: string;
  /** Null for a transition that fires by itself in real time. */
  action: number | null;
  /** Of the enabled rules of one machine, a step takes one. */
  transition?: MachineMove;
  deadlines?: Deadline[];
  /** The pre-conditions with an `else`, in order. */
  refusals?: Clause[];
  guards: Clause[];
  effects: Clause[];
  writes: Write[];
  requirements: string[];
  span: Span;
}

export interface MachineMove {
  machine: number;
  index: number;
  label?: string;
  /** Innermost states. An arrow between others gives a rule for each pair. */
  source: string;
  target: string;
  /** The ends of the arrow as it is written. */
  arrow?: { from: string; to: string };
}

/** What `after` or `for` waits for. The rule has the guard already; a lowering of time makes the clock go. */
export interface Deadline {
  milliseconds: number;
  /** A variable, and the code at which it is due. Leaving the state sets it to 0. */
  clock: number;
  due: number;
  /** Where the clock runs. */
  running: Expr;
  /** For `for`: a variable that is true while nothing has broken `running` since time last passed. */
  unbroken?: number;
}

export interface Write {
  variable: number;
  /** Differs from "always" only for an array element under a computed index. */
  when: Expr;
}

export interface Named {
  name: string;
  requirements: string[];
  span: Span;
}

export interface Goal extends Named {
  kind: 'goal' | 'hazard';
  target: Clause[];
  assuming: Clause[];
  via: Clause[];
  /** The faults that the tester may switch on, by name. */
  injecting?: string[];
}

export interface Call {
  action: number;
  args: number[];
}

export interface KeptTest extends Named {
  steps: KeptStep[];
  /** Where it records a verdict on a test that was generated for a goal. */
  review?: { verdict: 'accepted' | 'rejected'; goal: string };
}

export interface KeptStep {
  /** In real time, a later step may have none. */
  call?: Call;
  /** In place of a call: the milliseconds that pass. */
  wait?: number;
  given: Clause[];
  /** Inputs that change; the others stay as they were. */
  set: { variable: number; code: number }[];
  expect: Clause[];
  span: Span;
}

export interface Property extends Named {
  kind: 'invariant' | 'ltl' | 'ctl' | 'fair' | 'compute' | 'psl';
  formula: Formula;
}

/** A constraint that is a table. */
export interface Table {
  /** Its position among the constraints. */
  constraint: number;
  /** The conditions of the `when` blocks around it. */
  when: Expr;
  columns: { text: string; expr: Expr; type: ScalarType }[];
  /** A condition for each cell. */
  rows: { cells: Expr[]; span: Span }[];
  span: Span;
}

/** A patch on the model's behaviour. */
export interface Fault extends Named {
  removed: Record<keyof Behaviour, number[]>;
  added: Behaviour;
  /** In place of a patch: a variable that keeps one value. */
  stuck?: { variable: number; code: number };
}

export interface Refinement {
  variables: number[];
  unit?: string;
  entries: { name: string; value?: Value; seconds?: number; span: Span }[];
  /** How near a reading must be to a landmark, how long a test waits for it, and how often it looks. */
  settings: { tolerance?: number; within?: number; every?: number };
  span: Span;
}

export type MappedArgument =
  | { kind: 'literal'; value: Value }
  | { kind: 'value' }
  | { kind: 'index'; dimension: number }
  | { kind: 'parameter'; name: string };

export interface Mapping {
  subject: { kind: 'variable' | 'action'; name: string };
  callee: string[];
  args: MappedArgument[];
  span: Span;
}

/** One code per variable. */
export type State = readonly number[];

/** A state, with the call that led to it. */
export interface Step {
  call?: Call;
  state: State;
}
