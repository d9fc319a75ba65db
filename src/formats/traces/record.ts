import type { Span } from '../../model/diagnostic.ts';

// A trace as its file has it, before any model gives the names a meaning.

export interface Written {
  text: string;
  span: Span;
}

export interface Setting {
  name: Written;
  value: Written;
}

export interface RecordedState {
  settings: Setting[];
  /** Of the step that leaves it. */
  inputs: Setting[];
  span: Span;
}

export interface RecordedTrace {
  title: string;
  span: Span;
  states: RecordedState[];
  /** The states that the last one is said to repeat. NuSMV marks all that it does. */
  loops: number[];
  /** A value that is not listed is as it was before. Otherwise it is unknown. */
  listsChanges: boolean;
}
