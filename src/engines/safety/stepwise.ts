import { lower } from '../../encoding/lower.ts';
import { sourceOf, timelineOf } from '../../encoding/timeline.ts';
import { mentionedIn } from '../../model/causality.ts';
import { equality, variable } from '../../model/expr.ts';
import type { Clause, KeptStep, Model, Role, Variable } from '../../model/model.ts';
import { conjunction, idsWithRole, isHandle, nameOfCounter } from '../../model/queries.ts';
import { areFewer, BOOL, boundsOf, hullOf } from '../../model/types.ts';
import { LimitReached } from '../../solvers/limit.ts';
import type { Monitor, Reading, TestStep } from '../answer.ts';
import { among } from '../faults/oracle-expr.ts';
import { type Tolerant, tolerating } from './attempts.ts';
import type { Drive } from './drive.ts';
import { isOnlyAbout, isRuledOutInEveryRun, solve } from './hazard.ts';

/** Drives a model without quantities along another's steps, as a kept test would. */
export class StepwiseDriver {
  private readonly tolerant: Tolerant;
  private readonly plain: Model;
  /** It has two more outputs, whose allowed values tell of all runs: whether the call was refused, and the hazard. */
  private readonly probed: Model;
  private readonly hazardProbe: number;
  private readonly monitor: Monitor;

  constructor(correct: Model, monitor: Monitor) {
    this.tolerant = tolerating(correct);
    this.plain = lower(this.tolerant.model);
    this.probed = lower(withProbes(this.tolerant));
    this.hazardProbe = this.tolerant.model.variables.length;
    this.monitor = monitor;
  }

  /** For a test that only forbids the hazard. Undefined if the correct model rules the stimuli out. */
  watching(weakened: Model, theirs: readonly TestStep[]): Drive | undefined {
    const drive = this.along(this.probed, stimuliOf(weakened, theirs));
    if (!drive) return undefined;
    const { refused, model } = this.tolerant;
    const isProbe = ({ variable: id }: Reading): boolean => id === refused || id === this.hazardProbe;
    // A test cannot read a probe, so it could not keep to the runs that one picks out.
    const isDecidedUnseen = ({ readings }: TestStep): boolean =>
      readings.some((reading) => isProbe(reading) && areFewer(reading.wanted, reading.allowed));
    if (drive.steps.some(isDecidedUnseen) || passesMissingHandle(model, drive.trace)) return undefined;

    const mayBe = (id: number, { readings }: TestStep): boolean =>
      hullOf(readings.find((reading) => reading.variable === id)!.allowed).max === 1;
    const mayBeRefused = drive.steps.map(
      (step, i) => drive.trace[i].call !== undefined && mayBe(refused, step),
    );
    const [{ target }] = model.goals;
    // A test takes what it knows of the last call for granted.
    const isAboutCall = mentionedIn(conjunction(target)).some(
      (id) => model.variables[id].role === 'bookkeeping' || model.variables[id].result,
    );
    const isSafe = drive.steps.map(
      (step, i) => !mayBe(this.hazardProbe, step) && !(isAboutCall && mayBeRefused[i]),
    );
    // The environment may disturb a wait, but cannot bring about what no run at all reaches.
    const isProved = model.timing === 'durations' && hasEnvironment(model) && isRuledOutInEveryRun(model);
    const steps = drive.steps.map((step) => ({
      ...step,
      readings: step.readings.filter((reading) => !isProbe(reading)),
      unsure: step.unsure && !isProved,
    }));
    return { model: this.plain, steps, trace: drive.trace, mayBeRefused, isSafe };
  }

  /** The same stimuli with all that the correct model says of the outputs. A refused call has no results. */
  expecting(watched: Drive, weakened: Model, theirs: readonly TestStep[]): Drive {
    const { steps, trace } = this.along(this.plain, stimuliOf(weakened, theirs))!;
    const isResult = ({ variable: id }: Reading): boolean => this.plain.variables[id].result !== undefined;
    const withoutResults = (step: TestStep, i: number): TestStep =>
      watched.mayBeRefused[i] ? { ...step, readings: step.readings.filter((each) => !isResult(each)) } : step;
    return { ...watched, steps: steps.map(withoutResults), trace };
  }

