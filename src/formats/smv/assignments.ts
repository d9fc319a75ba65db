import { problem } from '../../language/problem.ts';
import type { Span } from '../../model/diagnostic.ts';
import { ALWAYS, childrenOf, equality, type Expr, variable } from '../../model/expr.ts';
import { quoted } from '../../model/wording.ts';
import { comparison, connection, inverse } from './build.ts';
import { firstValue, isAmong, isBetween, pickFrom, quantified } from './choices.ts';
import { anyFault, type Fault, faultAt } from './faults.ts';
import { codesOf, type Signal, type Signals, valueOfSignal } from './signals.ts';
import type { Phase } from './syntax.ts';
import {
  ABSENT,
  asSymbolic,
  describeKind,
  type Scalar,
  type Symbolic,
  type Value,
  type Whole,
} from './values.ts';

export interface Assignment {
  signal: Signal;
  phase: Phase;
  process: number;
  value: Value;
  span: Span;
}

function describeTarget({ signal: { name }, phase }: Assignment): string {
  return quoted(phase === 'always' ? name : `${phase}(${name})`);
}

/** Throws unless it can stand beside the earlier ones of its signal. */
export function checkAssignment(assignment: Assignment, earlier: readonly Assignment[]): void {
  const { signal, phase, process, value, span } = assignment;
  const { section, type, name } = signal;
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

  const [given, own] = [value.kind === 'set' ? value.sample : value, valueOfSignal(signal, false)];
  const fits =
    type.kind === 'word'
      ? given.kind === 'word' && given.width === type.width && given.isSigned === type.isSigned
      : given.kind === own.kind || (given.kind === 'integer' && own.kind === 'symbolic' && own.hasNumbers);
  if (!fits) {
    throw problem(
      'type',
      span,
      `${describeTarget(assignment)} is ${describeKind(own)}, and cannot be given ${describeKind(given)}.`,
    );
  }
}

export function faultOf(assignment: Assignment): Fault | undefined {
  const {
    signal: { type },
    value,
    span,
  } = assignment;
  if (type.kind !== 'range' && type.kind !== 'enum') return value.fault;
  const isMember = (element: Value): Expr => {
    const members = type.kind === 'enum' ? type.members : [];
    const symbolic = asSymbolic(element as Symbolic);
    return symbolic.members.every((member) => members.includes(member))
      ? ALWAYS
      : comparison('!=', symbolic.codeIn(members), ABSENT);
  };
  const fits =
    type.kind === 'range'
      ? quantified(
          'and',
          value,
          (element) => isBetween(element as Whole, type.min, type.max),
          ({ min, max }) =>
            comparison('==', ALWAYS, { kind: 'constant', value: Number(type.min <= min && max <= type.max) }),
        )
      : quantified('and', value, isMember);
  return anyFault([
    value.fault,
    faultAt(span, `This gives ${describeTarget(assignment)} a value outside its type`, inverse(fits)),
  ]);
}

function having(signal: Signal, value: Scalar, isNext: boolean): Expr {
  return connection(
    'and',
    codesOf(signal, value).map((code, i) => equality(variable(signal.ids[i], isNext), code)),
  );
}

/** For `init(x) := …` and `x := …`. */
export function conditionOf({ signal, value, span }: Assignment): Expr {
  return value.kind === 'set'
    ? isAmong(span, valueOfSignal(signal, false), value)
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
  const values = all.map(({ value }) => value);
  const value = isRunning
    ? firstValue(
        span,
        all.map(({ process }) => isRunning(process)),
        [...values, valueOfSignal(signal, false)],
      )
    : values[0];
  return having(
    signal,
    pickFrom(span, value, (min, max) => signals.addOracle(signal.ids[0], min, max)) as Scalar,
    true,
  );
}

/** Throws if assignments that apply in one state, the first or the next, depend on each other in a circle. */
export function rejectCircles(assignments: readonly Assignment[]): void {
  const marks = [
    new Map<Expr | Assignment, 'open' | 'done'>(),
    new Map<Expr | Assignment, 'open' | 'done'>(),
  ];
  const byId = new Map(
    assignments.flatMap((assignment) => assignment.signal.ids.map((id) => [id, assignment] as const)),
  );
  type Place = { item: Expr | Assignment; wantsNext: boolean; isLeaving?: true };
  const pending: Place[] = assignments.map((item) => ({ item, wantsNext: false }));
  for (let place = pending.pop(); place; place = pending.pop()) {
    const { item, wantsNext, isLeaving } = place;
    const seen = marks[Number(wantsNext)];
    if (isLeaving) seen.set(item, 'done');
    if (seen.get(item) === 'open') {
      const culprit = pending.findLast((each) => each.isLeaving && 'signal' in each.item)!.item as Assignment;
      throw problem('circular', culprit.span, `${describeTarget(culprit)} depends on itself.`);
    }
    if (seen.has(item)) continue;
    seen.set(item, 'open');
    pending.push({ ...place, isLeaving: true });
    if ('signal' in item) {
      pending.push(...exprsIn(item).map((expr) => ({ item: expr, wantsNext: item.phase === 'next' })));
    } else if (item.kind !== 'variable') {
      for (const child of childrenOf(item)) pending.push({ item: child, wantsNext });
    } else if (item.next === wantsNext && byId.has(item.id)) {
      pending.push({ item: byId.get(item.id)!, wantsNext: false });
    }
  }
}

function exprsIn({ signal, value }: Assignment): Expr[] {
  const exprs: Expr[] = [];
  const sets = new Set([value]);
  for (const each of sets) {
    if (each.kind !== 'set') exprs.push(...codesOf(signal, each as Scalar));
    else {
      exprs.push(...(each.conditions ?? []));
      each.parts.forEach((part) => sets.add(part));
    }
  }
  return exprs;
}
