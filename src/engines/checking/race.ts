import { limitIn } from '../../solvers/limit.ts';
import type { Docket } from './docket.ts';
import { type Attempt, EFFORT, type LaneName } from './lanes.ts';

/** A lane in a worker of its own. It is asked one question at a time. */
export interface Runner {
  ask: (index: number, effort: number) => void;
  /** Hands over an answer that has come in, without yielding. Not every platform can. */
  collect?: () => void;
  stop: () => void;
}

export interface Listener {
  onAnswer: (attempt: Attempt) => void;
  /** The worker has died. The other engines go on. */
  onError: (error: unknown) => void;
}

type Errand = [index: number, effort: number];

/** The engines side by side. Whichever brings the last verdict goes on to the questions that only lead to warnings. */
export class Race {
  readonly end: Promise<void>;
  private readonly docket: Docket;
  private readonly runners = new Map<LaneName, Runner>();
  private winner?: LaneName;
  private finish!: () => void;

  constructor(docket: Docket) {
    this.docket = docket;
    this.end = new Promise<void>((resolve) => (this.finish = resolve));
  }

  enter(name: LaneName, start: (listener: Listener) => Runner): void {
    if (this.winner || this.runners.has(name) || this.docket.openFor(name).length === 0) return;
    const agenda = this.agenda(name);
    const advance = (attempt?: Attempt): void => {
      const errand = agenda.next(attempt!);
      if (errand.done) runner.stop();
      else runner.ask(...errand.value);
    };
    const onError = (error: unknown): void => {
      this.docket.losses.set(
        name,
        limitIn(error)?.message ?? `An engine stopped: ${(error as Error).message}`,
      );
      if (this.winner === name) this.finish();
      else advance('never');
    };
    const runner = start({ onAnswer: advance, onError });
    this.runners.set(name, runner);
    advance();
  }

  collect(): void {
    for (const runner of this.runners.values()) runner.collect?.();
  }

  /** Whether an engine's work on a question has become needless. */
  isOvertaken(name: LaneName, index: number): boolean {
    return this.winner ? this.winner !== name : !this.docket.open.includes(index);
  }

  stop(except?: LaneName): void {
    for (const [name, runner] of this.runners) if (name !== except) runner.stop();
  }

  /** Each round brings more effort, so that one hard question starves no other. */
  *agenda(name: LaneName): Generator<Errand, void, Attempt> {
    const { docket } = this;
    for (let effort = EFFORT.heat[name]; docket.openFor(name).length > 0; effort *= 4) {
      for (const index of docket.round(name)) {
        const isLast = docket.openFor(name).length === 1;
        const attempt = yield [index, isLast ? Infinity : effort];
        if (this.winner) return;
        docket.note(name, index, attempt);
      }
    }
    if (!docket.isOver || this.winner) return;
    this.winner = name;
    this.stop(name);
    for (const index of docket.asidesFor(name)) {
      const attempt = yield [index, EFFORT.aside];
      docket.note(name, index, attempt);
      if (attempt === 'later') break;
    }
    this.finish();
  }
}
