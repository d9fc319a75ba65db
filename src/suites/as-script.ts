import { among, exprWith, type Names } from '../engines/faults/oracle-expr.ts';
import type { ScriptStep } from '../engines/mutation/script.ts';
import type { Condition } from '../model/condition.ts';
import { allOf, type Expr, negation, rewriter, variable } from '../model/expr.ts';
import type { Call, Model, Slot, Variable } from '../model/model.ts';
import { codeOf, fits, plainestCode, type Value } from '../model/types.ts';
import { quoted } from '../model/wording.ts';
import { handlesIn } from './handles.ts';
import { type Expected, isBounds, type SuiteStep, type Test } from './suite.ts';

/** A step speaks of something that the model does not have. */
export class Misfit extends Error {
  step = 0;
}

/** Reads the tests of a suite, which may be an earlier model's, back into the variables and codes of this one. */
export class ScriptReader {
  private readonly model: Model;
  private readonly inputs: Variable[];
  private readonly names: Names;
  private readonly withPrimes: (expr: Expr) => Expr;

  /** The model has the values that `refine` gives. */
  constructor(model: Model) {
    const { variables } = model;
    this.model = model;
    this.inputs = variables.filter(({ role }) => role === 'input');
    // A reading from before the step has a position beyond the model's, until the primes are put in.
    this.names = {
      idOf: ({ name, before }) => this.idOf(name) + (before ? variables.length : 0),
      codeOf: (id, value) => codeIn(variables[id % variables.length], value),
    };
    this.withPrimes = rewriter((node) =>
      node.kind === 'variable' ? variable(node.id % variables.length, node.id < variables.length) : undefined,
    );
  }

  /** It throws a `Misfit`. */
  stepsOf({ steps, abstract }: Test): ScriptStep[] {
    if (abstract) throw new Misfit('The test is abstract, and cannot be run.');
    const script: ScriptStep[] = [];
    for (const [number, step] of steps.entries()) {
      try {
        const own = this.stepOf(step, number, script.at(-1));
        script.push(...(step.cause === 'time' ? waiting(script.at(-1), steps[number - 1], own) : [own]));
      } catch (error) {
        if (error instanceof Misfit) error.step = number;
        throw error;
      }
    }
    return script;
  }

  private stepOf(step: SuiteStep, number: number, last?: ScriptStep): ScriptStep {
    const isTimed = this.model.timing === 'durations';
    if (!isTimed && number > 0 && !step.call) {
      throw new Misfit('This step has no call, and the model has no durations.');
    }
    if (number === 0 && step.call) throw new Misfit('The first step cannot have a call.');
    if (step.cause === 'environment' && !this.model.variables.some(({ role }) => role === 'uncontrolled')) {
      throw new Misfit('The model has no uncontrolled variable.');
    }
    const call = step.call && this.callOf(step.call);
    const { assume, check, need, forbid } = step.conditions ?? {};
    const exprOf = (condition?: Condition): Expr[] => (condition ? [exprWith(this.names, condition)] : []);
    const readings = (values: Record<string, Expected> = {}): Expr[] =>
      Object.entries(values).map(([name, expected]) => this.reading(this.idOf(name, call), expected));
    const together = (exprs: Expr[]): Expr | undefined =>
      exprs.length > 0 ? this.withPrimes(allOf(exprs)) : undefined;
    const isUnsure = step.unsure ?? last?.isUnsure ?? false;
    return {
      number,
      call,
      happening: step.cause === 'environment' ? step.cause : undefined,
      inputs: this.inputsOf(step, last),
      isUnsure,
      isVentured: isUnsure || step.refused === true,
      given: together([...readings(step.given), ...exprOf(assume)]),
      check: together([
        ...readings({ ...step.expect, ...step.allowed }),
        ...exprOf(check),
        ...exprOf(forbid).map(negation),
      ]),
      need: together([...readings(step.when), ...exprOf(need)]),
    };
  }

