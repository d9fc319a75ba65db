import type { Timeline } from '../../encoding/timeline.ts';
import { millisecondsToDeadline } from '../../model/deadlines.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { idsWithRole } from '../../model/queries.ts';
import { boundsOf, plainestCode } from '../../model/types.ts';
import type { Poll } from '../../solvers/limit.ts';
import { explainNoStart } from '../goals/impossible.ts';
import { asTraceStep, Explorer, type Situation } from '../qualitative/explorer.ts';
import { type Ending, isTrueIn, prospectOf } from '../qualitative/prospects.ts';
import { restingInputs } from '../qualitative/tree.ts';
import { asOneStep, type TraceStep } from '../replay.ts';
import { callOf, type HandMove, wishesOf } from './hand-move.ts';
import type { Stepper } from './stepper.ts';

/** What can follow a step in real time, beside the calls. */
export interface Outlook {
  /** By time passing, a transition firing or the environment changing. */
  outcomes: TraceStep[];
  /** The other outcomes of the step's own move, where the tester made it. */
  instead: TraceStep[];
  ending?: Ending;
  reason?: Explanation;
  /** Whether the tester can change inputs or make a call here. */
  mayJump: boolean;
  /** With durations: the milliseconds to the next deadline, if any is running. */
  deadline?: number;
}

const MOST_OUTCOMES = 50;
const SIGNS = { falling: -1, steady: 0, rising: 1, any: 0 };

/** Proposes single steps in real time. Each move gives all its outcomes, the one that was wished for first. */
export class TimedStepper {
  private readonly stepper: Stepper;
  private readonly explorer: Explorer;
  private readonly timeline: Timeline;

  constructor(stepper: Stepper, poll: Poll) {
    const { encoding } = stepper.replayer;
    this.stepper = stepper;
    this.explorer = new Explorer(encoding.model, poll, encoding);
    this.timeline = this.explorer.timeline!;
  }

  take(move: HandMove, before?: Situation): Situation[] | Explanation {
    const landings = before ? this.after(before, move) : this.start(move);
    if (!Array.isArray(landings)) return landings;
    const outcomes = this.settled(landings);
    if (outcomes.length === 0) {
      return { text: 'The transitions that fire here never come to an end, or have no outcome.', causes: [] };
    }
    const misses = new Map(outcomes.map((outcome) => [outcome, this.missesOf(outcome, move)]));
    return outcomes.toSorted((a, b) => misses.get(a)!.localeCompare(misses.get(b)!));
  }

  outlook([situation, ...others]: readonly Situation[]): Outlook {
    const { explorer, timeline } = this;
    const { environment, wait } = timeline.happenings;
    const { successors, ending, reason } = prospectOf(explorer, situation, MOST_OUTCOMES, true);
    const disturbed =
      environment === undefined ? [] : explorer.successors(situation, environment, MOST_OUTCOMES);
    const isTesters = ['start', 'inputs', 'call'].includes(situation.moment!.cause);
    return {
      outcomes: this.settled([...successors, ...disturbed]).map(asTraceStep),
      instead: isTesters ? others.map(asTraceStep) : [],
      ending,
      reason,
      deadline:
        wait === undefined ? undefined : millisecondsToDeadline(explorer.replayer.reference, situation.state),
      mayJump:
        situation.state[timeline.isRested] === 1 &&
        ending !== 'divergent' &&
        !isTrueIn(explorer, situation, timeline.isUrgent),
    };
  }

  /** With durations, a move and the transitions that it sets off are one step. */
  private settled(landings: Situation[]): Situation[] {
    const { explorer, timeline } = this;
    if (timeline.happenings.wait === undefined) return landings;
    const chains = landings.map((landing) => [landing]);
    const met = new Set(landings.map(({ key }) => key));
    const ends: Situation[] = [];
    for (const chain of chains) {
      const last = chain.at(-1)!;
      if (!isTrueIn(explorer, last, timeline.isUrgent)) ends.push({ ...last, ...asOneStep(chain) });
      if (ends.length === MOST_OUTCOMES) break;
      for (const next of explorer.successors(last, timeline.happenings.fire, MOST_OUTCOMES)) {
        if (!met.has(next.key)) chains.push([...chain, next]);
        met.add(next.key);
      }
    }
    return ends;
  }

