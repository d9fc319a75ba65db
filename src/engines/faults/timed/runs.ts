import type { Step } from '../../../model/model.ts';
import { FALSE, type Predicate } from '../../../solvers/logic.ts';
import { EFFORT_PER_ROUND } from '../../goals/layers.ts';
import { type Link, runAlong } from '../../qualitative/paths.ts';
import { confirm } from '../../replay.ts';
import type { Contest, Outcome } from './contest.ts';

/** States that are first reached in one way, with so many of the sights behind them. */
interface Ring extends Link {
  seen: number;
  /** The move that leads to the next sight has been made. */
  hasMoved: boolean;
  before?: Ring;
}

/** A shortest run of one of the two that gives these outcomes, which it must have. They begin at the root. */
export function runGiving(contest: Contest, side: 'model' | 'rival', outcomes: readonly Outcome[]): Step[] {
  const subject = contest[side];
  const { dynamics, logic, sets } = subject;
  const sights = outcomes.filter(({ event }) => event.kind === 'sight');
  const readable = sights.map(({ position }) => sets.minus(position[side], subject.isUnread));
  const goal = logic.and(readable.at(-1)!, lastStates(contest, side, outcomes.at(-1)!));
  const known = new Map<string, Predicate>();
  const queue: Ring[] = [];

  function offer(ring: Ring, among: Predicate): void {
    const key = `${ring.seen} ${ring.hasMoved}`;
    const states = sets.minus(logic.and(ring.states, among), known.get(key) ?? FALSE);
    if (states === FALSE) return;
    known.set(key, logic.or(known.get(key) ?? FALSE, states));
    queue.push({ ...ring, states });
  }

  function enter(ring: Ring): void {
    const { seen, hasMoved } = ring;
    offer(ring, logic.and(dynamics.isUrgent, subject.alive));
    if (!hasMoved) offer(ring, readable[seen - 1]);
    if (seen < sights.length && hasMoved === (sights[seen].event.move !== undefined)) {
      offer({ ...ring, seen: seen + 1, hasMoved: false }, readable[seen]);
    }
  }

  const inputs = subject.having(contest.model.dynamics.inputs, sights[0].event.move!.args);
  enter({ states: logic.and(outcomes[0].position[side], inputs), seen: 0, hasMoved: true });
  for (const ring of queue) {
    sets.spend(EFFORT_PER_ROUND);
    const { states, seen, hasMoved } = ring;
    if (seen === sights.length && logic.intersects(states, goal)) {
      return runAlong(dynamics, linksTo({ ...ring, states: logic.and(states, goal) }));
    }
    for (const relation of dynamics.quiet) {
      const call = { action: relation.action };
      enter({ call, states: dynamics.after(states, [relation]), seen, hasMoved, before: ring });
    }
    const move = hasMoved ? undefined : sights[seen]?.event.move;
    if (!move) continue;
    const call = subject.ownCall(move);
    const ready = logic.and(states, dynamics.mayJump);
    enter({
      call,
      states: dynamics.after(ready, [dynamics.space.fixed(call)]),
      seen,
      hasMoved: true,
      before: ring,
    });
    enter({ ...ring, states: logic.and(ready, subject.ignores(call)), hasMoved: true });
  }
  confirm(false, 'an observation');
}

/** A run that lasts for ever is shown up to an interval from which on it can. */
function lastStates(contest: Contest, side: 'model' | 'rival', { event, position }: Outcome): Predicate {
  const subject = contest[side];
  const { sets } = subject;
  if (event.kind === 'sight' || event.kind === 'look') return position[side];
  const goesOn = sets.minus(subject.isPoint, sets.union([...subject.exits.values()]));
  return sets.minus(subject.ending(position[side], event.kind), goesOn);
}

function linksTo(last: Ring): Link[] {
  const links: Link[] = [];
  for (let ring: Ring | undefined = last; ring; ring = ring.before) links.push(ring);
  return links.reverse();
}
