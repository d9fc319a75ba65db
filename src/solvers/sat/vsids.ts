import { type IntList, enlarged } from './arrays.ts';
import { NO_VARIABLE, literal, variableOf } from './literal.ts';
import type { Ranking } from './ranking.ts';
import { UNASSIGNED } from './trail.ts';

const DECAY = 0.95;
const MAX_INCREMENT = 1e100;
const ABSENT = 0;
const TOP = 1;

/** Ranks by activity that decays exponentially (VSIDS): steadier than moving to the front, and dearer. */
export class Activities implements Ranking {
  private activities = new Float64Array(0);
  /** A binary heap from index TOP on. It holds at least the unassigned variables. */
  private heap = new Int32Array(0);
  private places = new Int32Array(0);
  private heapSize = 0;
  private variables = 0;
  private increment = 1;

  reserve(variables: number): void {
    this.activities = enlarged(this.activities, variables);
    this.heap = enlarged(this.heap, variables + 1);
    this.places = enlarged(this.places, variables);
  }

  add(variable: number): void {
    this.variables++;
    this.insert(variable);
  }

  bump({ items, size }: IntList): void {
    const { activities, places } = this;
    for (let i = 0; i < size; i++) {
      const variable = items[i];
      activities[variable] += this.increment;
      if (places[variable] !== ABSENT) this.raise(variable, places[variable]);
    }
    // Raising the increment has the effect of decaying all activities.
    this.increment /= DECAY;
    if (this.increment < MAX_INCREMENT) return;
    for (let variable = 0; variable < this.variables; variable++) activities[variable] /= this.increment;
    this.increment = 1;
  }

  requeue(lits: Int32Array, from: number, to: number): void {
    for (let i = from; i < to; i++) this.insert(variableOf(lits[i]));
  }

  requeueAll(): void {
    for (let variable = 0; variable < this.variables; variable++) this.insert(variable);
  }

  best(values: Int8Array): number {
    const { heap } = this;
    while (this.heapSize > 0) {
      if (values[literal(heap[TOP])] === UNASSIGNED) return heap[TOP];
      this.removeTop();
    }
    return NO_VARIABLE;
  }

  score(variable: number): number {
    return this.activities[variable];
  }

  private insert(variable: number): void {
    if (this.places[variable] === ABSENT) this.raise(variable, ++this.heapSize);
  }

  private raise(variable: number, place: number): void {
    const { heap, activities } = this;
    const activity = activities[variable];
    for (; place > TOP && activities[heap[place >> 1]] < activity; place >>= 1) {
      this.put(heap[place >> 1], place);
    }
    this.put(variable, place);
  }

  private removeTop(): void {
    const { heap, activities } = this;
    const removed = heap[TOP];
    const last = heap[this.heapSize--];
    const size = this.heapSize;
    const activity = activities[last];
    let place = TOP;
    for (let child = 2 * place; child <= size; child = 2 * place) {
      if (child < size && activities[heap[child + 1]] > activities[heap[child]]) child++;
      if (activities[heap[child]] <= activity) break;
      this.put(heap[child], place);
      place = child;
    }
    this.put(last, place);
    this.places[removed] = ABSENT;
  }

  private put(variable: number, place: number): void {
    this.heap[place] = variable;
    this.places[variable] = place;
  }
}
