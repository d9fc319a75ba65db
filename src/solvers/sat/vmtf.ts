import { IntList, enlarged } from './arrays.ts';
import { NO_VARIABLE, literal, variableOf } from './literal.ts';
import type { Ranking } from './ranking.ts';
import { UNASSIGNED } from './trail.ts';

const STAMPS_PER_VARIABLE = 4;

/** Variable move-to-front (Biere and Fröhlich, 2015). Each step is constant time, which suits easy calls. */
export class MoveToFront implements Ranking {
  // A doubly linked list, in which stamps fall from the front to the back.
  private behind = new Int32Array(0);
  private ahead = new Int32Array(0);
  private stamps = new Int32Array(0);
  private variableWithStamp = new Int32Array(0);
  private nextStamp = 0;
  private front = NO_VARIABLE;
  /** Every variable ahead of this one is assigned. */
  private cursor = NO_VARIABLE;
  private readonly bumped = new IntList();

  reserve(variables: number): void {
    this.behind = enlarged(this.behind, variables);
    this.ahead = enlarged(this.ahead, variables);
    this.stamps = enlarged(this.stamps, variables);
    this.variableWithStamp = enlarged(this.variableWithStamp, STAMPS_PER_VARIABLE * variables);
  }

  add(variable: number): void {
    this.ensureStamps(1);
    this.pushFront(variable);
    this.cursor = variable;
  }

  bump({ items, size }: IntList): void {
    const { bumped, stamps, ahead, behind } = this;
    this.ensureStamps(size);
    // They keep their order among themselves.
    bumped.clear();
    for (let i = 0; i < size; i++) bumped.push(stamps[items[i]]);
    bumped.sort();
    for (let i = 0; i < size; i++) {
      const variable = this.variableWithStamp[bumped.items[i]];
      if (variable === this.front) continue;
      if (variable === this.cursor) this.cursor = ahead[variable];
      behind[ahead[variable]] = behind[variable];
      if (behind[variable] !== NO_VARIABLE) ahead[behind[variable]] = ahead[variable];
      this.pushFront(variable);
    }
  }

  requeue(lits: Int32Array, from: number, to: number): void {
    const { stamps } = this;
    let highest = this.cursor === NO_VARIABLE ? -1 : stamps[this.cursor];
    for (let i = from; i < to; i++) highest = Math.max(highest, stamps[variableOf(lits[i])]);
    if (highest >= 0) this.cursor = this.variableWithStamp[highest];
  }

  requeueAll(): void {
    this.cursor = this.front;
  }

  best(values: Int8Array): number {
    const { behind } = this;
    let variable = this.cursor;
    while (variable !== NO_VARIABLE && values[literal(variable)] !== UNASSIGNED) variable = behind[variable];
    this.cursor = variable;
    return variable;
  }

  score(variable: number): number {
    return this.stamps[variable];
  }

  private pushFront(variable: number): void {
    this.behind[variable] = this.front;
    if (this.front !== NO_VARIABLE) this.ahead[this.front] = variable;
    this.front = variable;
    this.stamp(variable, this.nextStamp++);
  }

  private stamp(variable: number, stamp: number): void {
    this.stamps[variable] = stamp;
    this.variableWithStamp[stamp] = variable;
  }

  /** Renumbers the list when the stamps are about to run out. */
  private ensureStamps(needed: number): void {
    if (this.nextStamp + needed <= this.variableWithStamp.length) return;
    let stamp = this.stamps.length;
    this.nextStamp = stamp;
    for (let variable = this.front; variable !== NO_VARIABLE; variable = this.behind[variable]) {
      this.stamp(variable, --stamp);
    }
  }
}
