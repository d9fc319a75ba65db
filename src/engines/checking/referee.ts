import type { Inquiry } from './inquiry.ts';
import { type Attempt, type Lane, type LaneName, LANES } from './lanes.ts';
import type { Outcome } from './question.ts';

/** A lane in a worker of its own. */
export interface Runner {
  attempt: (index: number, effort: number) => Promise<Attempt>;
  stop: () => void;
}

/** In the units of a BDD's work, of which a core does some tens of millions in a second. */
const EFFORT = { opening: 600_000, turn: 2_000_000, aside: 2_000_000 };

/** Hands the questions to the engines, with more effort in each round, and keeps the first answer to each. */
export class Referee {
  readonly outcomes: (Outcome | undefined)[] = [];
  isTimedOut = false;
  private readonly inquiry: Inquiry;
  private readonly hopeless = new Set<string>();
  private readonly onAnswer: () => void;

  constructor(inquiry: Inquiry, onAnswer: () => void) {
    this.inquiry = inquiry;
    this.onAnswer = onAnswer;
  }

  /** The questions that a verdict waits for. */
  get open(): number[] {
    const {
      inquiry: { entries, count, moves },
      outcomes,
    } = this;
    const wanted = entries.flatMap(({ question, fairness }) => {
      const isSettled =
        outcomes[question ?? -1]?.isFound === true || outcomes[fairness ?? -1]?.isFound === false;
      return isSettled ? [] : [fairness, question];
    });
    return this.unanswered([...wanted, count, moves]);
  }

  /** Those that only lead to warnings. They get a little effort, once the verdicts are in. */
  private get asides(): number[] {
    const { entries, deadlock } = this.inquiry;
    const holding = entries.filter(({ question }) => this.outcomes[question ?? -1]?.isFound === false);
    return this.unanswered([
      deadlock,
      ...holding.flatMap(({ premises }) => premises.map(({ question }) => question)),
    ]);
  }

  /** Tries what is easy. True if that settles everything. */
  begin(lanes: ReadonlyMap<LaneName, Lane>): boolean {
    for (const name of ['forward', 'clauses'] as const) {
      for (const index of this.openFor(name)) {
        if (!this.openFor(name).includes(index)) continue;
        const effort = name === 'forward' ? EFFORT.opening : EFFORT.opening / 4;
        if (this.note(name, index, lanes.get(name)!.attempt(index, effort)) === 'later') break;
      }
    }
    return this.isOver;
  }

  /** The engines take turns in this thread, so the same problem always gets the same answers. */
  takeTurns(lanes: ReadonlyMap<LaneName, Lane>): void {
    for (let effort = EFFORT.turn; !this.isOver; effort *= 2) {
      for (const [name, lane] of lanes) {
        for (const index of this.openFor(name)) {
          if (this.openFor(name).includes(index)) this.note(name, index, lane.attempt(index, effort));
        }
      }
    }
    for (const [name, lane] of [...lanes].slice(0, 2)) {
      for (const index of this.asides.filter((each) => !this.hopeless.has(`${name} ${each}`))) {
        if (this.isTimedOut || this.note(name, index, lane.attempt(index, EFFORT.aside)) === 'later') break;
      }
    }
  }

  /** The engines run side by side. Whichever brings the last verdict goes on to the asides. */
  async race(start: (name: LaneName) => Runner): Promise<void> {
    const runners = new Map(
      LANES.filter((name) => this.openFor(name).length > 0).map((name) => [name, start(name)]),
    );
    const run = async (name: LaneName, runner: Runner): Promise<void> => {
      for (let effort = EFFORT.turn; this.openFor(name).length > 0; effort *= 4) {
        for (const index of this.openFor(name)) {
          const open = this.openFor(name);
          if (open.includes(index)) {
            this.note(name, index, await runner.attempt(index, open.length === 1 ? Infinity : effort));
          }
        }
      }
      if (!this.isOver) return runner.stop();
      runners.forEach((other) => other !== runner && other.stop());
      for (const index of this.isTimedOut ? [] : this.asides) {
        if (this.note(name, index, await runner.attempt(index, EFFORT.aside)) === 'later') break;
      }
      finish();
    };
    let finish = (): void => {};
    try {
      await new Promise<void>((resolve, reject) => {
        finish = resolve;
        Promise.all([...runners].map(([name, runner]) => run(name, runner))).then(() => resolve(), reject);
      });
    } finally {
      runners.forEach((runner) => runner.stop());
    }
  }

  withdraw(names: readonly LaneName[]): void {
    for (const name of names) {
      this.inquiry.problem.questions.forEach((_, index) => this.hopeless.add(`${name} ${index}`));
    }
  }

  get isOver(): boolean {
    return LANES.every((name) => this.openFor(name).length === 0);
  }

  private unanswered(indices: readonly (number | undefined)[]): number[] {
    return [...new Set(indices)].filter(
      (index): index is number => index !== undefined && !this.outcomes[index],
    );
  }

  private openFor(name: LaneName): number[] {
    const { questions } = this.inquiry.problem;
    const suits = (index: number): boolean => SUITS[name]?.includes(questions[index].kind) ?? true;
    return this.isTimedOut
      ? []
      : this.open.filter((index) => suits(index) && !this.hopeless.has(`${name} ${index}`));
  }

  private note(name: LaneName, index: number, attempt: Attempt): Attempt {
    if (attempt === 'timeout') this.isTimedOut = true;
    else if (attempt === 'never') this.hopeless.add(`${name} ${index}`);
    else if (attempt !== 'later' && !this.outcomes[index]) {
      this.outcomes[index] = attempt;
      this.onAnswer();
    }
    return attempt;
  }
}

const SUITS: Partial<Record<LaneName, string[]>> = {
  clauses: ['reach', 'lasso'],
  backward: ['reach', 'lasso', 'ctl'],
};
