import type { Call, State } from '../../model/model.ts';
import type { Predicate } from '../../solvers/logic.ts';
import { StateSets } from '../state-sets.ts';
import { type CallRelation, type Relation, StateSpace } from '../state-space.ts';
import type { TimedGame } from './game.ts';

const EFFORT_PER_TRANSITION = 20;

/**
 * The states of a game with durations in which no transition is about to fire. A step is a move with the whole chain of
 * transitions after it, so a search sees just what a test does.
 */
export class SettledSpace extends StateSpace {
  readonly game: TimedGame;
  /** With those within chains. */
  private readonly allStates: Predicate;
  private readonly fire?: CallRelation;
  private readonly ownMoves: CallRelation[];

  constructor(sets: StateSets) {
    super(sets);
    const { logic, encoding } = this;
    this.game = encoding.model as TimedGame;
    const { source, happenings, isUrgent } = this.game.timeline;
    const callsOf = (actions: (number | undefined)[]): CallRelation[] =>
      actions.flatMap((action) => (action === undefined ? [] : this.calls[action]));
    this.allStates = this.states;
    this.states = logic.keep(sets.minus(this.allStates, sets.of(encoding.holds(isUrgent))));
    // Nothing depends on the state before the start, so one will do.
    const { current } = encoding.layout;
    if (!logic.isEmpty(this.initial)) {
      this.initial = logic.keep(sets.having(current, sets.choose(this.initial, current)));
    }
    this.fire = this.calls[happenings.fire];
    this.ownMoves = callsOf([
      this.game.start.action,
      ...source.actions.keys(),
      happenings.change,
      happenings.wait,
    ]);
    this.merged = this.merge([...this.ownMoves, ...callsOf([happenings.environment])]);
  }

  override get moves(): CallRelation[] {
    return this.ownMoves;
  }

  override after(relation: Relation, states: Predicate): Predicate {
    const { logic, sets } = this;
    let reached = super.after(relation, states);
    for (let frontier = reached; !logic.isEmpty(frontier); reached = logic.or(reached, frontier)) {
      sets.spend(EFFORT_PER_TRANSITION);
      frontier = sets.minus(super.after(this.fire!, logic.and(frontier, this.allStates)), reached);
    }
    return this.storedPart(logic.and(reached, this.states));
  }

  override before(relation: Relation, stored: Predicate): Predicate {
    const { logic, sets, fire } = this;
    // While the relations are built, a step is still a single one.
    if (!fire) return super.before(relation, stored);
    let origins = this.storedPart(logic.and(stored, this.states));
    for (let frontier = origins; !logic.isEmpty(frontier); origins = logic.or(origins, frontier)) {
      sets.spend(EFFORT_PER_TRANSITION);
      frontier = sets.minus(
        this.storedPart(logic.and(super.before(fire, frontier), this.allStates)),
        origins,
      );
    }
    return super.before(relation, origins);
  }

  /** The states of a shortest chain by which the call leads from one settled state to the other, without those two. */
  chain(from: State, call: Call, to: State): State[] {
    const { logic, sets, allStates } = this;
    const fields = this.encoding.layout.current;
    const end = sets.having(fields, to);
    const layers = [logic.and(super.after(this.fixed(call), sets.having(fields, from)), allStates)];
    while (!logic.intersects(layers.at(-1)!, end)) {
      sets.spend(EFFORT_PER_TRANSITION);
      if (logic.isEmpty(layers.at(-1)!)) throw new Error('A step has no chain of transitions.');
      layers.push(logic.and(super.after(this.fire!, layers.at(-1)!), allStates));
    }
    const states = [to];
    for (const layer of layers.slice(0, -1).reverse()) {
      const later = this.storedPart(sets.having(fields, states.at(-1)!));
      states.push(sets.choose(logic.and(layer, super.before(this.fire!, later)), fields));
    }
    return states.slice(1).reverse();
  }
}
