import { effortLimit, type LimitReached, limitMetBy, type Poll } from '../limit.ts';
import { Elimination } from './elimination.ts';
import type { Engine, Game, Outcome } from './game.ts';
import { Learning } from './learning/engine.ts';
import { Refinement } from './refinement/engine.ts';

const ENGINES = {
  bdd: (game: Game, poll: Poll): Engine => new Elimination(game, poll),
  refinement: (game: Game, poll: Poll): Engine => new Refinement(game, poll, false),
  expansion: (game: Game, poll: Poll): Engine => new Refinement(game, poll, true),
  learning: (game: Game, poll: Poll): Engine => new Learning(game, poll),
};

export type EngineName = keyof typeof ENGINES;

/** Each engine's part of the effort, in the order in which they start. */
type Shares = Partial<Record<EngineName, number>>;

export interface Finish<Form> {
  form: Form;
  engine: EngineName;
  outcome: Outcome;
}

interface Entrant<Form> {
  form: Form;
  name: EngineName;
  share: number;
  /** The work that it may have done by the end of its next turn, before its share is applied. */
  budget: number;
  engine?: Engine;
}

const FIRST_BUDGET = 300_000;
const BUDGET_GROWTH = 1.5;
const DEEP_PREFIX = 8;

/** Expansion differs from refinement only from three blocks on. */
function sharesFor({ prefix }: Game): Shares {
  if (prefix.length === 1) return { refinement: 1, bdd: 0.1 };
  if (prefix.length === 2) return { refinement: 1, learning: 0.5, bdd: 0.5 };
  if (prefix.length < DEEP_PREFIX) return { refinement: 0.5, expansion: 1, learning: 0.5, bdd: 0.5 };
  return { learning: 1, refinement: 0.5, expansion: 0.5, bdd: 0.5 };
}

/** Engines take turns with growing budgets, on one or more forms of the same question. */
export class Race<Form extends { game: Game }> {
  /** Of all engines together. */
  work = 0;
  private readonly poll: Poll;
  private readonly only: EngineName | undefined;
  private entrants: Entrant<Form>[] = [];
  private lastLimit: LimitReached | undefined;

  constructor(poll: Poll, only?: EngineName) {
    this.poll = poll;
    this.only = only;
  }

  enter(form: Form): void {
    const shares: Shares = this.only ? { [this.only]: 1 } : sharesFor(form.game);
    for (const [name, share] of Object.entries(shares) as [EngineName, number][]) {
      this.entrants.push({ form, name, share, budget: FIRST_BUDGET });
    }
  }

  /** The next engine to finish, which then leaves the race. It throws once `work` has reached the limit. */
  next(workLimit: number): Finish<Form> {
    while (this.entrants.length > 0 && this.work < workLimit) {
      const entrant = this.entrants.reduce((best, each) => (each.budget < best.budget ? each : best));
      let outcome: Outcome | undefined;
      const limit = limitMetBy(() => (outcome = this.giveTurn(entrant, workLimit - this.work)));
      if (outcome || limit) this.entrants = this.entrants.filter((each) => each !== entrant);
      if (outcome) return { form: entrant.form, engine: entrant.name, outcome };
      this.lastLimit = limit ?? this.lastLimit;
    }
    throw (this.entrants.length === 0 && this.lastLimit) || effortLimit();
  }

  private giveTurn(entrant: Entrant<Form>, most: number): Outcome | undefined {
    const before = entrant.engine?.work ?? 0;
    const engine = (entrant.engine ??= ENGINES[entrant.name](entrant.form.game, this.poll));
    const workLimit = Math.min(entrant.budget * entrant.share, before + most);
    entrant.budget *= BUDGET_GROWTH;
    try {
      return workLimit > before ? engine.advance(workLimit) : undefined;
    } finally {
      this.work += engine.work - before;
    }
  }
}
