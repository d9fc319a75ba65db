import type { Call } from '../../model/model.ts';
import { withCommas } from '../../model/wording.ts';
import { type Predicate, FALSE } from '../../solvers/logic.ts';
import { LimitReached } from '../../solvers/limit.ts';
import type { Branch, Problem } from './planner.ts';
import type { Move } from './task.ts';

const MAX_BRANCHES = 1000;

export interface BranchMove extends Move {
  seenBefore: Predicate;
  seenAfter: Predicate;
}

/** A branch that has just made a call, or is at its start. */
interface Tip {
  moves?: MoveList;
  call?: Call;
  arrived: Predicate;
  branches: Branch[];
}

interface MoveList {
  last: BranchMove;
  earlier?: MoveList;
}

/** Every way through a plan that the model allows. What is seen on the way is held. */
export function unfold({ space, first, later }: Problem, opening: Branch[]): BranchMove[][] {
  const { logic, sets, encoding } = space;
  const inputFields = encoding.fieldsOf('input');
  const finished: BranchMove[][] = [];

  /** A plan that was found for other states may have branches that none of these need. */
  function* needed(branches: Branch[], states: Predicate): Generator<Branch & { states: Predicate }> {
    let rest = states;
    for (const branch of branches) {
      if (logic.intersects(rest, branch.seen)) yield { ...branch, states: logic.and(states, branch.seen) };
      rest = sets.minus(rest, branch.seen);
    }
  }

  function* follow({ moves, call, arrived, branches }: Tip): Generator<Tip> {
    for (const { seen: seenBefore, plan: setting, states: situations } of needed(branches, arrived)) {
      const inputs = setting.choice!.codes;
      const set = logic.and(situations, sets.having(inputFields, inputs));
      const settled = logic.and(set, call ? later.states : first.states);
      for (const { seen: seenAfter, plan, states } of needed(setting.branches, settled)) {
        const last = { call, inputs, seenBefore: sets.hold(seenBefore), seenAfter: sets.hold(seenAfter) };
        const next = plan.choice && { action: plan.choice.action!, args: plan.choice.codes };
        const outcomes = next ? logic.and(space.after(space.fixed(next), states), later.offers) : FALSE;
        yield { moves: { last, earlier: moves }, call: next, arrived: outcomes, branches: plan.branches };
      }
    }
  }

  const tips = [...follow({ arrived: first.offers, branches: opening })].reverse();
  for (let tip = tips.pop(); tip; tip = tips.pop()) {
    if (tip.call) tips.push(...[...follow(tip)].reverse());
    else finished.push(toArray(tip.moves));
    if (finished.length + tips.length > MAX_BRANCHES) {
      throw new LimitReached(
        'length',
        `An adaptive test would have over ${withCommas(MAX_BRANCHES)} branches.`,
      );
    }
  }
  return finished;
}

function toArray(list?: MoveList): BranchMove[] {
  const moves: BranchMove[] = [];
  for (let link = list; link; link = link.earlier) moves.push(link.last);
  return moves.reverse();
}
