import type { Model } from '../../../model/model.ts';
import { idsWithRole } from '../../../model/queries.ts';
import { LimitReached } from '../../../solvers/limit.ts';
import { FALSE, not, type Predicate } from '../../../solvers/logic.ts';
import type { Monitor } from '../../answer.ts';
import type { Effort } from '../teller.ts';
import { type Ending, type Event, keyOfEvent, type Move, START } from './events.ts';
import { jumpsIn, type Moves, startsIn } from './moves.ts';
import { Subject } from './subject.ts';
import { seenAs, type View } from './view.ts';

const MOST_POSITIONS = 20_000;
const EFFORTS: Record<Effort, number> = { quick: 20e6, thorough: 200e6 };
const ENDINGS: Ending[] = ['rest', 'divergence', 'exit'];

/** What the tester knows: the states that the model and the rival may be in. One that is ruled out has none. */
export interface Position {
  id: number;
  phase: 'unseen' | 'unstarted' | 'running' | 'ended';
  model: Predicate;
  rival: Predicate;
}

export interface Outcome {
  event: Event;
  position: Position;
}

/** To make a move, or else to wait. The readings may change before a move can be made. */
export interface Option {
  move?: Move;
  outcomes: Outcome[];
}

type Side = 'model' | 'rival';
type Branching = { event: Event; states: Predicate }[];

const SIDES: Side[] = ['model', 'rival'];

/** One model meets many rivals, and is encoded once for all of them. */
const subjects: Record<View, WeakMap<Model, Subject>> = { outputs: new WeakMap(), everything: new WeakMap() };

/** The game of a tester against two models at once, built as far as it is asked about. */
export class Contest {
  readonly model: Subject;
  readonly rival: Subject;
  readonly root: Position;
  /** Some calls had too many arguments to try. */
  isPartial = false;
  /** After some move, every run of one of the two meets a dead end. */
  hasDoomedMove = false;
  private readonly positions = new Map<string, Position>();
  private readonly waits = new Map<Position, Option>();
  private readonly options = new Map<Position, Option[]>();
  private readonly beliefs = new Map<string, Branching>();

  constructor(model: Model, rival: Model, monitor: Monitor, view: View) {
    if (subjects[view].get(model)?.dynamics.arena.monitor !== monitor) {
      subjects[view].set(model, new Subject(seenAs(model, view), monitor));
    }
    this.model = subjects[view].get(model)!;
    this.model.dynamics.arena.forgetLastTask();
    this.rival = new Subject(seenAs(rival, view), monitor, this.model.model);
    this.root = this.positionOf(
      'unseen',
      this.model.dynamics.space.initial,
      this.rival.dynamics.space.initial,
    );
  }

  withEffort<T>(effort: Effort, work: () => T): T {
    return this.model.sets.withEffort(EFFORTS[effort], () =>
      this.rival.sets.withEffort(EFFORTS[effort], work),
    );
  }

  /** Waiting comes first. */
  optionsAt(position: Position): Option[] {
    if (!this.options.has(position)) {
      const { moves, isPartial } = this.movesAt(position);
      this.isPartial ||= isPartial;
      const options = [undefined, ...moves].flatMap((move) => this.optionAt(position, move) ?? []);
      this.options.set(position, options);
    }
    return this.options.get(position)!;
  }

  /** There is none where one of the two, though not yet ruled out, would give no observation. */
  optionAt(position: Position, move?: Move): Option | undefined {
    if (!move) {
      return position.phase === 'unseen' || position.phase === 'running' ? this.waitAt(position) : undefined;
    }
    const [model, rival] = SIDES.map((side) => this.afterMove(side, position[side], move));
    if (model.length === 0 || (rival.length === 0 && position.rival !== FALSE)) return undefined;
    const early = move.action === START ? [] : this.tooEarlyFor(position);
    return { move, outcomes: [...this.joined(model, rival), ...early] };
  }

  private movesAt({ phase, model }: Position): Moves {
    if (phase === 'unstarted') return startsIn(this.model, model);
    const ready = phase === 'running' ? this.readyIn('model', model) : FALSE;
    return ready === FALSE ? { moves: [], isPartial: false } : jumpsIn(this.model, ready);
  }