  /** Whether the weakened model, in every run or in some, gives outputs that the drive does not expect. */
  departure(weakened: Model, { model, steps, trace }: Drive): 'always' | 'sometimes' | 'never' {
    const source = sourceOf(weakened);
    const expecting = stimuliOf(model, steps).map((kept, i): KeptStep => {
      const isRead = ({ variable: id }: Reading): boolean =>
        [undefined, trace[i].call?.action].includes(source.variables[id].result?.action);
      const step = { ...steps[i], readings: steps[i].readings.filter(isRead) };
      return { ...kept, expect: readingsAsClauses(source, step, 'output') };
    });
    // It must take every call, or a run that merely refuses one would count as failing.
    const run = this.along(lower(tolerating(source).model), expecting);
    if (!run) return 'always';
    const isOpen = ({ variable: id, wanted, allowed }: Reading): boolean =>
      source.variables[id].role === 'output' && areFewer(wanted, allowed);
    return run.steps.some(({ readings }) => readings.some(isOpen)) ? 'sometimes' : 'never';
  }

  private along(model: Model, steps: KeptStep[]): Pick<Drive, 'steps' | 'trace'> | undefined {
    const { name, span } = model.goals[0];
    const kept = { name, span, requirements: [], steps };
    const [{ answer, traces }] = solve([{ model, kept }], this.monitor);
    if (answer.status === 'undecided') throw new LimitReached('effort', answer.reason.text);
    return answer.status === 'covered' ? { steps: answer.branches[0], trace: traces[0] } : undefined;
  }
}

function withProbes({ model, refused }: Tolerant): Model {
  const [{ target, span }] = model.goals;
  const name = 'hazard(…)';
  const probe: Variable = { name, base: name, indices: [], type: BOOL, span, role: 'output', stored: false };
  const expr = equality(variable(model.variables.length), { kind: 'holds', operand: conjunction(target) });
  return {
    ...model,
    variables: [...model.variables.with(refused, { ...model.variables[refused], role: 'output' }), probe],
    constraints: [...model.constraints, { expr, text: name, span }],
  };
}

function hasEnvironment(model: Model): boolean {
  return idsWithRole(model, 'uncontrolled').length > 0;
}

/** What the tester does in the steps of a lowered model, and needs of the environment. */
function stimuliOf(lowered: Model, steps: readonly TestStep[]): KeptStep[] {
  const source = sourceOf(lowered);
  const [{ assuming, span }] = source.goals;
  const inputs = idsWithRole(source, 'input');
  const assumed = assuming.filter((clause) => isOnlyAbout(source, 'uncontrolled', clause));
  const wait = timelineOf(lowered)?.happenings.wait;
  return steps.map((step) => {
    const { call, state } = step;
    return {
      call: call && call.action < source.actions.length ? call : undefined,
      wait: call && call.action === wait ? call.args[0] : undefined,
      given: [...assumed, ...readingsAsClauses(source, step, 'uncontrolled')],
      set: inputs.map((id) => ({ variable: id, code: state[id] })),
      expect: [],
      span,
    };
  });
}

function readingsAsClauses({ variables }: Model, { readings }: TestStep, role: Role): Clause[] {
  return readings.flatMap(({ variable: id, wanted }) => {
    const { name, type, span } = variables[id];
    const isTelling = variables[id].role === role && areFewer(wanted, boundsOf(type));
    return isTelling ? { expr: among(id, wanted), text: name, span } : [];
  });
}

/** The weakened model may have issued a handle that the correct one has not. */
function passesMissingHandle({ actions, variables }: Model, trace: Drive['trace']): boolean {
  return trace.some(({ call }, i) =>
    call?.args.some((code, k) => {
      const { type } = actions[call.action].parameters[k];
      if (!isHandle(type)) return false;
      return code >= trace[i - 1].state[variables.findIndex(({ name }) => name === nameOfCounter(type))];
    }),
  );
}