  /** The variable through which each input is set, and the code that the move wants for it, if any. */
  private handles(move: HandMove): [id: number, code: number | undefined][] {
    const { source, quantities } = this.timeline;
    const wishes = wishesOf(source, move);
    const directions = new Map(Object.entries(move.directions ?? {}));
    return idsWithRole(source, 'input').map((id) => {
      const quantity = quantities.find((each) => each.id === id);
      const direction = directions.get(source.variables[id].name);
      return quantity ? [quantity.direction, direction && SIGNS[direction]] : [id, wishes.get(id)];
    });
  }

  private start(move: HandMove): Situation[] | Explanation {
    const { explorer } = this;
    const { encoding } = explorer.solver;
    const resting = restingInputs(explorer);
    const wishes = wishesOf(this.timeline.source, move);
    const inputs = this.handles(move).map(
      ([id, code]) =>
        [id, code ?? resting.get(id) ?? plainestCode(encoding.model.variables[id].type)] as const,
    );
    const isInput = ([id]: readonly number[]): boolean => inputs.some(([input]) => input === id);
    // The move's own order decides between inputs that conflict.
    const settings = new Map([...[...wishes].filter(isInput), ...inputs]);
    const wished = explorer.first(MOST_OUTCOMES, new Map([...settings, ...wishes]));
    if (wished.length === 0) return explainNoStart(encoding, explorer.poll).reason;
    const all = [...wished, ...explorer.first(MOST_OUTCOMES, settings)];
    return [...new Map(all.map((situation) => [situation.key, situation])).values()];
  }

  private after(before: Situation, move: HandMove): Situation[] | Explanation {
    const { explorer, timeline } = this;
    const { change, environment, wait } = timeline.happenings;
    const orElse = (outcomes: Situation[], text: string): Situation[] | Explanation =>
      outcomes.length > 0 ? outcomes : { text, causes: [] };
    if (move.call) {
      const call = callOf(timeline.source, move.call);
      if ('text' in call) return call;
      const outcomes = explorer.successors(before, call.action, MOST_OUTCOMES, call.args);
      const refusal = outcomes.length === 0 && this.stepper.step(before.state, call, new Map(), []);
      return refusal && 'text' in refusal ? refusal : orElse(outcomes, 'The call has no outcome here.');
    }
    if (move.cause === 'inputs' && change !== undefined) {
      const args = this.handles(move).map(([id, code]) => code ?? before.state[id]);
      return orElse(
        explorer.successors(before, change, MOST_OUTCOMES, args),
        'The inputs cannot change so: they are as before, or a constraint rules them out.',
      );
    }
    if (move.milliseconds !== undefined && wait !== undefined) {
      return this.wait(before, wait, move.milliseconds);
    }
    if (move.cause === 'environment' && environment !== undefined) {
      return orElse(
        explorer.successors(before, environment, MOST_OUTCOMES),
        'The environment cannot change here.',
      );
    }
    return orElse(
      prospectOf(explorer, before, MOST_OUTCOMES, true).successors,
      'No state follows here by itself.',
    );
  }

  /** Where no deadline is running, every wait does the same, so the longest that the action has stands for any. */
  private wait(before: Situation, action: number, wanted: number): Situation[] {
    const { explorer } = this;
    const milliseconds = Math.min(
      wanted,
      millisecondsToDeadline(explorer.replayer.reference, before.state) ?? Infinity,
    );
    const longest = boundsOf(explorer.model.actions[action].parameters[0].type).max;
    return explorer
      .successors(before, action, MOST_OUTCOMES, [Math.min(milliseconds, longest)])
      .map((outcome) => ({ ...outcome, moment: { ...outcome.moment!, milliseconds } }));
  }

  /** A digit for each wish in turn, so that an outcome that meets the earlier ones sorts first. */
  private missesOf({ state, moment, rules }: Situation, move: HandMove): string {
    const { source } = this.timeline;
    const idOf = (name: string): number => source.variables.findIndex((variable) => variable.name === name);
    const misses = [
      ...[...wishesOf(source, move)].map(([id, code]) => state[id] !== code),
      ...Object.entries(move.directions ?? {}).map(([name, way]) => moment!.directions[idOf(name)] !== way),
      moment!.held.join() !== (move.held ?? []).map(idOf).join(),
      rules.some((position) => !move.rules?.includes(source.rules[position].name)),
    ];
    return misses.map(Number).join('');
  }
}
