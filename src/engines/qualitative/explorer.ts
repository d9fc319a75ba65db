import { Encoding } from '../../encoding/encoding.ts';
import type { Field } from '../../encoding/field.ts';
import { unroll } from '../../encoding/solvers.ts';
import { type Timeline, timelineOf } from '../../encoding/timeline.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import type { Call, Model, State, Step } from '../../model/model.ts';
import { valueOf } from '../../model/types.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import { asUsersStep, confirm, type Direction, type Moment, Replayer, type TraceStep } from '../replay.ts';
import { mostStatesOf } from '../room.ts';

/** All the states that differ only in their witnesses, and that can be reached in one way. */
export interface Situation extends TraceStep {
  /** The witnesses that can have several values. `state` has one of them. */
  open: ReadonlySet<number>;
  /** What narrows the witnesses at a point. `pinned` keeps those that are not open as they are. */
  origin: 'start' | 'jump' | 'pinned' | { interval: Situation };
  /** The same for two situations that are the same qualitative state. */
  key: string;
}

const DIRECTIONS: Direction[] = ['falling', 'steady', 'rising'];

/** The times in the solver of a situation, of the interval before it, and of what follows. */
export const [BEFORE, NOW, AFTER] = [0, 1, 2];

/** Lists situations and their successors. The SAT solver propagates the constraints; nothing is generated and tested. */
export class Explorer {
  readonly model: Model;
  readonly timeline?: Timeline;
  readonly solver: Unrolling;
  readonly replayer: Replayer;
  readonly poll: Poll;
  private readonly visible: number[];
  private readonly known = new Map<string, Situation[]>();
  private knownCount = 0;

  constructor(model: Model, poll: Poll, encoding = new Encoding(model, poll)) {
    this.model = model;
    this.timeline = timelineOf(model);
    this.solver = unroll(encoding, poll);
    this.replayer = new Replayer(encoding);
    this.poll = poll;
    const witnesses = new Set(this.timeline?.witnesses);
    this.visible = [...model.variables.keys()].filter((id) => !witnesses.has(id));
  }

  /** At most one more than `most`. Wishes for codes are met in turn, as far as they can be. */
  first(most: number, wishes: ReadonlyMap<number, number> = new Map()): Situation[] {
    const facts = this.startFacts();
    for (const [id, code] of wishes) {
      const wish = this.solver.having(NOW, this.fieldsOf([id]), [code]);
      if (this.solver.isPossible([...facts, ...wish])) facts.push(...wish);
    }
    const states = this.enumerate(facts, NOW, most, () => this.read(NOW));
    for (const state of states) confirm(this.replayer.reference.isInitial(state), 'a first state');
    return sorted(states.map((state) => this.situate({ state, rules: [] })));
  }

  /** At most one more than `most`. Without arguments, any will do. */
  successors(from: Situation, action: number, most: number, args?: number[]): Situation[] {
    const memo = `${from.key} ${this.timeline ? from.state[this.timeline.isRested] : ''} ${originKey(from)} ${action} ${args?.join()}`;
    if (this.known.has(memo)) return this.known.get(memo)!;
    const { solver } = this;
    const { layout } = solver.encoding;
    const calling = args
      ? solver.calling(NOW, { action, args })
      : solver.having(NOW, [layout.action], [action]);
    const facts = [...this.factsOf(from), ...calling, solver.stepsFrom(NOW), solver.isStateAt(AFTER)];
    const steps = this.enumerate(facts, AFTER, most, () => {
      const call: Call = { action, args: solver.read(NOW, layout.parameters[action]) };
      return this.replayer.replayStep(this.read(NOW), { call, state: this.read(AFTER) });
    });
    const found = sorted(steps.map((step) => this.situate(step, from)));
    if (found.length <= most) this.remember(memo, found);
    return found;
  }

  private remember(memo: string, situations: Situation[]): void {
    this.knownCount += situations.length;
    if (this.knownCount > mostStatesOf(this.model)) {
      this.known.clear();
      this.knownCount = situations.length;
    }
    this.known.set(memo, situations);
  }

  /** Works out which directions are open in a step. The result speaks of the user's calls and rules alone. */
  situate({ call, state, rules }: TraceStep, before?: Situation): Situation {
    const { timeline } = this;
    if (!timeline) return { call, state, rules, open: new Set(), origin: 'jump', key: state.join() };
    const origin = !before
      ? 'start'
      : call!.action === timeline.happenings.arrive && timeline.happenings.wait === undefined
        ? { interval: before }
        : 'jump';
    const open = this.openWitnesses(state, this.factsOf({ state, origin, open: new Set() }));
    return this.labelled({ ...asUsersStep(timeline, { call, state, rules }), open, origin });
  }

