import type { Field } from '../../encoding/field.ts';
import { isStill } from '../../encoding/qualitative/continuity.ts';
import type { TimedModel } from '../../encoding/timeline.ts';
import type { CallRelation, Relation, StateSpace } from '../../encoding/state-space.ts';
import type { Timeline } from '../../encoding/timeline.ts';
import { allOf, type Expr, negation, variable } from '../../model/expr.ts';
import type { Step } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { FALSE, not, type Predicate, TRUE } from '../../solvers/logic.ts';
import type { Arena } from '../goals/arena.ts';
import { EFFORT_PER_ROUND } from '../goals/layers.ts';

/** The steps of a model in real time over sets of states, told apart by who takes them. Its own sets are kept. */
export class Dynamics {
  readonly arena: Arena;
  readonly space: StateSpace;
  readonly timeline: Timeline;
  /** The tester's. */
  readonly jumps: CallRelation[];
  /** All other steps. Their arguments are nobody's choice, and are left out. */
  readonly quiet: (Relation & { action: number })[];
  /** The variables that tell states apart, those that the tester sets first. */
  readonly visible: number[];
  /** What the tester sets in the first state. */
  readonly inputs: number[];
  readonly isUrgent: Predicate;
  readonly mayJump: Predicate;
  /** The intervals in which nothing moves. */
  readonly rests: Predicate;
  /** Where a run may stay for ever, or beyond which the model says nothing. */
  readonly terminal: Predicate;

  constructor(arena: Arena) {
    const { space } = arena;
    const { logic, sets, encoding } = space;
    const { timeline, variables } = encoding.model as TimedModel;
    const { source, happenings, quantities, witnesses } = timeline;
    const { leave, arrive, fire, change, environment } = happenings;
    const callsOf = (actions: (number | undefined)[]): CallRelation[] =>
      actions.flatMap((action) => (action === undefined ? [] : space.calls[action]));
    const where = (expr: Expr): Predicate => sets.of(encoding.holds(expr));
    this.arena = arena;
    this.space = space;
    this.timeline = timeline;
    this.jumps = callsOf([...source.actions.keys(), change]);
    this.quiet = callsOf([leave, arrive, fire, environment]).map(({ action, pairs, frame, args }) => ({
      action,
      frame,
      pairs: logic.keep(logic.exists(pairs, args)),
    }));
    this.inputs = idsWithRole(source, 'input').flatMap((id) => [
      id,
      ...quantities.flatMap((each) => (each.id === id ? each.direction : [])),
    ]);
    this.visible = [...new Set([...this.inputs, ...variables.keys()])].filter(
      (id) => !witnesses.includes(id),
    );
    this.isUrgent = where(timeline.isUrgent);
    this.mayJump = where(allOf([variable(timeline.isRested), negation(timeline.isUrgent)]));

    this.rests = where(
      allOf([
        negation(variable(timeline.isPoint)),
        negation(timeline.isUrgent),
        negation(timeline.isWaiting),
        isStill(quantities),
      ]),
    );
    const goesOn = this.before(
      space.states,
      this.quiet.filter(({ action }) => action !== environment),
    );
    this.terminal = logic.keep(logic.or(not(this.forSomeWitness(goesOn)), this.forSomeWitness(this.rests)));
  }

  /** The states that differ from one in the set only in their witnesses. */
  forSomeWitness(set: Predicate): Predicate {
    const { logic, sets, states } = this.space;
    return logic.andExists(set, states, sets.variablesOf(this.fieldsOf(this.timeline.witnesses)));
  }

  fieldsOf(ids: readonly number[]): Field[] {
    return ids.map((id) => this.space.encoding.layout.current[id]);
  }

  /** Where these variables are as in the step. */
  like({ state }: Step, ids: readonly number[]): Predicate {
    return this.space.sets.having(
      this.fieldsOf(ids),
      ids.map((id) => state[id]),
    );
  }

  after(states: Predicate, relations: readonly Relation[] = this.quiet): Predicate {
    const { space } = this;
    return space.logic.and(
      space.sets.union(relations.map((relation) => space.after(relation, states))),
      space.states,
    );
  }

  before(states: Predicate, relations: readonly Relation[] = this.quiet): Predicate {
    const { space } = this;
    const stored = space.storedPart(states);
    return space.sets.union(relations.map((relation) => space.before(relation, stored)));
  }

  /** The states and arguments with which a jump surely leads into the set. */
  surelyInto(jump: CallRelation, states: Predicate): Predicate {
    const { sets } = this.space;
    return sets.minus(jump.sure, this.before(sets.minus(this.space.states, states), [jump]));
  }

  /** All that `step` leads to from the start, again and again, among the given states. */
  closure(start: Predicate, step: (states: Predicate) => Predicate, among = TRUE): Predicate {
    const { logic, sets } = this.space;
    let reached = start;
    for (let frontier = start; frontier !== FALSE; reached = logic.or(reached, frontier)) {
      sets.spend(EFFORT_PER_ROUND);
      frontier = sets.minus(logic.and(step(frontier), among), reached);
    }
    return reached;
  }

  /** The largest part of the states that `supports` gives back when it is given that part. */
  greatest(states: Predicate, supports: (part: Predicate) => Predicate): Predicate {
    const { logic, sets } = this.space;
    for (let part = states; ;) {
      sets.spend(EFFORT_PER_ROUND);
      const fewer = logic.and(part, supports(part));
      if (fewer === part) return part;
      part = fewer;
    }
  }

  /**
   * The playable states from which a run without the tester may never meet the target, or may end up among the lost.
   * `also` are further steps that such a run may take.
   */
  avoiding(
    target: Predicate,
    playable: Predicate,
    lost: Predicate,
    also: readonly Relation[] = [],
  ): Predicate {
    const { logic, sets } = this.space;
    return this.greatest(sets.minus(playable, target), (avoids) =>
      logic.or(this.terminal, this.before(logic.or(avoids, lost), [...this.quiet, ...also])),
    );
  }
}
