import { effortLimit, type LimitReached, limitMetBy } from '../limit.ts';
import type { Engine, Outcome } from './game.ts';

export interface Entrant<Label> {
  label: Label;
  /** Its part of the effort, against the others'. */
  share: number;
  /** The work of its first turn, before its share is applied. */
  firstBudget: number;
  /** Called at its first turn. */
  start: () => Engine;
}

export interface Finish<Label> {
  label: Label;
  outcome: Outcome;
}

interface Runner<Label> extends Entrant<Label> {
  turns: number;
  engine?: Engine;
}

const BUDGET_GROWTH = 1.5;

/** Engines take turns with growing budgets, so that a game costs a few times what its best engine needs. */
export class Race<Label> {
  /** Of all engines together. */
  work = 0;
  private runners: Runner<Label>[] = [];

  constructor(entrants: readonly Entrant<Label>[]) {
    this.enter(entrants);
  }

  enter(entrants: readonly Entrant<Label>[]): void {
    this.runners.push(...entrants.map((entrant) => ({ ...entrant, turns: 0 })));
  }

  /** The next engine to finish within the limit, which leaves the race. With none left, this throws. */
  advance(workLimit: number): Finish<Label> | undefined {
    let limit: LimitReached | undefined;
    while (this.work < workLimit) {
      if (this.runners.length === 0) throw limit ?? effortLimit();
      const runner = this.runners.reduce((best, each) => (each.turns < best.turns ? each : best));
      let outcome: Outcome | undefined;
      limit = limitMetBy(() => (outcome = this.giveTurn(runner, workLimit - this.work)));
      if (outcome || limit) this.runners = this.runners.filter((each) => each !== runner);
      if (outcome) return { label: runner.label, outcome };
    }
    return undefined;
  }

  /** As `advance`, but it throws at the limit. */
  next(workLimit: number): Finish<Label> {
    const finish = this.advance(workLimit);
    if (!finish) throw effortLimit();
    return finish;
  }

  private giveTurn(runner: Runner<Label>, most: number): Outcome | undefined {
    const before = runner.engine?.work ?? 0;
    const engine = (runner.engine ??= runner.start());
    const allowed = runner.share * runner.firstBudget * BUDGET_GROWTH ** runner.turns;
    if (allowed <= before + most) runner.turns++;
    try {
      return allowed > before ? engine.advance(Math.min(allowed, before + most)) : undefined;
    } finally {
      this.work += engine.work - before;
    }
  }
}
