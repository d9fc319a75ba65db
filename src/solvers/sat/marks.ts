import { IntList, enlarged } from './arrays.ts';

export const UNMARKED = 0;

/** A small mark on each variable. Clearing costs only what was marked. */
export class Marks {
  of = new Uint8Array(0);
  readonly marked = new IntList();

  reserve(variables: number): void {
    this.of = enlarged(this.of, variables);
  }

  /** The variable must be unmarked. */
  set(variable: number, mark: number): void {
    this.of[variable] = mark;
    this.marked.push(variable);
  }

  clear(): void {
    const { of } = this;
    const { items, size } = this.marked;
    for (let i = 0; i < size; i++) of[items[i]] = UNMARKED;
    this.marked.clear();
  }
}
