import type { Encoding } from '../encoding/encoding.ts';
import { unroll } from '../encoding/solvers.ts';
import type { Happenings, Timeline } from '../encoding/timeline.ts';
import type { Unrolling } from '../encoding/unrolling.ts';
import type { Call, Model, State, Step } from '../model/model.ts';
import { type ArgumentSource, everyValuation, Reference } from '../model/reference.ts';
import { type ScalarType, sizeOf } from '../model/types.ts';

/** A step, with the positions in the model's rules of those that it took. */
export interface TraceStep extends Step {
  rules: number[];
  /** In real time. */
  moment?: Moment;
}

export type Direction = 'falling' | 'steady' | 'rising' | 'any';

export interface Moment {
  isPoint: boolean;
  cause: 'start' | 'time' | 'transition' | 'call' | 'inputs' | 'environment';
  /** With durations, where time has passed: how much. */
  milliseconds?: number;
  /** By variable, for each quantity. */
  directions: (Direction | undefined)[];
  /** The quantities whose direction is part of the state, because the model speaks of their rates. */
  tracked: number[];
  /** The saturating quantities that are at a bound with a rate that points beyond it. */
  held: number[];
  /** The variables' types, where new landmarks have been made. */
  types?: ScalarType[];
}

const FEW_ARGUMENTS = 256;

/** Checks what the engines propose against the reference evaluator, before anyone sees it. */
export class PlainReplayer {
  readonly reference: Reference;
  private readonly positions: Map<object, number>;

  constructor(reference: Reference) {
    this.reference = reference;
    this.positions = new Map(reference.model.rules.map((rule, position) => [rule, position]));
  }

  replay(steps: readonly Step[]): TraceStep[] {
    if (steps.length > 0) confirm(this.reference.isInitial(steps[0].state), 'a first state');
    return steps.map((step, i) =>
      i === 0 ? { state: step.state, rules: [] } : this.replayStep(steps[i - 1].state, step),
    );
  }

  replayStep(before: State, { call, state }: Step): TraceStep {
    const rules = this.reference.rulesTaken(before, call!, state);
    confirm(rules !== undefined, 'a step');
    return { call, state, rules: rules.map((rule) => this.positions.get(rule)!) };
  }
}

/** One that asks a solver whether a call with many arguments is `enabled`. */
export class Replayer extends PlainReplayer {
  readonly encoding: Encoding;

  constructor(encoding: Encoding) {
    super(new Reference(encoding.model, argumentsToTry(encoding)));
    this.encoding = encoding;
  }
}

function argumentsToTry(encoding: Encoding): ArgumentSource {
  const { model, layout } = encoding;
  let solver: Unrolling | undefined;
  return (action, state) => {
    const { parameters } = model.actions[action];
    const count = parameters.reduce((product, { type }) => product * sizeOf(type), 1);
    if (count <= FEW_ARGUMENTS) return everyValuation(parameters);
    solver ??= unroll(encoding, () => {});
    const facts = [...solver.having(0, layout.current, state), solver.at(0, encoding.call(action).permitted)];
    return solver.isPossible(facts) ? [solver.choose(facts, 0, layout.parameters[action])] : [];
  };
}

export function confirm(isRight: boolean, what: string): asserts isRight {
  if (!isRight) throw new Error(`An engine proposed ${what} that the model does not allow.`);
}

/** Without the rules that an injected fault has added to the model's. */
export function withOwnRules<T extends { rules: number[] }>({ rules }: Model, steps: T[]): T[] {
  const isOwn = (position: number): boolean => position < rules.length;
  if (steps.every((step) => step.rules.every(isOwn))) return steps;
  return steps.map((step) => ({ ...step, rules: step.rules.filter(isOwn) }));
}

/** A step of a finite model in real time, in terms of the user's calls and rules. It has no directions yet. */
export function asUsersStep(
  { source, happenings, isPoint }: Timeline,
  { call, state, rules }: TraceStep,
): TraceStep {
  const moment: Moment = {
    isPoint: state[isPoint] === 1,
    cause: causeOfStep(happenings, call),
    milliseconds: call && call.action === happenings.wait ? call.args[0] : undefined,
    directions: [],
    tracked: [],
    held: [],
  };
  return {
    call: call && call.action < source.actions.length ? call : undefined,
    state,
    rules: rules.filter((position) => position < source.rules.length),
    moment,
  };
}

function causeOfStep({ leave, arrive, fire, change, environment }: Happenings, call?: Call): Moment['cause'] {
  if (!call) return 'start';
  if (call.action === leave || call.action === arrive) return 'time';
  if (call.action === fire) return 'transition';
  return call.action === change ? 'inputs' : call.action === environment ? 'environment' : 'call';
}

/** A move and the chain of transitions after it, as one step. */
export function asOneStep([move, ...chain]: readonly TraceStep[]): TraceStep {
  return {
    ...move,
    state: (chain.at(-1) ?? move).state,
    rules: [move, ...chain].flatMap(({ rules }) => rules),
  };
}