  /** Fills in the directions and the key. */
  labelled(situation: Omit<Situation, 'key'>): Situation {
    const { state, open } = situation;
    const { quantities, isRested } = this.timeline!;
    const own = quantities.filter(({ sources }) => !sources);
    const directions: Moment['directions'] = [];
    for (const { id, direction } of own) {
      directions[id] = open.has(direction) ? 'any' : DIRECTIONS[state[direction] + 1];
    }
    const tracked = own.filter(({ isTracked }) => isTracked).map(({ id }) => id);
    const held = own
      .filter(({ rate, direction }) => !open.has(rate) && state[rate] !== state[direction])
      .map(({ id }) => id);
    const values = this.visible
      .filter((id) => id !== isRested)
      .map((id) => valueOf(this.model.variables[id].type, state[id]));
    return {
      ...situation,
      moment: { ...situation.moment!, directions, tracked, held },
      key: JSON.stringify([values, directions]),
    };
  }

  /** A run as its situations. */
  along(steps: readonly Step[]): Situation[] {
    const situations: Situation[] = [];
    for (const step of this.replayer.replay(steps)) situations.push(this.situate(step, situations.at(-1)));
    return situations;
  }

  factsOf({ state, origin, open }: Pick<Situation, 'state' | 'origin' | 'open'>): Lit[] {
    const { solver, timeline } = this;
    const facts = [solver.isStateAt(NOW), ...this.having(NOW, state, this.visible)];
    if (origin === 'start') return [...facts, ...this.startFacts()];
    if (origin === 'pinned') {
      return [
        ...facts,
        ...this.having(
          NOW,
          state,
          timeline!.witnesses.filter((id) => !open.has(id)),
        ),
      ];
    }
    if (origin === 'jump') return facts;
    const arrives = solver.having(BEFORE, [solver.encoding.layout.action], [timeline!.happenings.arrive]);
    return [
      ...facts,
      solver.isStateAt(BEFORE),
      ...this.having(BEFORE, origin.interval.state, this.visible),
      ...arrives,
      solver.stepsFrom(BEFORE),
    ];
  }

  private startFacts(): Lit[] {
    const { solver } = this;
    return [solver.isStateAt(NOW), solver.at(NOW, solver.encoding.allHold(this.model.initial))];
  }

  private enumerate<T>(facts: readonly Lit[], time: number, most: number, take: () => T): T[] {
    const { solver } = this;
    const fields = this.fieldsOf(this.visible);
    const found: T[] = [];
    const rest = [...facts];
    while (found.length <= most && solver.isPossible(rest)) {
      this.poll();
      const codes = solver.read(time, fields);
      found.push(take());
      rest.push(solver.differing(time, fields, codes));
    }
    for (const fact of rest.slice(facts.length)) solver.retire(fact);
    return found;
  }

  private openWitnesses(state: State, facts: readonly Lit[]): Set<number> {
    const open = new Set<number>();
    for (;;) {
      const ids = this.timeline!.witnesses.filter((id) => !open.has(id));
      const fields = this.fieldsOf(ids);
      const codes = ids.map((id) => state[id]);
      if (!this.solver.mayDiffer(facts, NOW, fields, codes)) return open;
      this.solver.read(NOW, fields).forEach((code, i) => code !== codes[i] && open.add(ids[i]));
    }
  }

  private fieldsOf(ids: readonly number[]): Field[] {
    return ids.map((id) => this.solver.encoding.layout.current[id]);
  }

  private having(time: number, state: State, ids: readonly number[]): Lit[] {
    return this.solver.having(
      time,
      this.fieldsOf(ids),
      ids.map((id) => state[id]),
    );
  }

  private read(time: number): State {
    return this.solver.read(time, this.solver.encoding.layout.current);
  }
}

/** Without what only an explorer needs. */
export function asTraceStep({ call, state, rules, moment }: TraceStep): TraceStep {
  return { call, state, rules, moment };
}

function originKey({ origin }: Situation): string {
  return typeof origin === 'string' ? origin : origin.interval.key;
}

/** The order must not depend on how the solver came upon them. */
function sorted(situations: Situation[]): Situation[] {
  return situations.sort((a, b) => (a.moment ? (a.key < b.key ? -1 : 1) : byValues(a.state, b.state)));
}

function byValues(a: State, b: State): number {
  const first = a.findIndex((code, id) => code !== b[id]);
  return first < 0 ? 0 : a[first] - b[first];
}
