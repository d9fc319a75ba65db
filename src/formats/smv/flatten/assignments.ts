import { problem } from '../../../language/problem.ts';
import type { Span } from '../../../model/diagnostic.ts';
import { ALWAYS, equality, type Expr, NEVER, variable } from '../../../model/expr.ts';
import { quoted } from '../../../model/wording.ts';
import { comparison, connection, inverse } from '../build.ts';
import { firstValue } from '../expressions/choices.ts';
import { isBetween } from '../expressions/integers.ts';
import { isAmong, pickFrom, quantified } from '../expressions/sets.ts';
import { ADVICE_ON_TRUTH, elementOfSet, isAlike } from '../expressions/typing.ts';
import { type Fault, faultAt, faultUnder } from '../faults.ts';
import { codesOf, type Signal, type Signals, type SignalType, valueOfSignal } from '../signals.ts';
import type { Phase } from '../syntax.ts';
import {
  ABSENT,
  asSymbolic,
  describeKind,
  type Scalar,
  type Symbolic,
  type Value,
  type Whole,
} from '../values.ts';

export interface Assignment {
  signal: Signal;
  phase: Phase;
  process: number;
  value: Value;
  span: Span;
}

export function describeTarget({ signal: { name }, phase }: Assignment): string {
  return quoted(phase === 'always' ? name : `${phase}(${name})`);
}

/** Throws unless it can stand beside the earlier ones of its signal. */
export function checkAssignment(assignment: Assignment, earlier: readonly Assignment[]): void {
  const { signal, phase, process, span } = assignment;
  const { section, name } = signal;
  if (section === 'IVAR') {
    throw problem('not-writable', span, `${quoted(name)} is an input, and cannot be assigned.`);
  }
  if (section === 'FROZENVAR' && phase !== 'init') {
    throw problem(
      'not-writable',
      span,
      `${quoted(name)} is frozen, so only its first value can be assigned.`,
    );
  }
  const rival = earlier.find(
    (other) =>
      phase === 'always' ||
      other.phase === 'always' ||
      (other.phase === phase && (phase === 'init' || other.process === process)),
  );
  if (rival) {
    throw problem(
      'duplicate',
      span,
      `${describeTarget(rival)} is already assigned on line ${rival.span.line}.`,
    );
  }

  checkType(assignment);
}

function checkType(assignment: Assignment): void {
  const [given, own] = [elementOfSet(assignment.value), valueOfSignal(assignment.signal, false)];
  const takesAny = own.kind === 'symbolic' && own.hasNumbers;
  const isMixed = given.kind === 'symbolic' && given.hasNumbers;
  if (isAlike(given, own) && (takesAny || (given.kind === own.kind && !isMixed))) return;
  const offer = isMixed ? 'what may be a name or a number' : describeKind(given);
  const advice = own.kind === 'boolean' && given.kind === 'integer' ? ADVICE_ON_TRUTH : '';
  const message = `${describeTarget(assignment)} is ${describeKind(own)}, and cannot be given ${offer}.`;
  throw problem('type', assignment.span, message + advice);
}

/** Where it has a value, and that is outside the type. */
export function rangeFaultOf(assignment: Assignment): Fault | undefined {
  const { signal, value, span } = assignment;
  const message = `This gives ${describeTarget(assignment)} a value outside its type`;
  const fault = faultAt(span, message, inverse(alwaysFits(value, signal.type)));
  return value.fault ? faultUnder(inverse(value.fault.when), fault) : fault;
}

function alwaysFits(value: Value, type: SignalType): Expr {
  if (type.kind === 'range') {
    const isWithin = (element: Value): Expr => isBetween(element as Whole, type.min, type.max);
    return quantified('and', value, isWithin, ({ min, max }) =>
      type.min <= min && max <= type.max ? ALWAYS : NEVER,
    );
  }
  if (type.kind !== 'enum') return ALWAYS;
  const members = new Set(type.members);
  return quantified('and', value, (element) => {
    const symbolic = asSymbolic(element as Whole | Symbolic);
    const isSure = symbolic.members.every((member) => members.has(member));
    return isSure ? ALWAYS : comparison('!=', symbolic.codeIn(type.members), ABSENT);
  });
}

function having(signal: Signal, value: Scalar, isNext: boolean): Expr {
  return connection(
    'and',
    codesOf(signal, value).map((code, i) => equality(variable(signal.ids[i], isNext), code)),
  );
}

/** For `init(x) := …` and `x := …`. */
export function conditionOf({ signal, value }: Assignment): Expr {
  return value.kind === 'set'
    ? isAmong(valueOfSignal(signal, false), value)
    : having(signal, value as Scalar, false);
}

/**
 * The next value as a function, with a fresh input for each choice: that form lets the checker drop what has no say.
 * With processes, a variable keeps its value unless one that assigns it is running.
 */
export function stepOf(
  all: readonly Assignment[],
  signals: Signals,
  isRunning?: (process: number) => Expr,
): Expr {
  const [{ signal, span }] = all;
  let { value } = all[0];
  if (isRunning) {
    const conditions = all.map(({ process }) => isRunning(process));
    value = firstValue(span, conditions, [...all.map((each) => each.value), valueOfSignal(signal, false)]);
  }
  const picked = pickFrom(span, value, (min, max) => signals.addOracle(signal.ids[0], min, max));
  return having(signal, picked as Scalar, true);
}
