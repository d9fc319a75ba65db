import { lower } from '../../encoding/lower.ts';
import type { Goal, Model } from '../../model/model.ts';
import { unboundedIn } from '../../model/queries.ts';
import { unlessLimited } from '../../solvers/limit.ts';
import type { Answer, Monitor } from '../answer.ts';
import { aboutHazard, hazardTask, solve } from './hazard.ts';
import { Relevance } from './relevance.ts';
import { type Safeguard, safeguardsIn } from './safeguards.ts';
import { isAnySetSuspect, suspectsAmong } from './screen.ts';
import { without } from './weaken.ts';

export const LARGEST_SET = 3;
/** Of one size beyond 1. */
export const MOST_SETS = 50;
/** Where they cannot be screened together. */
const MOST_SETS_TRIED = 200;
const SCREENED_TOGETHER = 256;

/** Safeguards without which the hazard can happen, or may. Without only some of them it cannot. */
export interface Barrier {
  safeguards: Safeguard[];
  /** The model without them, and its answer for the hazard. */
  weakened: Model;
  answer: Exclude<Answer, { status: 'unreachable' }>;
}

/** Finds what prevents a hazard that cannot happen. */
export class BarrierSearch {
  /** About that hazard alone. */
  readonly model: Model;
  /** Why there may be more barriers than were found. */
  limit?: string;
  private readonly slice: Model;
  private readonly safeguards: Safeguard[];
  private readonly monitor: Monitor;
  private readonly found: Safeguard[][] = [];

  constructor(model: Model, hazard: Goal, monitor: Monitor) {
    this.model = aboutHazard(model, hazard);
    const relevance = new Relevance(this.model, hazard);
    // Beside quantities, any transition may break into an interval.
    this.slice = model.timing === 'real-time' ? this.model : relevance.sliced(this.model);
    this.safeguards = safeguardsIn(model).filter((each) => relevance.includes(each));
    this.monitor = monitor;
  }

  /** The smallest first. Running out of time is thrown. */
  *barriers(): Generator<Barrier> {
    // Sources are many, and a limit that they meet should not slow the others.
    yield* this.singles(this.safeguards.filter(({ kind }) => kind !== 'source'));
    yield* this.singles(this.safeguards.filter(({ kind }) => kind === 'source'));
    const rest = this.safeguards.filter((each) => !this.isFound([each]));
    if (rest.length < 2 || !this.mayHoldBarrier(rest)) return;
    for (let size = 2; size <= LARGEST_SET && !this.limit; size++) {
      if (this.isExplained && size > 2) return;
      // Two wrong arrows lead almost anywhere, so sources count in sets only where nothing simpler explains the hazard.
      yield* this.sets(this.isExplained ? rest.filter(({ kind }) => kind !== 'source') : rest, size);
    }
    if (!this.isExplained && !this.limit && rest.length > LARGEST_SET) {
      this.limit = `More than ${LARGEST_SET} safeguards may back each other up, and such sets are not searched.`;
    }
  }

  /** A constraint that defines an output is a barrier to nearly every hazard, and says little. */
  private get isExplained(): boolean {
    return this.found.some((set) => set.some(({ kind }) => kind !== 'constraint'));
  }

  private *singles(safeguards: readonly Safeguard[]): Generator<Barrier> {
    for (let start = 0; start < safeguards.length; start += SCREENED_TOGETHER) {
      const batch = safeguards
        .slice(start, start + SCREENED_TOGETHER)
        .filter((each) => !this.isFound([each]));
      yield* this.confirmed(this.screened(batch, 1, Infinity) ?? batch.map((each) => [each]));
    }
  }

  private *sets(safeguards: readonly Safeguard[], size: number): Generator<Barrier> {
    const screened = this.screened(safeguards, size, MOST_SETS + 1);
    const [suspects, most] = screened
      ? [screened, MOST_SETS]
      : [firstSubsets(safeguards, size, MOST_SETS_TRIED + 1), MOST_SETS_TRIED];
    yield* this.confirmed(suspects.slice(0, most));
    if (suspects.length > most) {
      this.limit = `Of the sets of ${size} safeguards that may back each other up, only the first ${most} were tried.`;
    }
  }

  /** Undefined where one search cannot answer for them all. */
  private screened(safeguards: readonly Safeguard[], size: number, most: number): Safeguard[][] | undefined {
    if (safeguards.length < size) return [];
    if (unboundedIn(this.model)) return undefined;
    const wanted = { size, most, known: this.found };
    return unlessLimited(() => suspectsAmong(this.slice, safeguards, wanted, this.monitor));
  }

  private mayHoldBarrier(safeguards: readonly Safeguard[]): boolean {
    if (unboundedIn(this.model)) return true;
    return unlessLimited(() => isAnySetSuspect(this.slice, safeguards, this.monitor)) ?? true;
  }

  private *confirmed(suspects: readonly Safeguard[][]): Generator<Barrier> {
    for (const safeguards of suspects) {
      if (this.isFound(safeguards)) continue;
      const weakened = without(this.model, safeguards);
      const [{ answer }] = solve([hazardTask(lower(weakened))], this.monitor);
      if (answer.status === 'unreachable') continue;
      this.found.push(safeguards);
      yield { safeguards, weakened, answer };
    }
  }

  /** Whether they hold a known barrier. One other state stands for all from which an arrow must not start. */
  private isFound(safeguards: readonly Safeguard[]): boolean {
    const isAlike = (a: Safeguard, b: Safeguard): boolean =>
      a === b || (a.kind === 'source' && b.kind === 'source' && a.rule === b.rule);
    return this.found.some((set) => set.every((known) => safeguards.some((each) => isAlike(known, each))));
  }
}

function firstSubsets<T>(items: readonly T[], size: number, most: number): T[][] {
  if (size === 0) return [[]];
  const subsets: T[][] = [];
  for (let i = 0; i < items.length && subsets.length < most; i++) {
    const tails = firstSubsets(items.slice(i + 1), size - 1, most - subsets.length);
    subsets.push(...tails.map((tail) => [items[i], ...tail]));
  }
  return subsets;
}