  private readyIn(side: Side, states: Predicate): Predicate {
    const { logic, sets, dynamics, isUnread } = this[side];
    return sets.minus(logic.and(states, dynamics.mayJump), isUnread);
  }

  private waitAt(position: Position): Option {
    if (!this.waits.has(position)) {
      const [model, rival] = SIDES.map((side) =>
        position.phase === 'unseen'
          ? this.looks(side, position[side])
          : this.afterWaiting(side, position[side]),
      );
      this.waits.set(position, { outcomes: this.joined(model, rival) });
    }
    return this.waits.get(position)!;
  }

  /** An interval lies between two jumps, and in it the readings may already be others. */
  private tooEarlyFor(position: Position): Outcome[] {
    const early = SIDES.flatMap((side) => {
      const subject = this[side];
      const { logic, dynamics } = subject;
      const unrested = logic.and(position[side], not(logic.or(dynamics.mayJump, dynamics.isUrgent)));
      const next = subject.settled(dynamics.after(unrested));
      return this.sightsFrom(side, subject.sets.minus(next, position[side]));
    });
    const keys = new Set(early.map(({ event }) => keyOfEvent(event)));
    return this.waitAt(position).outcomes.filter(({ event }) => keys.has(keyOfEvent(event)));
  }

  private looks(side: Side, states: Predicate): Branching {
    const subject = this[side];
    const ids = idsWithRole(subject.expected.timeline.source, 'uncontrolled');
    return [...subject.valuesIn(states, ids)].map((sight) => ({
      event: { kind: 'look', sight },
      states: subject.logic.and(states, subject.having(ids, sight)),
    }));
  }

  private afterWaiting(side: Side, states: Predicate): Branching {
    const subject = this[side];
    const endings = ENDINGS.filter((kind) => subject.ending(states, kind) !== FALSE);
    return [
      ...this.sightsFrom(side, subject.leaving(states)),
      ...endings.map((kind) => ({ event: { kind }, states })),
    ];
  }

  private afterMove(side: Side, states: Predicate, move: Move): Branching {
    const subject = this[side];
    const landed =
      move.action === START
        ? subject.logic.and(states, subject.having(this.model.dynamics.inputs, move.args))
        : subject.afterJump(this.readyIn(side, states), move);
    if (subject.logic.intersects(subject.settled(landed), subject.pushesInputOut)) return [];
    const sights = this.sightsFrom(side, landed);
    this.hasDoomedMove ||= landed !== FALSE && sights.length === 0;
    return sights.map(({ event, states: belief }) => ({
      event: { kind: 'sight', sight: event.sight!, move },
      states: belief,
    }));
  }

  private sightsFrom(side: Side, entered: Predicate): Branching {
    const key = `${side} ${entered}`;
    if (!this.beliefs.has(key)) {
      const beliefs = this[side].beliefsFrom(entered);
      this.beliefs.set(
        key,
        beliefs.map(({ sight, states }) => ({ event: { kind: 'sight', sight }, states })),
      );
    }
    return this.beliefs.get(key)!;
  }

  private joined(model: Branching, rival: Branching): Outcome[] {
    const pairs = new Map<string, { event: Event } & Record<Side, Predicate>>();
    for (const [side, branching] of [
      ['model', model],
      ['rival', rival],
    ] as const) {
      for (const { event, states } of branching) {
        const key = keyOfEvent(event);
        if (!pairs.has(key)) pairs.set(key, { event, model: FALSE, rival: FALSE });
        pairs.get(key)![side] = states;
      }
    }
    return [...pairs.values()].map(({ event, ...states }) => {
      const phase = event.kind === 'look' ? 'unstarted' : event.kind === 'sight' ? 'running' : 'ended';
      return { event, position: this.positionOf(phase, states.model, states.rival) };
    });
  }

  private positionOf(phase: Position['phase'], model: Predicate, rival: Predicate): Position {
    const key = `${phase} ${model} ${rival}`;
    if (!this.positions.has(key)) {
      if (this.positions.size === MOST_POSITIONS) {
        throw new LimitReached('effort', 'The search reached its limit of what a tester may come to know.');
      }
      this.positions.set(key, { id: this.positions.size, phase, model, rival });
    }
    return this.positions.get(key)!;
  }
}
