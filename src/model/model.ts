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
  timing: 'clocked' | 'real-time';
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
  type: ScalarType;
  span: Span;
  /** The variable that this one is about, for one that was added to the user's. Solvers keep the two together. */
  beside?: number;
}

export type Role = 'input' | 'uncontrolled' | 'output' | 'hidden' | 'bookkeeping';

export interface Variable extends Slot {
  role: Role;
  /** Keeps its value unless a step writes it. Other outputs and hidden variables are derived. */
  stored: boolean;
  default?: number;
  /** For an output on the same wire as an input: the name of that input, under which tests expect it. */
  readsBack?: string;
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
  parameters: Slot[];
  /** Bookkeeping variables that every such call sets, whichever rules it takes. */
  records: { variable: number; value: Expr }[];
  span: Span;
}

export interface Machine {
  name: string;
  variable: number;
  span: Span;
}

/** An operation's contract, or a transition from one state. */
export interface Rule {
  name: string;
  /** Null for a transition that fires by itself in real time. */
  action: number | null;
  /** Of the enabled rules of one machine, a step takes one. */
  transition?: { machine: number; index: number; label?: string; source: string; target: string };
  guards: Clause[];
  effects: Clause[];
  writes: Write[];
  requirements: string[];
  span: Span;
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
