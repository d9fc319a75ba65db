const FAST_WINDOW = 32;
const SLOW_WINDOW = 8192;
const GLUE_MARGIN = 1.1;
const MIN_FOCUSED_CONFLICTS = 2;
const STABLE_CONFLICTS = 512;
const FIRST_MODE_CONFLICTS = 1000;
/** Stable search wins on most circuits, but the focused one wins by much on some, such as sums. */
const STABLE_TURN_FACTOR = 6;

/**
 * Says when to restart. The search alternates between two modes (Oh, 2015): a focused one, good at proofs,
 * that restarts whenever learned clauses get worse, and a stable one, good at models, that rarely does.
 */
export class Restarts {
  isStable = false;
  private conflicts = 0;
  private conflictsSinceRestart = 0;
  private fastGlue = 0;
  private slowGlue = 0;
  // Knuth's reluctant doubling, which yields the Luby sequence 1, 1, 2, 1, 1, 2, 4, …
  private lubyRound = 1;
  private luby = 1;
  private modeSwitches = 0;
  private firstModeTicks = 0;
  private nextModeTicks = Infinity;

  noteConflict(glue: number, ticks: number): void {
    this.conflicts++;
    this.conflictsSinceRestart++;
    this.fastGlue += (glue - this.fastGlue) / Math.min(this.conflicts, FAST_WINDOW);
    this.slowGlue += (glue - this.slowGlue) / Math.min(this.conflicts, SLOW_WINDOW);
    if (this.conflicts !== FIRST_MODE_CONFLICTS) return;
    this.firstModeTicks = ticks;
    this.nextModeTicks = ticks;
  }

  isDue(): boolean {
    if (this.isStable) return this.conflictsSinceRestart >= STABLE_CONFLICTS * this.luby;
    return this.conflictsSinceRestart >= MIN_FOCUSED_CONFLICTS && this.fastGlue > GLUE_MARGIN * this.slowGlue;
  }

  noteRestart(): void {
    this.conflictsSinceRestart = 0;
    if (!this.isStable) return;
    if ((this.lubyRound & -this.lubyRound) === this.luby) {
      this.lubyRound++;
      this.luby = 1;
    } else {
      this.luby *= 2;
    }
  }

  isModeOver(ticks: number): boolean {
    return ticks >= this.nextModeTicks;
  }

  /** The turns grow ever longer. */
  switchMode(ticks: number): void {
    this.isStable = !this.isStable;
    const round = 1 + (++this.modeSwitches >> 1);
    this.nextModeTicks =
      ticks + this.firstModeTicks * round * round * (this.isStable ? STABLE_TURN_FACTOR : 1);
    this.lubyRound = 1;
    this.luby = 1;
  }
}
