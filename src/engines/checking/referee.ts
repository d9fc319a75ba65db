import { effortLimit, type Poll } from '../../solvers/limit.ts';
import type { Docket } from './docket.ts';
import { EFFORT, Lane, type LaneName, LANES } from './lanes.ts';
import { type Listener, Race, type Runner } from './race.ts';

/** Where engines run side by side. */
export interface Track {
  start: (name: LaneName, listener: Listener) => Runner;
  cores: number;
  /** Whether its runners have `collect`. */
  canCollect: boolean;
}

/** The engine that seldom wins waits this long, if it would take a core from another. */
const LATE_START_MS = 4000;

/** Hands the open questions to the engines, with more effort in each round. */
export class Referee {
  private readonly docket: Docket;
  private readonly poll: Poll;
  private readonly lanes = new Map<LaneName, Lane>();
  /** Called now and then while a lane works in this thread. */
  private meanwhile = (): void => {};

  constructor(docket: Docket, poll: Poll) {
    this.docket = docket;
    this.poll = () => {
      poll();
      this.meanwhile();
    };
  }

  /** Tries what is easy, up to the first hard question. */
  begin(): void {
    this.offer('forward', this.docket.round('forward'), EFFORT.opening);
  }

  /** One more turn for the first lane. If that settles everything, the traces are those that a race would give. */
  persist(): void {
    this.offer('forward', this.docket.round('forward'), EFFORT.turn);
    if (this.docket.isOver) this.retrace(['reach']);
  }

  /** The engines take turns in this thread. */
  takeTurns(): void {
    const { docket } = this;
    for (let effort = EFFORT.turn; !docket.isOver; effort *= 2) {
      for (const name of LANES) for (const index of docket.round(name)) this.offer(name, [index], effort);
    }
    this.offer('forward', docket.asidesFor('forward'), EFFORT.aside);
    this.offer('clauses', docket.asidesFor('clauses'), EFFORT.aside);
    this.retrace(['lasso']);
  }

  /** Where this thread can hear from the others as it works, it keeps the first lane, with what that has built. */
  async race({ start, cores, canCollect }: Track): Promise<void> {
    const race = new Race(this.docket);
    const enter = (name: LaneName): void => race.enter(name, (listener) => start(name, listener));
    const lateStart = Date.now() + (cores < LANES.length ? LATE_START_MS : 0);
    const timer = setTimeout(() => enter('backward'), lateStart - Date.now());
    try {
      enter('clauses');
      if (canCollect) this.runHere(race, () => Date.now() >= lateStart && enter('backward'));
      else enter('forward');
      await race.end;
    } finally {
      clearTimeout(timer);
      race.stop();
    }
    this.retrace(['lasso', 'reach']);
  }

  private runHere(race: Race, now: () => void): void {
    const agenda = race.agenda('forward');
    for (let errand = agenda.next(); !errand.done;) {
      const [index, effort] = errand.value;
      this.meanwhile = () => {
        now();
        race.collect();
        if (race.isOvertaken('forward', index)) throw effortLimit();
      };
      errand = agenda.next(this.laneFor('forward').attempt(index, effort));
    }
    this.meanwhile = () => {};
  }

  /** Clauses find the shortest lasso. Where they are quick, their trace is taken whoever was first, so that it never varies. */
  private retrace(kinds: readonly string[]): void {
    const { outcomes, authors, inquiry } = this.docket;
    inquiry.problem.questions.forEach(({ kind }, index) => {
      if (!kinds.includes(kind) || !outcomes[index]?.path || authors[index] === 'clauses') return;
      const attempt = this.laneFor('clauses').attempt(index, EFFORT.retrace);
      if (typeof attempt === 'object') outcomes[index] = attempt;
    });
  }

  private offer(name: LaneName, questions: Iterable<number>, effort: number): void {
    for (const index of questions) {
      const attempt = this.laneFor(name).attempt(index, effort);
      this.docket.note(name, index, attempt);
      if (attempt === 'later') return;
    }
  }

  private laneFor(name: LaneName): Lane {
    if (!this.lanes.has(name)) this.lanes.set(name, new Lane(name, this.docket.inquiry.problem, this.poll));
    return this.lanes.get(name)!;
  }
}
