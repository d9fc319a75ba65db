import { gameOf, type TimedGame } from '../../encoding/durations/game.ts';
import { SettledSpace } from '../../encoding/durations/settled-space.ts';
import { Encoding } from '../../encoding/encoding.ts';
import type { TimedModel, Timeline } from '../../encoding/timeline.ts';
import { clocksOf, elapsedOn, recordsOfBreaks } from '../../model/deadlines.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import { type Expr, variablesIn } from '../../model/expr.ts';
import type { Call, State, Step } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { hullOf } from '../../model/types.ts';
import { quotedTexts } from '../../model/wording.ts';
import { not, type Predicate, TRUE } from '../../solvers/logic.ts';
import type { Covered, Monitor, TestStep } from '../answer.ts';
import { Arena, arenaFor } from '../goals/arena.ts';
import { EFFORT_PER_ROUND } from '../goals/layers.ts';
import { type SymbolicBudget, SymbolicEngine } from '../goals/symbolic.ts';
import { NO_CLAUSES, type Stage } from '../goals/task.ts';

export const AT_ONCE: Explanation = {
  text: 'It needs several inputs to change at the same moment, and a test sets one after another.',
  causes: [],
};

/** A model with durations, laid out for a search over its settled states. */
export class Board {
  readonly arena: Arena;
  readonly space: SettledSpace;
  readonly game: TimedGame;
  readonly engine: SymbolicEngine;
  /** How many of the game's variables are those of the model that answers speak of. */
  private readonly width: number;
  private readonly isWaiting: Predicate;
  /** Where each clock for `for` runs. */
  private readonly conditions: Predicate[];
  /** The variables that say which timers run, and how far they are. */
  private readonly timing: number[];

  constructor(model: TimedModel, budget: SymbolicBudget, monitor: Monitor, width = model.variables.length) {
    this.game = gameOf(model);
    this.width = width;
    const encoding = new Encoding(this.game, monitor.poll);
    this.arena = arenaFor(encoding, budget, monitor, (sets) => new SettledSpace(sets));
    this.space = this.arena.space as SettledSpace;
    this.engine = new SymbolicEngine(this.arena, budget);
    const where = (expr: Expr): Predicate => this.space.sets.of(encoding.holds(expr));
    this.isWaiting = where(model.timeline.isWaiting);
    this.conditions = recordsOfBreaks(model, true).map(({ value }) => where(value));
    const deadlines = clocksOf(model).flat();
    this.timing = [...variablesIn(deadlines.flatMap((each) => [each.running, elapsedOn(each)]))];
  }

  after(states: Predicate, call: Call): Predicate {
    const { space } = this;
    return space.logic.and(space.after(space.fixed(call), states), space.states);
  }

  /** The milliseconds to the earliest deadline in any of the states. */
  deadlineIn(states: Predicate): number | undefined {
    const { space } = this;
    const { logic, sets } = space;
    if (!logic.intersects(states, this.isWaiting)) return undefined;
    const { sure, parameters } = space.calls[this.game.timeline.happenings.wait!];
    const lengths = not(logic.andExists(states, not(sure), space.everyVariable));
    return logic.isEmpty(lengths) ? 1 : hullOf(sets.valuesIn(lengths, parameters)[0]).max;
  }

  /** The steps in which so much time passes, each up to the next deadline, with the states after each. */
  waiting(from: Predicate, milliseconds: number): { call: Call; states: Predicate }[] {
    const action = this.game.timeline.happenings.wait!;
    const longest = this.space.calls[action].parameters[0].max;
    const steps: { call: Call; states: Predicate }[] = [];
    for (let [left, states] = [milliseconds, from]; left > 0;) {
      this.space.sets.spend(EFFORT_PER_ROUND);
      const deadline = this.deadlineIn(states);
      const call = { action, args: [Math.min(left, deadline ?? longest)] };
      states = this.after(states, call);
      steps.push({ call, states });
      left = deadline === undefined ? 0 : left - call.args[0];
    }
    return steps;
  }

  /** The move that a step of another board's test makes, where the two models have the same calls and inputs. */
  moveLike({ call, state }: Step, theirs: Timeline): Call {
    const { start, timeline } = this.game;
    if (!call) {
      return { action: start.action, args: idsWithRole(theirs.source, 'input').map((id) => state[id]) };
    }
    const kind = (['wait', 'change', 'environment'] as const).find(
      (each) => theirs.happenings[each] === call.action,
    );
    return kind ? { ...call, action: timeline.happenings[kind]! } : call;
  }

