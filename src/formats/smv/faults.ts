import type { Span } from '../../model/diagnostic.ts';
import { type Expr, NEVER, share } from '../../model/expr.ts';
import { connection, constantIn } from './build.ts';

/** Where an expression has no value. */
export interface Fault {
  when: Expr;
  /**
   * The cases of `when` that are an error even if no run reaches them, which is all but a division of words by zero.
   * Without such a division, it is the same object as `when`.
   */
  whenFatal: Expr;
  /** A fault that is passed on has parts, and one of them holds where it does. */
  parts?: Fault[];
  site?: { span: Span; message: string };
}

export type FaultCondition = 'when' | 'whenFatal';

export function faultAt(span: Span, message: string, when: Expr): Fault | undefined {
  return constantIn(when) === 0 ? undefined : { when, whenFatal: when, site: { span, message } };
}

/** The same fault, as an error only if a run may reach it. */
export function onlyInRuns(fault: Fault | undefined): Fault | undefined {
  return fault && { ...fault, whenFatal: NEVER };
}

export function dependsOnRuns({ when, whenFatal }: Fault): boolean {
  return when !== whenFatal;
}

function passedOn(parts: Fault[], combine: (conditions: Expr[]) => Expr): Fault {
  const combined = (key: FaultCondition): Expr => share(combine(parts.map((part) => part[key])));
  const when = combined('when');
  return { when, whenFatal: parts.some(dependsOnRuns) ? combined('whenFatal') : when, parts };
}

export function anyFault(all: readonly (Fault | undefined)[]): Fault | undefined {
  const parts = [...new Set(all)].filter((fault) => fault !== undefined);
  return parts.length < 2 ? parts[0] : passedOn(parts, (conditions) => connection('or', conditions));
}

export function faultUnder(condition: Expr, fault: Fault | undefined): Fault | undefined {
  if (!fault || constantIn(condition) === 0) return undefined;
  if (constantIn(condition) === 1) return fault;
  return passedOn([fault], ([when]) => connection('and', [condition, when]));
}

/** Whether no part of a conjunction both has a value and is false. Only then does a fault in one of them matter. */
export function isUndecided(conjuncts: readonly { expr: Expr; fault?: Fault }[]): Expr {
  const leavesItOpen = conjuncts.map(({ expr, fault }) =>
    fault ? connection('or', [expr, fault.when]) : expr,
  );
  return share(connection('and', leavesItOpen));
}

/** For each position, whether all the conditions before it hold. */
export function prefixesOf(conditions: readonly Expr[]): Expr[] {
  const prefixes = [connection('and', [])];
  for (const condition of conditions) prefixes.push(share(connection('and', [prefixes.at(-1)!, condition])));
  return prefixes;
}

/** The innermost part that is to blame. */
export function siteOf(fault: Fault, isPresent: (part: Fault) => boolean): Fault {
  let found = fault;
  while (found.parts) found = found.parts.find(isPresent)!;
  return found;
}
