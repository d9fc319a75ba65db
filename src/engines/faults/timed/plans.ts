import { FALSE } from '../../../solvers/logic.ts';
import type { Contest, Option, Outcome, Position } from './contest.ts';
import { keyOfMove } from './events.ts';

const EFFORT_PER_POSITION = 20;

/** How the rival is ruled out, whatever the model does, with some number of moves. */
export interface Plan {
  /** The most events that this takes, for each position in which it can be done. */
  distances: Map<Position, number>;
  /** The plan for after the next move. Without one, the tester only waits. */
  rest?: Plan;
  /** The key of that move, if it is always the same. */
  move?: string;
}

export function isFollowing({ rest, move }: Plan, option: Option): boolean {
  return !option.move || (rest !== undefined && (move === undefined || move === keyOfMove(option.move)));
}

export function outcomesOfModel({ outcomes }: Option): Outcome[] {
  return outcomes.filter(({ position }) => position.model !== FALSE);
}

export function planAfter(plan: Plan, { event }: Outcome): Plan {
  return event.move ? plan.rest! : plan;
}

/** A rival that cannot even start gives no observation, and so none that differs. */
export function isRuledOut({ phase, rival }: Position): boolean {
  return rival === FALSE && (phase === 'running' || phase === 'ended');
}

export function distanceOf({ distances }: Plan, position: Position): number {
  return isRuledOut(position) ? 0 : (distances.get(position) ?? Infinity);
}

export function distanceBy(plan: Plan, option: Option): number {
  const distances = outcomesOfModel(option).map((each) => distanceOf(planAfter(plan, each), each.position));
  return distances.length === 0 ? Infinity : 1 + Math.max(...distances);
}

/** Works out plans backwards, over the positions that have been looked into. */
export class Planner {
  private readonly contest: Contest;
  private readonly positions: Position[];

  constructor(contest: Contest, positions: Iterable<Position>) {
    this.contest = contest;
    this.positions = [...positions].reverse();
  }

  /** For each number of moves, the plan that chooses them by what it sees. It ends where more are of no use. */
  *adaptive(most: number): Generator<Plan> {
    let plan = this.solved({});
    for (let moves = 0; ; moves++) {
      yield plan;
      if (moves === most) return;
      const longer = this.solved({ rest: plan });
      if (signatureOf(longer) === signatureOf(plan)) return;
      plan = longer;
    }
  }

  /** The same plan with a further move to spare, for where the rival is ruled out too subtly for a running test. */
  withSpareMove(plan: Plan): Plan {
    return this.solved({ rest: plan });
  }

  /** For each number of moves, the sequences of them that achieve something new. It ends where none does. */
  *fixed(most: number): Generator<Plan[]> {
    const options = this.positions.flatMap((position) => this.contest.optionsAt(position));
    const moves = new Set(options.flatMap(({ move }) => (move ? keyOfMove(move) : [])));
    let plans = [this.solved({})];
    const shorter: Plan[] = [];
    for (let count = 0; plans.length > 0; count++) {
      yield plans;
      if (count === most) return;
      const best = this.withoutWeaker(plans);
      shorter.push(...best);
      const longer = best.flatMap((rest) => [...moves].map((move) => this.solved({ rest, move })));
      plans = longer.filter((plan) => !shorter.some((other) => this.covers(other, plan)));
    }
  }

  /** Of plans that work in the same positions, the quickest stays. */
  private withoutWeaker(plans: readonly Plan[]): Plan[] {
    const total = ({ distances }: Plan): number =>
      [...distances.values()].reduce((sum, each) => sum + each, 0);
    const kept: Plan[] = [];
    for (const plan of plans.toSorted((a, b) => b.distances.size - a.distances.size || total(a) - total(b))) {
      if (!kept.some((other) => this.covers(other, plan))) kept.push(plan);
    }
    return kept;
  }

  private covers(plan: Plan, other: Plan): boolean {
    this.contest.model.sets.spend(other.distances.size);
    return [...other.distances.keys()].every((position) => plan.distances.has(position));
  }

  private solved(outline: Omit<Plan, 'distances'>): Plan {
    const plan: Plan = { ...outline, distances: new Map() };
    const choices = this.positions.map((position) =>
      this.contest.optionsAt(position).filter((option) => isFollowing(plan, option)),
    );
    for (let hasChanged = true; hasChanged;) {
      hasChanged = false;
      this.contest.model.sets.spend(EFFORT_PER_POSITION * this.positions.length);
      this.positions.forEach((position, i) => {
        const distance = Math.min(...choices[i].map((option) => distanceBy(plan, option)));
        if (distance >= distanceOf(plan, position)) return;
        plan.distances.set(position, distance);
        hasChanged = true;
      });
    }
    return plan;
  }
}

function signatureOf({ distances }: Plan): string {
  const entries = [...distances].sort(([a], [b]) => a.id - b.id);
  return entries.map(([{ id }, distance]) => `${id}:${distance}`).join();
}