  /** Where the variables of that role are as a step wants them. */
  reading({ readings }: TestStep, role: 'output' | 'uncontrolled'): Predicate {
    const { logic, sets, encoding } = this.space;
    return readings
      .filter(({ variable }) => this.game.timeline.source.variables[variable].role === role)
      .reduce(
        (all, { variable, wanted }) => logic.and(all, sets.among(encoding.layout.current[variable], wanted)),
        TRUE,
      );
  }

  /** The test that makes these moves, of which the first is the start. Some run must get through. */
  follow(stages: readonly Stage[]): Covered {
    return this.told(
      this.engine.follow([{ inputs: [], assumed: NO_CLAUSES, required: NO_CLAUSES }, ...stages]),
    );
  }

  /** An answer about the game as one about the model: without the start, and with the chains and the deadlines. */
  told(answer: Covered): Covered {
    const branches = answer.branches.map((steps) => this.followed(steps));
    const told = { ...answer, branches: branches.map(({ steps }) => steps) };
    if (branches.some(({ needsInputsAtOnce }) => needsInputsAtOnce)) {
      return { ...told, certainty: 'possible', reason: AT_ONCE, betterNotExcluded: false };
    }
    if (answer.certainty === 'possible' || branches.every(({ isExposed }) => !isExposed)) return told;
    return exposed(told, this.game.timeline);
  }

  /** The search has the environment change only where the test needs it. `isExposed` says that it matters otherwise too. */
  private followed(planned: readonly TestStep[]): {
    steps: TestStep[];
    isExposed: boolean;
    needsInputsAtOnce: boolean;
  } {
    const { space, width } = this;
    const { logic } = space;
    let known = space.initial;
    let isExposed = false;
    let needsInputsAtOnce = false;
    const steps = planned.slice(1).map((step, i): TestStep => {
      const given = this.reading(step, 'uncontrolled');
      const isAtOnce = this.differsInTurn(known, planned[i].state, step.call!);
      needsInputsAtOnce ||= isAtOnce;
      known = logic.and(this.after(known, step.call!), logic.and(given, this.reading(step, 'output')));
      isExposed ||= this.isDisturbed(known, TRUE);
      return {
        ...step,
        call: i === 0 ? undefined : step.call,
        state: step.state.slice(0, width),
        through: space.chain(planned[i].state, step.call!, step.state).map((state) => state.slice(0, width)),
        deadline: this.deadlineIn(known),
        hasOtherTimers: !logic.implies(known, this.timedLike(step.state)),
        unsure: step.unsure || isAtOnce || this.isDisturbed(known, given),
      };
    });
    return { steps, isExposed, needsInputsAtOnce };
  }

  private timedLike(state: State): Predicate {
    const { sets, encoding } = this.space;
    return sets.having(
      this.timing.map((id) => encoding.layout.current[id]),
      this.timing.map((id) => state[id]),
    );
  }

  /** A real test sets inputs one after another, and a real system may react in between. */
  private differsInTurn(states: Predicate, before: State, call: Call): boolean {
    const { logic } = this.space;
    const { source, happenings } = this.game.timeline;
    if (call.action !== happenings.change) return false;
    const present = idsWithRole(source, 'input').map((id) => before[id]);
    const changed = [...present.keys()].filter((i) => present[i] !== call.args[i]);
    if (changed.length < 2) return false;
    const setters = changed.map((last) => ({
      ...call,
      args: present.map((code, i) => (i <= last ? call.args[i] : code)),
    }));
    // Only once time has passed do the clocks show which conditions were broken.
    const moment = { action: happenings.wait!, args: [1] };
    const [inTurn, atOnce] = [setters, [call]].map((calls) =>
      [...calls, moment].reduce((from, each) => this.after(from, each), states),
    );
    return logic.isEmpty(inTurn) || !logic.implies(inTurn, atOnce);
  }

  /** Whether the environment, keeping to what is given, can lead out of the states or break a condition that is timed. */
  private isDisturbed(states: Predicate, given: Predicate): boolean {
    const { logic } = this.space;
    const { environment } = this.game.timeline.happenings;
    if (environment === undefined) return false;

    const changed = (from: Predicate): Predicate =>
      logic.and(this.after(from, { action: environment, args: [] }), given);
    const parts = [
      states,
      ...this.conditions.flatMap((runs) => [logic.and(states, runs), logic.and(states, not(runs))]),
    ];
    return parts.some((part) => !logic.implies(changed(part), part));
  }
}

/** A test that the environment can spoil. */
export function exposed(answer: Covered, { source }: Timeline): Covered {
  const causes = source.variables
    .filter(({ role }) => role === 'uncontrolled')
    .map(({ name, span }) => ({ text: name, span }));
  const text = `${quotedTexts(causes, 'or')} is uncontrolled, and may change at any time.`;
  return { ...answer, certainty: 'possible', reason: { text, causes }, betterNotExcluded: false };
}
