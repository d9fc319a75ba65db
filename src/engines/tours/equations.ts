import type { Expr } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { type Bounds, boundsOf } from '../../model/types.ts';
import type { Compiler, Demand, Formula, Frame } from './compile.ts';

/** `open` is several solutions, or too many candidates to tell. */
export type Solutions = 'none' | 'one' | 'open';

const MOST_VALUES_TO_TRY = 64;
const MOST_GUESSES = 4096;

/** Conditions that should settle some variables of the next state. */
export class Equations {
  private readonly unknowns: readonly number[];
  private readonly bounds: Bounds[];
  private readonly demands: Demand[];
  private readonly checks: Formula[];
  private guesses = 0;

  constructor(model: Model, compiler: Compiler, unknowns: readonly number[], conditions: readonly Expr[]) {
    this.unknowns = unknowns;
    this.bounds = unknowns.map((id) => boundsOf(model.variables[id].type));
    this.demands = conditions.map((condition) => compiler.demand(condition));
    this.checks = conditions.map((condition) => compiler.formula(condition));
  }

  /** The only solution is left in the frame. */
  solve(frame: Frame): Solutions {
    for (const id of this.unknowns) frame.next[id] = NaN;
    frame.version += 1;
    this.guesses = 0;
    return this.complete(frame);
  }

  private complete(frame: Frame): Solutions {
    let missing = this.firstMissing(frame);
    for (let version = -1; missing >= 0 && version !== frame.version; missing = this.firstMissing(frame)) {
      version = frame.version;
      for (const demand of this.demands) demand(frame);
    }
    if (missing < 0) return this.isSolved(frame) ? 'one' : 'none';
    return this.checks.some((check) => check(frame) === 0) ? 'none' : this.guess(frame, missing);
  }

  private firstMissing({ next }: Frame): number {
    const { unknowns } = this;
    for (let i = 0; i < unknowns.length; i++) if (Number.isNaN(next[unknowns[i]])) return i;
    return -1;
  }

  private isSolved(frame: Frame): boolean {
    const { unknowns, bounds } = this;
    for (let i = 0; i < unknowns.length; i++) {
      const code = frame.next[unknowns[i]];
      if (code < bounds[i].min || code > bounds[i].max) return false;
    }
    for (const check of this.checks) if (check(frame) !== 1) return false;
    return true;
  }

  private guess(frame: Frame, missing: number): Solutions {
    const { min, max } = this.bounds[missing];
    this.guesses += max - min + 1;
    if (max - min >= MOST_VALUES_TO_TRY || this.guesses > MOST_GUESSES) return 'open';
    const known = frame.next;
    let found: number[] | undefined;
    for (let code = min; code <= max; code++) {
      frame.next = known.with(this.unknowns[missing], code);
      frame.version += 1;
      const solutions = this.complete(frame);
      if (solutions === 'open' || (solutions === 'one' && found)) return 'open';
      if (solutions === 'one') found = frame.next;
    }
    frame.next = found ?? known;
    frame.version += 1;
    return found ? 'one' : 'none';
  }
}
