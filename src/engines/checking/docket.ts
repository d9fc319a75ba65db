import type { Inquiry } from './inquiry.ts';
import { type Attempt, type LaneName, LANES } from './lanes.ts';
import type { Outcome, Question } from './question.ts';

const SUITS: Partial<Record<LaneName, Question['kind'][]>> = {
  clauses: ['reach', 'lasso'],
  backward: ['reach', 'lasso', 'ctl'],
};

/** Which questions are answered, and which are still worth putting to which engine. */
export class Docket {
  readonly outcomes: (Outcome | undefined)[] = [];
  /** The engine that gave each outcome. */
  readonly authors: LaneName[] = [];
  readonly inquiry: Inquiry;
  isTimedOut = false;
  /** The engines whose workers have died, and why. */
  readonly losses = new Map<LaneName, string>();
  private readonly hopeless = new Set<string>();
  private readonly onAnswer: () => void;

  constructor(inquiry: Inquiry, onAnswer: () => void) {
    this.inquiry = inquiry;
    this.onAnswer = onAnswer;
  }

  /** The questions that a verdict waits for. */
  get open(): number[] {
    const { entries, count, moves } = this.inquiry;
    const wanted = entries.flatMap(({ question, fairness }) => {
      const isSettled = this.isFound(question) === true || this.isFound(fairness) === false;
      return isSettled ? [] : [fairness, question];
    });
    return this.unanswered([...wanted, count, moves]);
  }

  get isOver(): boolean {
    return LANES.every((name) => this.openFor(name).length === 0);
  }

  openFor(name: LaneName): number[] {
    return this.open.filter((index) => this.suits(name, index));
  }

  /** The questions that only lead to warnings. */
  asidesFor(name: LaneName): number[] {
    const { entries, deadlock } = this.inquiry;
    const premises = entries.flatMap((entry) =>
      this.isFound(entry.question) === false ? entry.premises : [],
    );
    const asides = this.unanswered([deadlock, ...premises.map(({ question }) => question)]);
    return asides.filter((index) => this.suits(name, index));
  }

  /** The open questions in turn, without those that are settled in the meantime. */
  *round(name: LaneName): Generator<number> {
    for (const index of this.openFor(name)) if (this.openFor(name).includes(index)) yield index;
  }

  note(name: LaneName, index: number, attempt: Attempt): void {
    if (attempt === 'timeout') this.isTimedOut = true;
    else if (attempt === 'never') this.hopeless.add(`${name} ${index}`);
    else if (attempt !== 'later' && !this.outcomes[index]) {
      this.outcomes[index] = attempt;
      this.authors[index] = name;
      this.onAnswer();
    }
  }

  private isFound(index: number | undefined): boolean | undefined {
    return index === undefined ? undefined : this.outcomes[index]?.isFound;
  }

  private unanswered(indices: readonly (number | undefined)[]): number[] {
    return [...new Set(indices)].filter(
      (index): index is number => index !== undefined && !this.outcomes[index],
    );
  }

  private suits(name: LaneName, index: number): boolean {
    const { kind } = this.inquiry.problem.questions[index];
    return (
      !this.isTimedOut &&
      !this.losses.has(name) &&
      (SUITS[name]?.includes(kind) ?? true) &&
      !this.hopeless.has(`${name} ${index}`)
    );
  }
}