  private callOf({ name, args }: NonNullable<SuiteStep['call']>): Call {
    const action = this.model.actions.findIndex((each) => each.name === name);
    if (action < 0) throw new Misfit(`The model has no call ${quoted(name)}.`);
    const { parameters, injects } = this.model.actions[action];
    if (injects) throw new Misfit(`It injects the fault ${quoted(name)}, which mutants do not have.`);
    rejectStrangers(args, parameters, `${quoted(name)} has no parameter`);
    return {
      action,
      args: parameters.map((slot) => {
        if (!Object.hasOwn(args, slot.name)) throw new Misfit(`It gives no value for ${quoted(slot.name)}.`);
        return codeIn(slot, args[slot.name]);
      }),
    };
  }

  /** An input that the test does not know of is taken to rest at its default. */
  private inputsOf({ set }: SuiteStep, last?: ScriptStep): number[] {
    rejectStrangers(set, this.inputs, 'The model has no input');
    return this.inputs.map((input, i) => {
      if (Object.hasOwn(set, input.name)) return codeIn(input, set[input.name]);
      const needsHandle = handlesIn(input).length > 0;
      const code = last?.inputs[i] ?? input.default ?? (needsHandle ? plainestCode(input.type) : undefined);
      if (code === undefined) {
        throw new Misfit(`It does not set ${quoted(input.name)}, which has no default.`);
      }
      return code;
    });
  }

  /** With a call, its results go by their own names. */
  private idOf(name: string, call?: Call): number {
    const { variables } = this.model;
    const isResult = ({ result }: Variable): boolean =>
      result?.name === name && result.action === call?.action;
    const isReadable = (each: Variable): boolean =>
      (each.role === 'output' || each.role === 'uncontrolled') &&
      (each.name === name || each.readsBack === name);
    const id = variables.findIndex((each) => isResult(each) || isReadable(each));
    if (id < 0) throw new Misfit(`The model has no ${quoted(name)} that a test can read.`);
    return id;
  }

  /** A value that the variable cannot have is just never seen. */
  private reading(id: number, expected: Expected): Expr {
    const slot = this.model.variables[id];
    if (!isBounds(expected)) {
      return among(
        id,
        [expected].flat().flatMap((value) => codeIfAny(slot, value) ?? []),
      );
    }
    const [min, max] = [Math.ceil(expected.min ?? -Infinity), Math.floor(expected.max ?? Infinity)];
    const { type } = slot;
    if ('refined' in type && type.refined) {
      return this.reading(
        id,
        type.refined.filter((value) => min <= Number(value) && Number(value) <= max),
      );
    }
    if (type.kind !== 'range' && type.kind !== 'int') {
      throw new Misfit(`${quoted(slot.name)} is not a number.`);
    }
    return among(id, { min, max });
  }
}

/** An exported test reads the outputs once more just before a deadline, so that an early timer fails it. */
function waiting(
  last: ScriptStep | undefined,
  before: SuiteStep | undefined,
  arrival: ScriptStep,
): ScriptStep[] {
  const milliseconds = Math.round(1000 * (before?.seconds ?? 0));
  if (!last || !(milliseconds > 0)) {
    throw new Misfit('Time passes, but the step before does not say how much.');
  }
  if (milliseconds === 1 || before!.seconds !== before!.deadline) {
    return [{ ...arrival, happening: milliseconds }];
  }
  return [
    { ...last, call: undefined, happening: milliseconds - 1 },
    { ...arrival, happening: 1 },
  ];
}

function rejectStrangers(values: object, slots: readonly Slot[], complaint: string): void {
  const stranger = Object.keys(values).find((name) => !slots.some((slot) => slot.name === name));
  if (stranger !== undefined) throw new Misfit(`${complaint} ${quoted(stranger)}.`);
}

function codeIfAny({ type }: Slot, value: Value): number | undefined {
  const refined = 'refined' in type ? type.refined : undefined;
  const sort = type.kind === 'bool' ? 'boolean' : type.kind === 'enum' ? 'string' : 'number';
  if (!refined && typeof value !== sort) return undefined;
  const code = refined ? refined.indexOf(value) : codeOf(type, value);
  return fits(type, code) ? code : undefined;
}

function codeIn(slot: Slot, value: Value): number {
  const code = codeIfAny(slot, value);
  if (code === undefined) throw new Misfit(`${quoted(slot.name)} cannot be ${String(value)}.`);
  return code;
}
